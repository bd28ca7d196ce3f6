import type { AssetCache } from "../../src/asset_cache.js";
import { Core } from "../../src/core.js";
import { CoreScene, openPreset, parseScene } from "../../src/core_scene.js";
import type { Heap } from "../../src/heap.js";
import { remoteAssets, remoteModule } from "../../src/remote_assets.js";
import { Clip } from "../export/clip.js";
import { type CodecSupport, codecSupport } from "../export/codecs.js";
import { deflateImports } from "../export/deflate.js";
import { writeFrames, writePicture } from "../export/pictures.js";
import { type ExportOutput, type ExportPlan, type ExportSettings, isVideo, type VideoFormat } from "../export/settings.js";
import { writeVideo } from "../export/video.js";
import type { StudioPageService } from "./client.js";

const progressPauseMs = 100;

async function using<Owned extends { free(): void }, T>(owned: Owned, work: (owned: Owned) => T | Promise<T>): Promise<T> {
    try {
        return await work(owned);
    } finally {
        owned.free();
    }
}

async function startCore(page: StudioPageService): Promise<Core> {
    const core: Core = await Core.start(await remoteModule(page), { studio: deflateImports(() => heap) });
    const heap: Heap = core.call((_api, own) => own);
    return core;
}

/** What the studio's worker does, so that the page stays quick: thumbnails and exports. */
export class Jobs {
    readonly #page: StudioPageService;
    readonly #core: Promise<Core>;
    readonly #assets: AssetCache;

    constructor(page: StudioPageService) {
        this.#page = page;
        this.#core = startCore(page);
        this.#assets = remoteAssets(page);
    }

    async thumbnail(preset: string, width: number, height: number): Promise<ImageData> {
        const core = await this.#core;
        const options = { guard: false, checkFirst: false };
        const made = await using(new CoreScene(core, openPreset(core, preset)), (scene) => scene.rendererWith(this.#assets, options));
        return using(made, async (renderer) => {
            const { loopSeconds, durationSeconds } = renderer.info;
            for (;;) {
                const pixels = renderer.draw(0.3 * Math.min(loopSeconds || durationSeconds || 8, 40), width, height).slice();
                const arrival = renderer.missingAssets();
                if (!arrival) return new ImageData(pixels, width, height);
                await arrival;
            }
        });
    }

    plan(toml: string, settings: ExportSettings): Promise<ExportPlan & { support: Record<VideoFormat, CodecSupport> }> {
        return this.#withClip(toml, settings, async ({ plan }, songPath) => {
            // Beside a picture's plan, the question is only whether the browser has the codec at all.
            const asked = isVideo(settings.format) ? plan : { ...plan, width: 640, height: 360, frames: 30, seconds: 1 };
            const supportOf = (format: VideoFormat) => codecSupport(format, settings, asked, songPath !== "");
            return { ...plan, support: { mp4: await supportOf("mp4"), webm: await supportOf("webm") } };
        });
    }

    write(toml: string, settings: ExportSettings): Promise<{ cutSeconds: number; fitting: string }> {
        let toldAtMs = 0;
        const output: ExportOutput = {
            write: (bytes, position) => this.#page.write(bytes, position),
            progress: async (frames, plan) => {
                if (performance.now() - toldAtMs < progressPauseMs) return;
                toldAtMs = performance.now();
                await this.#page.progress(frames, plan);
            },
        };
        return this.#withClip(toml, settings, async (clip, songPath) => {
            const { format } = settings;
            if (format === "gif") {
                return using(await clip.fittedGif(settings), async (fitted) => {
                    await writePicture(fitted, output);
                    return { cutSeconds: fitted.cutSeconds, fitting: fitted.plan.notes.trim() };
                });
            }
            if (!isVideo(format)) await (format === "png-frames" ? writeFrames : writePicture)(clip, output);
            else await writeVideo(clip, format, settings, songPath === "" ? undefined : await this.#page.sound(songPath, undefined), output);
            return { cutSeconds: clip.cutSeconds, fitting: "" };
        });
    }

    /** The flash check of a scene that will play live. */
    check(toml: string, transparent: boolean): Promise<void> {
        return this.#withScene(toml, async (scene) => {
            (await scene.rendererWith(this.#assets, { transparent, guard: false, checkFirst: true })).free();
        });
    }

    async #withScene<T>(toml: string, work: (scene: CoreScene) => Promise<T>): Promise<T> {
        const core = await this.#core;
        return using(new CoreScene(core, parseScene(core, toml, "scene")), async (scene) => {
            if (scene.soundPath !== "") await scene.lendSound(this.#assets, scene.soundPath);
            return work(scene);
        });
    }

    #withClip<T>(toml: string, settings: ExportSettings, work: (clip: Clip, songPath: string) => Promise<T>): Promise<T> {
        return this.#withScene(toml, async (scene) => using(await Clip.of(scene, this.#assets, settings), (clip) => work(clip, scene.valueOfKey("audio") ?? "")));
    }
}
