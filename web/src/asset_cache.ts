import type { Core } from "./core.js";
import { asStarwheelError, StarwheelError } from "./error.js";
import { type CssFont, loadFontFile, loadGlyphs, namedFont } from "./fonts.js";
import { LatestResult } from "./latest_result.js";
import type { Picture } from "./picture.js";
import { type Samples, Sound } from "./sound.js";
import type { VectorPicture } from "./svg.js";

/** Where a scene's files come from: the page, or the page's thread by way of a port. */
export interface AssetSource {
    bytes(path: string): Promise<ArrayBuffer>;
    picture(path: string): Promise<Picture>;
    sound(path: string): Promise<Samples>;
    /** Makes the page's web fonts of these families known on this thread. */
    addWebFonts(families: string[]): Promise<void>;
}

/** Each is what was loaded, or why it was not. */
type Cache<T> = Map<string, { result: T | string; arrival?: Promise<void> }>;

/**
 * Answers the core, which cannot wait, about a scene's pictures, fonts and other files. What is not here yet is fetched, once, and
 * the core is asked again.
 */
export class AssetCache {
    readonly #source: AssetSource;
    readonly #pictures: Cache<Picture> = new Map();
    readonly #vectors: VectorPicture[] = [];
    readonly #textFiles: Cache<Uint8Array> = new Map();
    readonly #fontFiles: Cache<CssFont> = new Map();
    readonly #namedFonts: Cache<CssFont> = new Map();
    readonly #sounds = new WeakMap<Core, { latest: LatestResult<Sound>; kept?: Sound }>();
    readonly #awaited: Promise<unknown>[] = [];

    /** @internal */
    constructor(source: AssetSource) {
        this.#source = source;
    }

    /** @internal Repeats a call of the core until it asks for nothing more. `discard` takes each result that came too early. */
    async whenLoaded<T>(attempt: () => T, discard?: (early: T) => void): Promise<T> {
        for (;;) {
            let arrival;
            try {
                const result = attempt();
                arrival = this.takeAwaited();
                if (!arrival) return result;
                discard?.(result);
            } catch (thrown) {
                arrival ??= this.takeAwaited();
                if (!arrival) {
                    this.#forgetFailures();
                    throw thrown;
                }
            }
            await arrival;
        }
    }

    /** @internal The arrival of all that was asked for too early, if anything was. */
    takeAwaited(): Promise<unknown> | undefined {
        return this.#awaited.length > 0 ? Promise.all(this.#awaited.splice(0)) : undefined;
    }

    /** @internal The last sound is kept, and analysed once. */
    sound(core: Core, path: string): Promise<Sound> {
        const sounds = this.#sounds.get(core) ?? { latest: new LatestResult<Sound>() };
        this.#sounds.set(core, sounds);
        return sounds.latest.get(path, async () => {
            const samples = await this.#source.sound(path).catch((thrown: unknown) => {
                const { code, message } = asStarwheelError(thrown);
                throw new StarwheelError(code, `cannot read ${JSON.stringify(path)}: ${message}`);
            });
            const sound = new Sound(core, samples);
            sounds.kept?.free();
            return (sounds.kept = sound);
        });
    }

    /** @internal */
    image(path: string): Picture | string {
        return this.#take(this.#pictures, path, () => this.#source.picture(path));
    }

    /** @internal */
    textFile(path: string): Uint8Array | string {
        return this.#take(this.#textFiles, path, async () => new Uint8Array(await this.#source.bytes(path)));
    }

    /** @internal The number by which the core asks for this picture to be drawn. */
    numberOf(vector: VectorPicture): number {
        if (!this.#vectors.includes(vector)) this.#vectors.push(vector);
        return this.#vectors.indexOf(vector);
    }

    /** @internal */
    drawVector(number: number, ...size: Parameters<VectorPicture["draw"]>): Uint8ClampedArray | undefined {
        const pixels = this.#vectors[number]?.draw(...size);
        if (!(pixels instanceof Promise)) return pixels;
        this.#awaited.push(pixels);
        return undefined;
    }

    /** @internal */
    checkFont(name: string, isFile: boolean): string | undefined {
        const font = this.#font(name, isFile);
        return typeof font === "string" ? font : undefined;
    }

    /** @internal */
    cssFont(name: string, isFile: boolean, text: string): CssFont {
        const font = this.#font(name, isFile);
        if (typeof font === "string") throw new Error(font);
        const arrival = isFile ? undefined : loadGlyphs(font, text);
        if (arrival) this.#awaited.push(arrival);
        return font;
    }

    #font(name: string, isFile: boolean): CssFont | string {
        if (isFile) return this.#take(this.#fontFiles, name, async () => loadFontFile(await this.#source.bytes(name)));
        return this.#take(this.#namedFonts, name, async () => {
            const font = namedFont(name);
            await this.#source.addWebFonts(font.families);
            return font;
        });
    }

    #take<T>(cache: Cache<T>, name: string, load: () => Promise<T>): T | string {
        if (!cache.has(name)) {
            const arrival = load()
                .catch((thrown: unknown) => asStarwheelError(thrown).message)
                .then((result) => void cache.set(name, { result }));
            cache.set(name, { result: "it has not arrived", arrival });
        }
        const { result = "", arrival } = cache.get(name) ?? {};
        if (arrival) this.#awaited.push(arrival);
        return result;
    }

    /** The next scene that names such a file tries it again. */
    #forgetFailures(): void {
        for (const cache of [this.#pictures, this.#textFiles, this.#fontFiles, this.#namedFonts]) {
            for (const [name, { result, arrival }] of cache) if (typeof result === "string" && !arrival) cache.delete(name);
        }
    }
}
