import type { AssetCache } from "./asset_cache.js";
import { type ErrorCode, StarwheelError } from "./error.js";
import { type Allocator, Heap } from "./heap.js";
import { errorLayout, imageLayout, placementLayout } from "./structs.js";
import { textImports } from "./text_imports.js";

/** See starwheel.h. Pointers are numbers. The element's own module has only those that web/CMakeLists.txt lists. */
export interface Api extends Allocator {
    _initialize(): void;
    page_assets(): number;
    page_font_extras(): number;
    page_lend_text_files(scene: number): number;
    page_set_vector(image: number, vector: number): void;
    starwheel_error_free(error: number): void;
    starwheel_scene_open(name: number, out: number): number;
    starwheel_scene_parse(toml: number, length: number, origin: number, out: number): number;
    starwheel_scene_copy(scene: number, out: number): number;
    starwheel_scene_free(scene: number): void;
    starwheel_scene_set(scene: number, key: number, value: number): number;
    starwheel_scene_lend_font_extras(scene: number, extras: number): number;
    starwheel_scene_parameter_at(scene: number, index: number): number;
    starwheel_scene_follows_sound(scene: number): number;
    starwheel_scene_lend_sound(scene: number, sound: number): number;
    starwheel_sound_new(sampleRate: number, channels: number, out: number): number;
    starwheel_sound_push(sound: number, samples: number, frames: number): number;
    starwheel_sound_finish(sound: number): number;
    starwheel_sound_free(sound: number): void;
    starwheel_renderer_new(scene: number, options: number, out: number): number;
    starwheel_renderer_new_unchecked(scene: number, options: number, out: number): number;
    starwheel_guard_clock(renderer: number, nowSeconds: number, speed: number): number;
    starwheel_guard_continue(renderer: number, previous: number): void;
    starwheel_renderer_change(renderer: number, scene: number, seconds: number, isSmooth: number): number;
    starwheel_renderer_seek(renderer: number, fromSeconds: number, toSeconds: number): number;
    starwheel_renderer_forget_assets(renderer: number): void;
    starwheel_renderer_free(renderer: number): void;
    starwheel_renderer_info(renderer: number): number;
    starwheel_renderer_duration(renderer: number): number;
    starwheel_draw_kept(renderer: number, seconds: number, width: number, height: number, out: number): number;
}

const errorCodes: Record<number, ErrorCode> = { 2: "bad-input", 3: "flashing" };

/** One instance of the module, and the rules for calling it. */
export class Core {
    /** A call stopped half way, so nothing in the instance can be trusted. */
    isBroken = false;
    #api!: Api;
    #heap!: Heap;
    #assets: AssetCache | undefined;

    /** A module may import more than the package gives it. Such a function fails unless it is among `extraImports`. */
    static async start(module: WebAssembly.Module, extraImports: WebAssembly.Imports = {}): Promise<Core> {
        const core = new Core();
        const imports = { ...core.#imports(), ...extraImports };
        for (const { module: group, name } of WebAssembly.Module.imports(module)) {
            if (group === "env" || group === "page") continue;
            (imports[group] ??= {})[name] ??= () => {
                throw new Error(`nothing lends ${group}.${name}`);
            };
        }
        const instance = await WebAssembly.instantiate(module, imports);
        core.#api = instance.exports as unknown as Api;
        core.#heap = new Heap(core.#api);
        core.#api._initialize();
        return core;
    }

    get analysesSound(): boolean {
        return "starwheel_sound_new" in this.#api;
    }

    /** `assets` answers for the pictures and fonts that the work asks for. */
    call<T>(work: (api: Api, heap: Heap) => T, assets?: AssetCache): T {
        if (this.isBroken) throw new StarwheelError("failed", "this engine has stopped; create another");
        this.#assets = assets;
        try {
            const result = work(this.#api, this.#heap);
            this.#heap.reclaim();
            return result;
        } catch (thrown) {
            this.isBroken = true;
            // The core aborts only when it cannot allocate.
            if (!(thrown instanceof WebAssembly.RuntimeError)) throw thrown;
            throw new StarwheelError("failed", `the scene needs more memory than there is (${thrown.message})`);
        }
    }

    /** Calls a function that returns an error, and gives the pointer that it left in `out`. */
    attempt(work: (api: Api, heap: Heap, out: number) => number, assets?: AssetCache): number {
        const result = this.call((api, heap) => {
            const out = heap.lend(new Int32Array(1));
            const error = work(api, heap, out);
            if (error === 0) return heap.int(out);
            const { code, message, cause, line, column } = heap.struct(errorLayout, error);
            api.starwheel_error_free(error);
            return new StarwheelError(errorCodes[code] ?? "failed", message.trimEnd(), cause, line, column);
        }, assets);
        if (typeof result !== "number") throw result;
        return result;
    }

    #imports(): WebAssembly.Imports {
        const assets = () => {
            if (!this.#assets) throw new Error("the core asked for a file outside a renderer");
            return this.#assets;
        };
        const abort = () => {
            throw new WebAssembly.RuntimeError("aborted");
        };
        return {
            env: { emscripten_notify_memory_growth: () => undefined },
            wasi_snapshot_preview1: {
                proc_exit: abort,
                // The C library asks for the environment as it starts. There is none.
                environ_sizes_get: (count: number, bytes: number) => {
                    for (const address of [count, bytes]) this.#heap.bytes(address, 4).fill(0);
                    return 0;
                },
                environ_get: () => 0,
            },
            page: {
                image: (_user: number, path: number, out: number) => {
                    const heap = this.#heap;
                    const image = assets().image(heap.text(path));
                    if (typeof image === "string") return heap.lend(image);
                    const { width, height } = image;
                    if ("draw" in image) {
                        heap.writeStruct(imageLayout, out, { width, height, pixels: 0, palette: 0, colors: 0 });
                        this.#api.page_set_vector(out, assets().numberOf(image));
                        return 0;
                    }
                    const { pixels, palette } = image;
                    const indexed = palette ? { palette: heap.lend(palette), colors: palette.length / 4 } : { palette: 0, colors: 0 };
                    heap.writeStruct(imageLayout, out, { width, height, pixels: heap.lend(pixels), ...indexed });
                    return 0;
                },
                draw_image: (vector: number, placement: number, out: number, width: number, height: number) => {
                    const pixels = assets().drawVector(vector, this.#heap.struct(placementLayout, placement), width, height);
                    if (pixels) this.#heap.bytes(out, pixels.length).set(pixels);
                },
                read_text: (_user: number, path: number, out: number) => {
                    const heap = this.#heap;
                    const file = assets().textFile(heap.text(path));
                    if (typeof file === "string") return heap.lend(file);
                    heap.writeStruct({ text: "pointer" }, out, { text: heap.lend(file) });
                    return 0;
                },
                ...textImports(() => this.#heap, assets),
            },
        };
    }
}
