import type { AssetCache } from "../../src/asset_cache.js";
import type { Core } from "../../src/core.js";
import type { CoreScene } from "../../src/core_scene.js";
import { Handle } from "../../src/handle.js";
import { attempt, call, type StudioApi } from "../api.js";
import { type ExportPlan, type ExportSettings, isVideo } from "./settings.js";

// These two follow wasm/studio/export.cpp.
const clipKinds = ["video", "gif", "png", "png-frames"];
const planLayout = { width: "double", height: "double", frames: "double", drawnFrames: "double", seconds: "double", notes: "text" } as const;

/** The program's own export, which decides the frames, draws and packs them, and checks them for flashing. */
export class Clip extends Handle {
    readonly plan: ExportPlan;
    readonly #assets: AssetCache;

    static async of(scene: CoreScene, assets: AssetCache, settings: ExportSettings): Promise<Clip> {
        const { format, width, height, fps, transparent } = settings;
        scene.set("size", `${width}x${height}`);
        if (fps !== "") scene.set("fps", fps);
        const kind = clipKinds.indexOf(isVideo(format) ? "video" : format);
        const seconds = format === "png" ? settings.stillSeconds : settings.seconds;
        return Clip.#made(scene.core, assets, (api, out) => api.studio_clip_new(scene.address, api.page_assets(), kind, Number(transparent), seconds, out));
    }

    static #made(core: Core, assets: AssetCache, create: (api: StudioApi, out: number) => number): Promise<Clip> {
        const make = () => new Clip(core, attempt(core, (api, _heap, out) => create(api, out), assets), assets);
        return assets.whenLoaded(make, (early) => {
            early.free();
        });
    }

    private constructor(core: Core, address: number, assets: AssetCache) {
        super(core, address, (api, clip) => {
            (api as StudioApi).studio_clip_free(clip);
        });
        this.#assets = assets;
        this.plan = call(core, (api, heap) => heap.struct(planLayout, api.studio_clip_plan(address)));
    }

    /** A GIF is written from this clip, which may be smaller or slower. Choosing it takes seconds. */
    fittedGif({ isSizeDefault, fps }: ExportSettings): Promise<Clip> {
        return Clip.#made(this.core, this.#assets, (api, out) => api.studio_clip_fit_gif(this.address, Number(isSizeDefault), Number(fps !== ""), out));
    }

    /** After a transition's last frame: the moment at which to change the scene behind it. Otherwise 0. */
    get cutSeconds(): number {
        return call(this.core, (api) => api.studio_clip_cut_seconds(this.address));
    }

    /** The next frame: a part of a GIF, a whole PNG, or a video's planes. */
    async next(): Promise<Uint8Array<ArrayBuffer>> {
        // An SVG of a new size comes from the page, after the frame that asked for it.
        const draw = () => attempt(this.core, (api) => api.studio_clip_draw(this.address), this.#assets);
        await this.#assets.whenLoaded(draw, () => {
            call(this.core, (api) => {
                api.studio_clip_forget_assets(this.address);
            });
        });
        const start = attempt(this.core, (api, _heap, out) => api.studio_clip_pack(this.address, out));
        return call(this.core, (api, heap) => new Uint8Array(heap.bytes(0, 0).buffer, start, api.studio_clip_packed_size(this.address)).slice());
    }
}
