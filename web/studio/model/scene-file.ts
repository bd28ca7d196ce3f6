// A scene on disk: its TOML alone, or a ZIP of that and the files that it names.
import { strToU8, unzipSync, zipSync } from "fflate";

import { StarwheelError } from "../../src/error.js";
import { mostFileBytes, mostSceneBytes } from "../../src/limits.js";
import { bytesOf } from "../base64.js";
import { firstPreset, refuseFlashing } from "./link.js";
import { requestForPreset, requestForToml } from "./request.js";
import { SceneEditor } from "./scene-editor.js";
import { splitTransparency, withTransparency } from "./transparency.js";
import type { Work, WorkState } from "./work.js";

const isToml = (name: string) => /\.toml$/i.test(name);
const lastPart = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export function isSceneFile(name: string): boolean {
    return isToml(name) || /\.zip$/i.test(name);
}

export function checkFileSize(name: string, bytes: number): void {
    const most = isToml(name) ? mostSceneBytes : mostFileBytes;
    if (bytes > most) throw new StarwheelError("bad-input", `${name} is over the limit of ${most / 2 ** 20} MiB`);
}

/** Unzipped, it is ready for `starwheel render`. */
export async function sceneFileOf(work: Work, stem: string): Promise<File> {
    const text = withTransparency(work.draft?.text ?? work.scene.toml, work.transparent);
    const { files } = work.state;
    if (files.size === 0) return new File([text], `${stem}.toml`, { type: "application/toml" });
    const entries = new Map<string, Uint8Array>([[`${stem}.toml`, strToU8(text)]]);
    // An entry must not be unpacked outside the scene's folder.
    for (const [path, file] of files) entries.set(/^[/\\]|^[a-z]:|\.\.[/\\]/i.test(path) ? lastPart(path.replaceAll("\\", "/")) : path, await bytesOf(file));
    const zip = zipSync(Object.fromEntries(entries), { level: 0 });
    return new File([zip], `${stem}.zip`, { type: "application/zip" });
}

async function unpack(zip: File): Promise<[string, Blob][]> {
    const mostBytes = 4 * mostFileBytes;
    const tooLarge = new StarwheelError("bad-input", `${zip.name} holds more than the limit of ${mostBytes / 2 ** 20} MiB`);
    if (zip.size > mostBytes) throw tooLarge;
    let total = 0;
    const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
        checkFileSize(name, originalSize);
        if ((total += originalSize) > mostBytes) throw tooLarge;
        return !name.startsWith("__MACOSX/");
    };
    try {
        return Object.entries(unzipSync(await bytesOf(zip), { filter })).map(([name, bytes]) => [name, new Blob([bytes])]);
    } catch (thrown) {
        throw thrown instanceof StarwheelError ? thrown : new StarwheelError("bad-input", `${zip.name} is cut short or damaged`);
    }
}

/** Reads a scene, with whichever of its files were chosen along with it, and gives those files to the work. */
export async function readSceneFiles(chosen: File[], work: Work): Promise<{ state: WorkState; faults: string[] }> {
    const entries: [string, Blob][] = [];
    for (const file of chosen) {
        if (/\.zip$/i.test(file.name)) {
            entries.push(...(await unpack(file)));
        } else {
            checkFileSize(file.name, file.size);
            entries.push([file.name, new Blob([await file.arrayBuffer()])]);
        }
    }
    const [name, scene] = entries.find(([path]) => isToml(path)) ?? [];
    if (!name || !scene) throw new StarwheelError("bad-input", "there is no .toml scene among those files");
    const { toml, transparent } = splitTransparency(await scene.text());
    const faults: string[] = [];
    let read;
    try {
        read = SceneEditor.with(work.engine, requestForToml(toml), (editor) => ({ request: refuseFlashing(editor, faults), outline: editor.outline }));
    } catch {
        const files = new Map(entries.filter(([, file]) => file !== scene));
        const state = { request: requestForPreset(firstPreset), transparent, files, draft: toml, isDraftForeign: true };
        return { state: await work.adopt(state), faults };
    }
    const folder = name.slice(0, -lastPart(name).length);
    const files = new Map<string, Blob>();
    for (const { value: path } of read.outline.fileParameters) {
        const [, file] = entries.find(([own]) => own === folder + path) ?? entries.find(([own]) => lastPart(own) === lastPart(path)) ?? [];
        if (file) files.set(path, file);
    }
    return { state: await work.adopt({ request: read.request, transparent, files }), faults };
}
