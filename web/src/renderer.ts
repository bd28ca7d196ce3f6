import type { AssetCache } from "./asset_cache.js";
import type { Core } from "./core.js";
import type { CoreScene } from "./core_scene.js";
import { Handle } from "./handle.js";
import { infoLayout } from "./structs.js";

export interface SceneInfo {
    /** The scene's own size and rate. It draws at any other too. */
    width: number;
    height: number;
    framesPerSecond: number;
    /** 0 never repeats. */
    loopSeconds: number;
    /** The length of a scene that plays once, having a `duration` or a countdown; otherwise 0. */
    durationSeconds: number;
    /** Every time gives the same picture. */
    isStill: boolean;
    /** A classic or a canvas: enlarge it without smoothing. */
    hasHardPixels: boolean;
    /** Where it cannot be just as asked, a line each; or "". */
    notes: string;
}

export class Renderer extends Handle {
    readonly #assets: AssetCache;
    #info: Readonly<SceneInfo>;

    /** @internal */
    constructor(core: Core, address: number, assets: AssetCache) {
        super(core, address, (api, renderer) => {
            api.starwheel_renderer_free(renderer);
        });
        this.#assets = assets;
        this.#info = this.#readInfo();
    }

    get info(): Readonly<SceneInfo> {
        return this.#info;
    }

    /** Takes the scene as it now is, and continues from the picture at `seconds`: no star jumps. */
    async change(scene: CoreScene, seconds: number): Promise<void> {
        const sound = scene.soundPath;
        if (sound !== "") await scene.lendSound(this.#assets, sound);
        await this.#assets.whenLoaded(() => this.changeNow(scene, seconds));
    }

    /** @internal Returns whether only speeds and other animatable values differ. */
    changeNow(scene: CoreScene, seconds: number): boolean {
        const [address, sceneAddress] = [this.address, scene.address];
        const isSmooth = this.core.attempt((api, _heap, out) => api.starwheel_renderer_change(address, sceneAddress, seconds, out), this.#assets);
        this.#info = this.#readInfo();
        return isSmooth !== 0;
    }

    /** After changes, any seek but a step of up to 0.25 s brings back the frames that a new renderer draws. */
    seek(fromSeconds: number, toSeconds: number): void {
        const { address } = this;
        this.core.attempt((api) => api.starwheel_renderer_seek(address, fromSeconds, toSeconds));
    }

    /**
     * @internal If the last frame lacked a web font's letters, or in a worker an SVG of its size, their arrival.
     * Draw that frame again afterwards.
     */
    missingAssets(): Promise<unknown> | undefined {
        const { address } = this;
        const arrival = this.#assets.takeAwaited();
        if (!arrival) return undefined;
        this.core.call((api) => {
            api.starwheel_renderer_forget_assets(address);
        });
        return arrival;
    }

    /** Tells the guard when the next frame will be seen, and how fast the scene is playing; 0 is paused. */
    setClock(nowSeconds: number, speed: number): void {
        const { address } = this;
        this.core.attempt((api) => api.starwheel_guard_clock(address, nowSeconds, speed));
    }

    /** Makes the guard count the frames of the renderer that this one replaces. */
    continueFrom(previous: Renderer): void {
        if (previous.core !== this.core) return;
        const [address, previousAddress] = [this.address, previous.address];
        this.core.call((api) => {
            api.starwheel_guard_continue(address, previousAddress);
        });
    }

    /** RGBA with straight alpha. It is a view of the engine's memory, good until the engine's next call. */
    draw(seconds: number, width: number, height: number): Uint8ClampedArray<ArrayBuffer> {
        const { address } = this;
        const pixels = this.core.attempt(
            (api, _heap, out) => api.starwheel_draw_kept(address, seconds, width, height, out),
            this.#assets,
        );
        return this.core.call((_api, heap) => heap.bytes(pixels, 4 * Math.trunc(width) * Math.trunc(height)));
    }

    /** Fills the context's whole canvas. */
    drawOn(context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D, seconds: number): void {
        const { width, height } = context.canvas;
        context.putImageData(new ImageData(this.draw(seconds, width, height), width, height), 0, 0);
    }

    #readInfo(): SceneInfo {
        const { address } = this;
        return this.core.call((api, heap) => ({
            ...heap.struct(infoLayout, api.starwheel_renderer_info(address)),
            durationSeconds: api.starwheel_renderer_duration(address),
        }));
    }
}
