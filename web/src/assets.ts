import { AssetCache } from "./asset_cache.js";
import { addressOfPath, download } from "./download.js";
import { mostFileBytes } from "./limits.js";
import { decodePicture } from "./picture.js";
import { decodeSound } from "./sound.js";

export interface AssetOptions {
    /** Where the scene's paths start. The default is the page. */
    base?: string | URL | undefined;
    /** Files that are already at hand, by the paths that the scene gives them. */
    files?: ReadonlyMap<string, Blob>;
}

/** @internal */
export async function readAsset(path: string, { base, files }: AssetOptions): Promise<ArrayBuffer> {
    const file = files?.get(path);
    if (file) return file.arrayBuffer();
    const address = addressOfPath(path);
    return (await download(base === undefined ? address : new URL(address, base), mostFileBytes)).bytes;
}

/** Fetches a scene's pictures, fonts and sound, once each. */
export class Assets extends AssetCache {
    constructor(options: AssetOptions = {}) {
        super({
            bytes: (path) => readAsset(path, options),
            picture: async (path) => decodePicture(await readAsset(path, options)),
            sound: async (path) => decodeSound(await readAsset(path, options)),
            addWebFonts: () => Promise.resolve(),
        });
    }
}
