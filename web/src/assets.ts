import { download } from "./download.js";
import { asStarwheelError } from "./error.js";
import { type CssFont, loadFontFile, loadNamedFont } from "./fonts.js";
import { mostFileBytes } from "./limits.js";
import { decodePicture, type Picture } from "./picture.js";
import type { VectorPicture } from "./svg.js";

export interface AssetOptions {
    /** Where the scene's paths start. The default is the page. */
    base?: string | URL;
    /** Files that are already at hand, by the paths that the scene gives them. */
    files?: ReadonlyMap<string, Blob>;
}

/** Each is what was loaded, or why it was not. */
type Cache<T> = Map<string, { result: T | string; arrival?: Promise<void> }>;

/** Fetches a scene's pictures and fonts, once each. */
export class Assets {
    readonly #options: AssetOptions;
    readonly #pictures: Cache<Picture> = new Map();
    readonly #vectors: VectorPicture[] = [];
    readonly #fontFiles: Cache<CssFont> = new Map();
    readonly #namedFonts: Cache<CssFont> = new Map();
    #awaited: Promise<void> | undefined;

    constructor(options: AssetOptions = {}) {
        this.#options = options;
    }

    /** @internal */
    image(path: string): Picture | string {
        return this.#take(this.#pictures, path, async () => decodePicture(await this.#read(path)));
    }

    /** @internal The number by which the core asks for this picture to be drawn. */
    numberOf(vector: VectorPicture): number {
        if (!this.#vectors.includes(vector)) this.#vectors.push(vector);
        return this.#vectors.indexOf(vector);
    }

    /** @internal */
    vector(number: number): VectorPicture | undefined {
        return this.#vectors[number];
    }

    /** @internal */
    checkFont(name: string, isFile: boolean): string | undefined {
        const font = this.#font(name, isFile);
        return typeof font === "string" ? font : undefined;
    }

    /** @internal */
    cssFont(name: string, isFile: boolean): CssFont {
        const font = this.#font(name, isFile);
        if (typeof font === "string") throw new Error(font);
        return font;
    }

    /** @internal The arrival of a file that was asked for too early, if there was one. */
    takeAwaited(): Promise<void> | undefined {
        const awaited = this.#awaited;
        this.#awaited = undefined;
        return awaited;
    }

    #font(name: string, isFile: boolean): CssFont | string {
        return isFile
            ? this.#take(this.#fontFiles, name, async () => loadFontFile(await this.#read(name)))
            : this.#take(this.#namedFonts, name, () => loadNamedFont(name));
    }

    #take<T>(cache: Cache<T>, name: string, load: () => Promise<T>): T | string {
        if (!cache.has(name)) {
            const arrival = load()
                .catch((thrown: unknown) => asStarwheelError(thrown).message)
                .then((result) => void cache.set(name, { result }));
            cache.set(name, { result: "it has not arrived", arrival });
        }
        const { result = "", arrival } = cache.get(name) ?? {};
        this.#awaited ??= arrival;
        return result;
    }

    async #read(path: string): Promise<ArrayBuffer> {
        const { base, files } = this.#options;
        const file = files?.get(path);
        if (file) return file.arrayBuffer();
        return (await download(base === undefined ? path : new URL(path, base), mostFileBytes)).bytes;
    }
}
