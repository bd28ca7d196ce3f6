import { Core } from "./core.js";
import { openPreset, parseScene } from "./core_scene.js";
import { Scene } from "./scene.js";
import { compiledWasm } from "./wasm.js";

/** An instance of the core, with memory of its own. All of that is freed once nothing refers to it. */
export class Engine {
    /** @internal */
    readonly core: Core;

    private constructor(core: Core) {
        this.core = core;
    }

    /** `extraImports` are for a module of your own making. */
    static async create(extraImports?: WebAssembly.Imports): Promise<Engine> {
        return new Engine(await Core.start(await compiledWasm(), extraImports));
    }

    /** Whether it has run out of memory, after which every call fails. */
    get isBroken(): boolean {
        return this.core.isBroken;
    }

    open(preset: string): Scene {
        return new Scene(this.core, openPreset(this.core, preset));
    }

    /** Takes a scene's text, or its file's bytes. `name` stands for it in messages. */
    parse(toml: string | Uint8Array, name = "scene"): Scene {
        return new Scene(this.core, parseScene(this.core, toml, name));
    }
}
