// What the page's thread does for a worker that draws. remote_assets.ts is the worker's side.
import { readAsset } from "./assets.js";
import { type Download, download } from "./download.js";
import { mostSceneBytes } from "./limits.js";
import { decodePicture, type RasterPicture } from "./picture.js";
import { decodeSound, type Samples, samplesOf } from "./sound.js";
import type { VectorPicture } from "./svg.js";
import { bytesOfModule, compiledWasm } from "./wasm.js";
import { findWebFonts, type WebFontFace } from "./web_fonts.js";

export interface PageOptions {
    /** Those that are at hand, by the paths that the scene gives them. */
    files(): ReadonlyMap<string, Blob>;
    /** It takes the place of any file that the scene's `audio` names. */
    sound?(): AudioBuffer | null;
    onSceneFile?(toml: ArrayBuffer): void;
    /** The scene names a web font that only the page's thread can draw. */
    onPageFont?(): void;
}

/** An SVG stays on the page, and is known to the worker by its key. */
export interface RemoteVector {
    key: string;
    width: number;
    height: number;
}

/** Give it to `serve`. `base` is where a scene's paths start, if not at the page. */
export class PageService {
    readonly #options: PageOptions;
    readonly #vectors = new Map<string, VectorPicture>();

    constructor(options: PageOptions) {
        this.#options = options;
    }

    /** A page that is opened from a disk has no origin, and may not share a compiled module even with its own worker. */
    async module(forSound = false): Promise<WebAssembly.Module | BufferSource> {
        const module = await compiledWasm(forSound);
        return origin === "null" || location.protocol === "file:" ? (bytesOfModule.get(module) ?? module) : module;
    }

    async sceneFile(address: string): Promise<Download> {
        const file = await download(address, mostSceneBytes);
        this.#options.onSceneFile?.(file.bytes);
        return file;
    }

    bytes(path: string, base: string | undefined): Promise<ArrayBuffer> {
        return readAsset(path, { base, files: this.#options.files() });
    }

    async picture(path: string, base: string | undefined): Promise<RasterPicture | RemoteVector> {
        const picture = await decodePicture(await this.bytes(path, base));
        if (!("draw" in picture)) return picture;
        const key = JSON.stringify([path, base]);
        this.#vectors.set(key, picture);
        return { key, width: picture.width, height: picture.height };
    }

    async drawVector(key: string, ...size: Parameters<VectorPicture["draw"]>): Promise<unknown> {
        return this.#vectors.get(key)?.draw(...size);
    }

    async sound(path: string, base: string | undefined): Promise<Samples> {
        const given = this.#options.sound?.();
        return given ? samplesOf(given) : decodeSound(await this.bytes(path, base));
    }

    async webFonts(families: string[]): Promise<WebFontFace[]> {
        const { faces, isComplete } = await findWebFonts(families);
        if (!isComplete) this.#options.onPageFont?.();
        return faces;
    }
}
