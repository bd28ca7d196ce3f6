import { Assets } from "./assets.js";
import type { Core } from "./core.js";
import { Handle } from "./handle.js";
import { untilNull } from "./heap.js";
import { Renderer } from "./renderer.js";
import { optionsLayout, parameterLayout } from "./structs.js";

export interface RendererOptions {
    /** No background and no backdrop layers. */
    transparent?: boolean;
    /** `draw` fails as a strobe begins. Turn it off for frames that nobody watches. */
    guard?: boolean;
    /** A scene that plainly flashes is refused at once. Turn it off for stills, or to leave that to the guard. */
    checkFirst?: boolean;
    assets?: Assets;
}

export class Scene extends Handle {
    /** @internal */
    constructor(core: Core, address: number) {
        super(core, address, (api, scene) => {
            api.starwheel_scene_free(scene);
        });
        core.attempt((api) => api.starwheel_scene_lend_font_extras(address, api.page_font_extras()));
    }

    /** As the core has read it, however it was spelled. */
    get allowsFlashing(): boolean {
        const { address } = this;
        return this.core.call((api, heap) =>
            untilNull((index) => api.starwheel_scene_parameter_at(address, index))
                .map((row) => heap.struct(parameterLayout, row))
                .some(({ key, value }) => key === "allow_flashing" && value === "true"),
        );
    }

    /** As `--set KEY=VALUE`. If it throws, the scene stays as it was. */
    set(key: string, value: string | number | boolean): void {
        const { address } = this;
        this.core.attempt((api, heap) => api.starwheel_scene_set(address, heap.lend(key), heap.lend(String(value))));
    }

    /** Fetches the pictures and fonts that the scene names. Leave the scene alone until it settles. */
    async createRenderer(options: RendererOptions = {}): Promise<Renderer> {
        const { transparent = false, guard = true, checkFirst = true, assets = new Assets() } = options;
        // The core cannot wait for a file. It fails at one that is not here yet, and is asked again.
        for (;;) {
            const { address } = this;
            try {
                const renderer = this.core.attempt((api, heap, out) => {
                    const fields = { transparent, guard, assets: api.page_assets(), threads: 0, parallelFor: 0, user: 0 };
                    const create = checkFirst ? "starwheel_renderer_new" : "starwheel_renderer_new_unchecked";
                    return api[create](address, heap.lendStruct(optionsLayout, fields), out);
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
