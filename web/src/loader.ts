import { Assets } from "./assets.js";
import { download } from "./download.js";
import { Engine } from "./engine.js";
import { mostSceneBytes } from "./limits.js";
import type { Override } from "./overrides.js";
import type { Renderer } from "./renderer.js";

export interface Request {
    /** A preset's name or an address, unless there is `toml`. */
    scene: string;
    toml: string | undefined;
    overrides: Override[];
    transparent: boolean;
    /** See `RendererOptions`. */
    checkFirst: boolean;
}

interface SceneFile {
    address: string;
    name: string;
    toml: Uint8Array;
    assets: Assets;
}

/** By the rule of the command line. */
function isAddress(scene: string): boolean {
    return scene.includes("/") || /\.toml($|[?#])/i.test(scene);
}

/** Makes an element's renderers. It keeps what it has fetched, so a change of one value is quick. */
export class Loader {
    readonly #files: ReadonlyMap<string, Blob>;
    readonly #pageAssets: Assets;
    #engine: Engine | undefined;
    #file: SceneFile | undefined;

    constructor(files: ReadonlyMap<string, Blob>) {
        this.#files = files;
        this.#pageAssets = new Assets({ files });
    }

    async load(request: Request, signal: AbortSignal): Promise<Renderer> {
        const isFile = request.toml === undefined && isAddress(request.scene);
        const [engine, file] = await Promise.all([
            this.#workingEngine(),
            isFile ? this.#fetch(request.scene, signal) : undefined,
        ]);
        signal.throwIfAborted();
        const toml = file?.toml ?? request.toml;
        const scene = toml === undefined ? engine.open(request.scene) : engine.parse(toml, file?.name);
        try {
            // Whoever wrote the file may not be whoever wrote the page, and only the page may allow it.
            if (file && scene.allowsFlashing) scene.set("allow_flashing", "false");
            for (const [key, value] of request.overrides) scene.set(key, value);
            const { transparent, checkFirst } = request;
            return await scene.createRenderer({ transparent, checkFirst, assets: file?.assets ?? this.#pageAssets });
        } finally {
            scene.free();
        }
    }

    async #workingEngine(): Promise<Engine> {
        if (!this.#engine || this.#engine.isBroken) this.#engine = await Engine.create();
        return this.#engine;
    }

    async #fetch(address: string, signal: AbortSignal): Promise<SceneFile> {
        if (this.#file?.address === address) return this.#file;
        const { url, bytes } = await download(address, mostSceneBytes, signal);
        const { protocol, pathname } = new URL(url);
        // A data: or blob: address has no folder and no name.
        const hasPath = protocol !== "data:" && protocol !== "blob:";
        const assets = hasPath ? new Assets({ base: url, files: this.#files }) : this.#pageAssets;
        const toml = new Uint8Array(bytes);
        this.#file = { address, name: hasPath ? pathname : "scene", toml, assets };
        return this.#file;
    }
}
