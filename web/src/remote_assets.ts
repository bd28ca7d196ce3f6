// A worker's assets, which come from the page's thread. page_service.ts is the other side.
import { AssetCache } from "./asset_cache.js";
import { threadFonts } from "./fonts.js";
import type { PageService, RemoteVector } from "./page_service.js";
import { connect } from "./rpc.js";
import type { VectorPicture } from "./svg.js";

// Enough for every level of a picture that zooms.
const mostRasters = 24;
const knownFamilies = new Set<string>();

export function connectToPage(port: MessagePort): PageService {
    return connect(port) as PageService;
}

export async function remoteModule(page: PageService, forSound = false): Promise<WebAssembly.Module> {
    const module = await page.module(forSound);
    return module instanceof WebAssembly.Module ? module : WebAssembly.compile(module);
}

function remoteVector(page: PageService, { key, width, height }: RemoteVector): VectorPicture {
    const rasters = new Map<string, ReturnType<VectorPicture["draw"]>>();
    const draw: VectorPicture["draw"] = (...size) => {
        const name = JSON.stringify(size);
        const keep = (pixels: unknown) => void rasters.set(name, pixels as Uint8ClampedArray);
        const raster = rasters.get(name) ?? page.drawVector(key, ...size).then(keep);
        // A map lists its keys in the order of their adding, so the first is the longest unused.
        rasters.delete(name);
        rasters.set(name, raster);
        for (const old of [...rasters.keys()].slice(0, -mostRasters)) rasters.delete(old);
        return raster;
    };
    return { width, height, draw };
}

async function addWebFonts(page: PageService, families: string[]): Promise<void> {
    if (typeof document !== "undefined") return;
    const faces = (await page.webFonts(families)).filter(({ family }) => !knownFamilies.has(family));
    for (const { family, source, descriptors } of faces) {
        knownFamilies.add(family);
        threadFonts().add(new FontFace(family, source, descriptors));
    }
}

/** `base` is where the scene's paths start, if not at the page. */
export function remoteAssets(page: PageService, base?: string): AssetCache {
    return new AssetCache({
        bytes: (path) => page.bytes(path, base),
        async picture(path) {
            const picture = await page.picture(path, base);
            return "key" in picture ? remoteVector(page, picture) : picture;
        },
        sound: (path) => page.sound(path, base),
        addWebFonts: (families) => addWebFonts(page, families),
    });
}
