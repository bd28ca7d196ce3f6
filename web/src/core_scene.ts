import type { AssetCache } from "./asset_cache.js";
import type { Core } from "./core.js";
import { StarwheelError } from "./error.js";
import { Handle } from "./handle.js";
import { untilNull } from "./heap.js";
import { mostSceneBytes } from "./limits.js";
import { Renderer } from "./renderer.js";
import { optionsLayout, parameterLayout } from "./structs.js";

export interface DrawingOptions {
    /** No background and no backdrop layers. */
    transparent?: boolean;
    /** `draw` fails as a strobe begins. Turn it off for frames that nobody watches. */
    guard?: boolean;
    /** A scene that plainly flashes is refused at once. Turn it off for stills, or to leave that to the guard. */
    checkFirst?: boolean;
}

/** @internal */
export function openPreset(core: Core, preset: string): number {
    return core.attempt((api, heap, out) => api.starwheel_scene_open(heap.lend(preset), out));
}

/** @internal */
export function parseScene(core: Core, toml: string | Uint8Array, name: string): number {
    // One byte past the limit is enough for the core to refuse it.
    const start = toml.slice(0, mostSceneBytes + 1);
    const bytes = typeof start === "string" ? new TextEncoder().encode(start) : start;
    // The core would put a name's folder in front of the scene's paths; `Assets` does that here.
    const origin = name.slice(name.lastIndexOf("/") + 1);
    return core.attempt((api, heap, out) => api.starwheel_scene_parse(heap.lend(bytes), bytes.length, heap.lend(origin), out));
}

/** A `Scene` that fetches and decodes nothing itself, so that a worker's script can leave that code out. */
export class CoreScene extends Handle {
    /** @internal */
    constructor(core: Core, address: number) {
        super(core, address, (api, scene) => {
            api.starwheel_scene_free(scene);
        });
        core.attempt((api) => api.starwheel_scene_lend_font_extras(address, api.page_font_extras()));
        core.attempt((api) => api.page_lend_text_files(address));
    }

    /** As the core has read it, however it was spelled. */
    get allowsFlashing(): boolean {
        return this.valueOfKey("allow_flashing") === "true";
    }

    /** @internal A key of the scene itself, or "2.speed", as `set` reads it. */
    valueOfKey(wanted: string): string | undefined {
        const { address } = this;
        return this.core.call((api, heap) =>
            untilNull((index) => api.starwheel_scene_parameter_at(address, index))
                .map((row) => heap.struct(parameterLayout, row))
                .find(({ key }) => key === wanted)?.value,
        );
    }

    /** As `--set KEY=VALUE`. If it throws, the scene stays as it was. */
    set(key: string, value: string | number | boolean): void {
        const { address } = this;
        this.core.attempt((api, heap) => api.starwheel_scene_set(address, heap.lend(key), heap.lend(String(value))));
    }

    /** Whether a sound would change its picture. */
    get followsSound(): boolean {
        const { address } = this;
        return this.core.call((api) => api.starwheel_scene_follows_sound(address) !== 0);
    }

    /** @internal The file of the sound that its picture follows, or "". */
    get soundPath(): string {
        return (this.followsSound ? this.valueOfKey("audio") : undefined) ?? "";
    }

    /** @internal The renderers that are made from now on follow that sound. */
    async lendSound(assets: AssetCache, path: string): Promise<void> {
        if (!this.core.analysesSound) {
            throw new StarwheelError("failed", 'this scene follows a sound: first give useWasm the module "starwheel/sound.wasm"');
        }
        const sound = await assets.sound(this.core, path);
        const [address, soundAddress] = [this.address, sound.address];
        this.core.attempt((api) => api.starwheel_scene_lend_sound(address, soundAddress));
    }

    /** @internal */
    coreCopy(): CoreScene {
        const { address } = this;
        return new CoreScene(this.core, this.core.attempt((api, _heap, out) => api.starwheel_scene_copy(address, out)));
    }

    /** @internal Leave the scene alone until it settles. */
    rendererWith(assets: AssetCache, options: DrawingOptions): Promise<Renderer> {
        const { transparent = false, guard = true, checkFirst = true } = options;
        const create = () => {
            const { address } = this;
            const renderer = this.core.attempt((api, heap, out) => {
                const fields = { transparent, guard, assets: api.page_assets(), threads: 0, parallelFor: 0, user: 0 };
                const name = checkFirst ? "starwheel_renderer_new" : "starwheel_renderer_new_unchecked";
                return api[name](address, heap.lendStruct(optionsLayout, fields), out);
            }, assets);
            return new Renderer(this.core, renderer, assets);
        };
        return assets.whenLoaded(create, (early) => {
            early.free();
        });
    }
}
