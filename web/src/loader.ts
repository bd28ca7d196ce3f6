import type { AssetCache } from "./asset_cache.js";
import { Core } from "./core.js";
import { CoreScene, openPreset, parseScene } from "./core_scene.js";
import type { Download } from "./download.js";
import { LatestResult } from "./latest_result.js";
import { parseOverrides } from "./overrides.js";
import type { PageService } from "./page_service.js";
import type { SceneRequest } from "./protocol.js";
import { remoteAssets, remoteModule } from "./remote_assets.js";
import { isSceneAddress } from "./scene_address.js";

export interface LoadedScene {
    /** The caller frees it. */
    scene: CoreScene;
    assets: AssetCache;
    /** The preset's name or the address, or undefined for a text. */
    name: string | undefined;
    /** The scene before its overrides. It is the same object for as long as that is unchanged. */
    source: object;
}

interface Source {
    key: string;
    scene: CoreScene;
}

/** Turns an element's attributes into scenes. It keeps what it has fetched and parsed, so a change of `set` is quick. */
export class Loader {
    readonly #page: PageService;
    readonly #cores = new LatestResult<Core>();
    readonly #files = new LatestResult<Download>();
    #needsSoundModule = false;
    #source: Source | undefined;
    #assets: { key: string; cache: AssetCache } | undefined;

    constructor(page: PageService) {
        this.#page = page;
    }

    async load(request: SceneRequest, signal: AbortSignal): Promise<LoadedScene> {
        const overrides = parseOverrides(request.set);
        const name = request.toml === undefined ? request.scene : undefined;
        const [core, file] = await Promise.all([
            this.#workingCore(),
            name !== undefined && isSceneAddress(name) ? this.#files.get(name, () => this.#page.sceneFile(name)) : undefined,
        ]);
        signal.throwIfAborted();
        // A data: or blob: address has no folder and no name.
        const base = file && !/^(data|blob):/.test(file.url) ? file.url : undefined;
        const source = this.#parsed(core, request, file, base);
        const scene = source.scene.coreCopy();
        const assetsKey = JSON.stringify([base, request.filesRevision]);
        if (this.#assets?.key !== assetsKey) this.#assets = { key: assetsKey, cache: remoteAssets(this.#page, base) };
        const assets = this.#assets.cache;
        try {
            for (const [key, value] of overrides) scene.set(key, value);
            const sound = scene.soundPath;
            const listens = sound !== "" || (request.hasSound && scene.followsSound);
            if (listens && !core.analysesSound && !this.#needsSoundModule) {
                this.#needsSoundModule = true;
                scene.free();
                return await this.load(request, signal);
            }
            if (listens) await scene.lendSound(assets, sound);
            return { scene, assets, name, source };
        } catch (thrown) {
            scene.free();
            throw thrown;
        }
    }

    #parsed(core: Core, request: SceneRequest, file: Download | undefined, base: string | undefined): Source {
        const key = request.toml === undefined ? `scene ${request.scene}` : `toml ${request.toml}`;
        if (this.#source?.key === key && this.#source.scene.core === core) return this.#source;
        const toml = file ? new Uint8Array(file.bytes) : request.toml;
        const origin = base === undefined ? "scene" : new URL(base).pathname;
        const scene = new CoreScene(core, toml === undefined ? openPreset(core, request.scene) : parseScene(core, toml, origin));
        // Whoever wrote the file may not be whoever wrote the page, and only the page may allow it.
        if (file && scene.allowsFlashing) scene.set("allow_flashing", "false");
        this.#source?.scene.free();
        return (this.#source = { key, scene });
    }

    async #workingCore(): Promise<Core> {
        const forSound = this.#needsSoundModule;
        const start = () => this.#cores.get(String(forSound), async () => Core.start(await remoteModule(this.#page, forSound)));
        const core = await start();
        if (!core.isBroken) return core;
        this.#cores.forget();
        return start();
    }
}
