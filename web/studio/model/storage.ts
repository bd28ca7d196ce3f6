// Keeps work in the browser. Text goes to localStorage, which is written before the next event, and files to IndexedDB.
import { createStore, delMany, get, keys, set } from "idb-keyval";

import type { Branding } from "./branding.js";
import { fragmentOf } from "./link.js";
import type { WorkState } from "./work.js";

export interface StoredWork extends Omit<WorkState, "files"> {
    id: string;
    title: string;
    savedAtMs: number;
    /** Otherwise it is a look that was only tried. */
    isEdited: boolean;
    /** What its look had no place for. Its files are among `files`. */
    unplaced?: Branding;
    /** Each path's key in IndexedDB. */
    files: [path: string, key: string][];
}

const prefix = "starwheel-work-";
const mostOfEachKind = 40;
const fileStore = createStore("starwheel-files", "files");
const fileKeys = new WeakMap<Blob, string>();

/** It begins with the time. */
export function newId(): string {
    return `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1)).join()}`;
}

/** The newest first. A browser that forbids storage has none. */
export function storedWorks(): StoredWork[] {
    try {
        return Object.keys(localStorage)
            .filter((key) => key.startsWith(prefix))
            .map((key) => JSON.parse(localStorage.getItem(key) ?? "") as StoredWork)
            .sort((a, b) => b.savedAtMs - a.savedAtMs);
    } catch {
        return [];
    }
}

/** The address bar has no room for files or a draft, so a bookmark finds them here. */
export function storedWorkAt(fragment: string): StoredWork | undefined {
    return storedWorks().find(({ request, transparent }) => fragmentOf(request, transparent) === fragment);
}

export async function storeFile(file: Blob): Promise<void> {
    if (fileKeys.has(file)) return;
    const key = newId();
    fileKeys.set(file, key);
    await set(key, file, fileStore);
}

/** The text is stored when this returns, and the files once it settles. */
export async function storeWork(entry: Pick<StoredWork, "id" | "title" | "isEdited" | "unplaced">, state: WorkState): Promise<void> {
    const writes = [...state.files.values()].map(storeFile);
    const files = [...state.files].map(([path, file]): [string, string] => [path, fileKeys.get(file) ?? ""]);
    const stored: StoredWork = { ...state, ...entry, files, savedAtMs: Date.now() };
    localStorage.setItem(prefix + entry.id, JSON.stringify(stored));
    await Promise.all(writes);
}

/** A file that the browser has dropped is left out, and so shows as missing. */
export async function loadWork({ request, transparent, draft, isDraftForeign = false, files: stored }: StoredWork): Promise<WorkState> {
    const files = new Map<string, Blob>();
    for (const [path, key] of stored) {
        const file = await get<Blob>(key, fileStore).catch(() => undefined);
        if (!file) continue;
        fileKeys.set(file, key);
        files.set(path, file);
    }
    return { request, transparent, files, ...(draft !== undefined && { draft, isDraftForeign }) };
}

/** Drops the oldest work, and files that no work names. Another tab may still need a file of today for its undo. */
export async function pruneStorage(): Promise<void> {
    const works = storedWorks();
    for (const isEdited of [true, false]) {
        for (const { id } of works.filter((work) => work.isEdited === isEdited).slice(mostOfEachKind)) localStorage.removeItem(prefix + id);
    }
    const named = new Set(storedWorks().flatMap(({ files }) => files.map(([, key]) => key)));
    const dayAgoMs = Date.now() - 86_400_000;
    await delMany((await keys<string>(fileStore)).filter((key) => !named.has(key) && parseInt(key) < dayAgoMs), fileStore);
}
