import { createStore, delMany, get, keys, set } from "idb-keyval";

import { newId } from "../model/storage.js";

const store = createStore("starwheel-exports", "parts");
const partBytes = 2 ** 25;
const ownKeys = new Set<string>();

/** Gathers a file that is being written. A blob that has been through IndexedDB lies on the disk, so memory stays flat. */
export class Spool {
    #parts: Blob[] = [];
    #storedParts = 0;
    #size = 0;
    #looseBytes = 0;

    /** Frees the room of this page's earlier exports, and of any that are so old that no other page is still using them. */
    static async clear(): Promise<void> {
        const isSpent = (key: string) => ownKeys.delete(key) || parseInt(key) < Date.now() - 6 * 3_600_000;
        await keys<string>(store).then((all) => delMany(all.filter(isSpent), store)).catch(() => undefined);
    }

    async write(bytes: Uint8Array<ArrayBuffer>, position: number): Promise<void> {
        if (position === this.#size) {
            this.#parts.push(new Blob([bytes]));
        } else {
            const whole = this.file("");
            const gap = new Uint8Array(Math.max(position - this.#size, 0));
            this.#parts = [new Blob([whole.slice(0, position), gap, bytes, whole.slice(position + bytes.length)])];
            this.#storedParts = 1;
            this.#looseBytes = -bytes.length;
        }
        this.#size = Math.max(this.#size, position + bytes.length);
        if ((this.#looseBytes += bytes.length) >= partBytes) await this.#moveToDisk();
    }

    file(type: string): Blob {
        return new Blob(this.#parts, { type });
    }

    async #moveToDisk(): Promise<void> {
        const part = new Blob(this.#parts.splice(this.#storedParts));
        const key = newId();
        ownKeys.add(key);
        // Where storage is forbidden or full, the part stays in memory.
        const stored = await set(key, part, store).then(() => get<Blob>(key, store), () => undefined);
        this.#storedParts = this.#parts.push(stored ?? part);
        this.#looseBytes = 0;
    }
}
