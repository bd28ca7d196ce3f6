import type { AssetCache } from "./asset_cache.js";
import { Assets } from "./assets.js";
import { CoreScene, type DrawingOptions } from "./core_scene.js";
import type { Renderer } from "./renderer.js";

export interface RendererOptions extends DrawingOptions {
    /** An `Assets`, which may serve several scenes. */
    assets?: AssetCache;
}

export class Scene extends CoreScene {
    /** Fetches the pictures, fonts and sound that the scene names. Leave the scene alone until it settles. */
    async createRenderer(options: RendererOptions = {}): Promise<Renderer> {
        const [assets, sound] = [options.assets ?? new Assets(), this.soundPath];
        if (sound !== "") await this.lendSound(assets, sound);
        return this.rendererWith(assets, options);
    }
}
