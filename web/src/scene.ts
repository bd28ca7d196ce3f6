import { Assets } from "./assets.js";
import type { Core } from "./core.js";
import { Handle } from "./handle.js";
import { Renderer } from "./renderer.js";
import { parameterLayout } from "./structs.js";

const parameterTypes = ["boolean", "integer", "number", "choice", "color", "colors", "text", "file", "other"] as const;

export interface Parameter {
    /** For `set`: "seed", or "2.speed". */
    key: string;
    /** The key without its layer. */
    name: string;
    /** From 1; 0 is the scene itself. */
    layer: number;
    type: (typeof parameterTypes)[number];
    /** As `set` reads it; at time 0 if it moves. */
    value: string;
    /** It has keyframes or a wave. */
    moves: boolean;
    /** Of a number, or of a list's length. */
    least: number;
    most: number;
    choices: string[];
    unit: string;
    /** A heading for this parameter and those after it, or "". */
    section: string;
    /** @internal Only the playground's module has it. */
    help: string;
}

export interface RendererOptions {
    /** No background and no backdrop layers. */
    transparent?: boolean;
    /** `draw` fails once its frames have flashed for a second. Turn it off for frames that nobody watches. */
    guard?: boolean;
    assets?: Assets;
}

export class Scene extends Handle {
    /** @internal */
    constructor(core: Core, address: number) {
        super(core, address, (api, scene) => {
            api.starwheel_scene_free(scene);
        });
    }

    /** With its comments, and with what has been set. */
    get toml(): string {
        const { address } = this;
        return this.core.call((api, heap) => heap.text(api.starwheel_scene_toml(address)));
    }

    get parameters(): Parameter[] {
        const { address } = this;
        return this.core
            .call((api, heap) => heap.structs(parameterLayout, (i) => api.starwheel_scene_parameter_at(address, i)))
            .map((row) => ({ ...row, type: parameterTypes[row.type] ?? "other" }));
    }

    /** As the core has read it, however it was spelled. */
    get allowsFlashing(): boolean {
        return this.parameters.some(({ key, value }) => key === "allow_flashing" && value !== "false");
    }

    /** As `--set KEY=VALUE`. If it throws, the scene stays as it was. */
    set(key: string, value: string): void {
        const { address } = this;
        this.core.attempt((api, heap) => api.starwheel_scene_set(address, heap.lend(key), heap.lend(value)));
    }

    /** Fetches the pictures and fonts that the scene names. Leave the scene alone until it settles. */
    async createRenderer(options: RendererOptions = {}): Promise<Renderer> {
        const { transparent = false, guard = true, assets = new Assets() } = options;
        // The core cannot wait for a file. It fails at one that is not here yet, and is asked again.
        for (;;) {
            const { address } = this;
            try {
                const renderer = this.core.attempt((api, heap, out) => {
                    const fields = Int32Array.of(Number(transparent), Number(guard), api.page_assets(), 0, 0, 0);
                    return api.starwheel_renderer_new(address, heap.lend(fields), out);
                }, assets);
                return new Renderer(this.core, renderer, assets);
            } catch (thrown) {
                const arrival = assets.takeAwaited();
                if (!arrival) throw thrown;
                await arrival;
            }
        }
    }
}
