import { Core } from "./core.js";
import { mostSceneBytes } from "./limits.js";
import { Scene } from "./scene.js";
import { compiledWasm } from "./wasm.js";

/** An instance of the core, with memory of its own. All of that is freed once nothing refers to it. */
export class Engine {
    /** @internal */
    readonly core: Core;

    private constructor(core: Core) {
        this.core = core;
    }

    static async create(): Promise<Engine> {
        return new Engine(await Core.start(await compiledWasm()));
    }

    /** Whether it has run out of memory, after which every call fails. */
    get isBroken(): boolean {
        return this.core.isBroken;
    }

    open(preset: string): Scene {
        const address = this.core.attempt((api, heap, out) => api.starwheel_scene_open(heap.lend(preset), out));
        return new Scene(this.core, address);
    }

    /** Takes a scene's text, or its file's bytes. `name` stands for it in messages. */
    parse(toml: string | Uint8Array, name = "scene"): Scene {
        // One byte past the limit is enough for the core to refuse it.
        const start = toml.slice(0, mostSceneBytes + 1);
        const bytes = typeof start === "string" ? new TextEncoder().encode(start) : start;
        // The core would put a name's folder in front of the scene's paths; `Assets` does that here.
        const origin = name.slice(name.lastIndexOf("/") + 1);
        const address = this.core.attempt((api, heap, out) =>
            api.starwheel_scene_parse(heap.lend(bytes), bytes.length, heap.lend(origin), out),
        );
        return new Scene(this.core, address);
    }
}
