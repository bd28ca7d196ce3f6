import { Clock } from "./clock.js";
import { asStarwheelError, fieldsOfError } from "./error.js";
import { type LoadedScene, Loader } from "./loader.js";
import type { Command, PlayerSetup, Report, SceneRequest, Viewport } from "./protocol.js";
import { connectToPage } from "./remote_assets.js";
import type { Renderer } from "./renderer.js";
import { AdaptiveResolution } from "./resolution.js";
import { stillSeconds } from "./still.js";

/** The scene that is showing. */
interface Current extends LoadedScene {
    request: SceneRequest;
    renderer: Renderer;
    stillSeconds?: number;
    /** What to report once a frame of it has been shown. */
    event: "load" | "update" | undefined;
    needsFlashCheck: boolean;
    restarts: boolean;
}

// After frames that flashed, the guard refuses all others for a second.
const guardHoldMs = 1010;

/** Loads and draws an element's scenes, in a worker or on the page's thread. */
export class Player {
    readonly #canvas: PlayerSetup["canvas"];
    readonly #control: MessagePort;
    readonly #loader: Loader;
    readonly #clock = new Clock();
    #context: OffscreenCanvasRenderingContext2D | null = null;
    #resolution = new AdaptiveResolution();
    #viewport: Viewport | undefined;
    #request: SceneRequest | undefined;
    #loading: AbortController | undefined;
    #current: Current | undefined;
    #hasFailed = false;
    #isSeeking = false;
    #isStale = true;
    #drawnSeconds = 0;
    #isFramePending = false;
    #holdUntilMs = 0;

    constructor({ canvas, control, page }: PlayerSetup) {
        this.#canvas = canvas;
        this.#control = control;
        this.#loader = new Loader(connectToPage(page));
        control.onmessage = ({ data }: MessageEvent<Command>) => {
            this.#obey(data);
        };
    }

    stop(): void {
        this.#loading?.abort();
        this.#viewport = this.#current = undefined;
        this.#control.close();
    }

    #obey({ request, viewport, clock }: Command): void {
        if (request) {
            this.#loading?.abort();
            this.#request = request;
        }
        if (viewport) this.#viewport = viewport;
        if (clock) {
            this.#clock.run(clock.isRunning);
            this.#clock.seek(clock.seconds);
            this.#isSeeking ||= clock.isSeek;
        }
        this.#requestFrame();
    }

    #requestFrame(): void {
        if (this.#isFramePending || !this.#viewport?.isSeen) return;
        this.#isFramePending = true;
        requestAnimationFrame((nowMs) => void this.#frame(nowMs));
    }

    async #frame(nowMs: number): Promise<void> {
        if (this.#current?.event && !this.#isStale) await this.#announce(this.#current);
        // A change that needs no download shows in this very frame.
        if (this.#request) await Promise.race([this.#load(this.#request), new Promise((resume) => setTimeout(resume))]);
        this.#isFramePending = false;
        const [current, viewport] = [this.#current, this.#viewport];
        if (this.#request) this.#requestFrame();
        if (!current || !viewport?.isSeen) return;
        const moves = this.#clock.isRunning && !current.renderer.info.isStill && !current.needsFlashCheck;
        try {
            if (nowMs >= this.#holdUntilMs) await this.#draw(current, viewport, nowMs, moves);
        } catch (thrown) {
            // While it is paused, quick seeks or edits flashed, and not the scene.
            if (!moves && asStarwheelError(thrown).code === "flashing") this.#holdUntilMs = nowMs + guardHoldMs;
            else this.#stopWith(current, thrown);
        }
        if (moves || current.event || nowMs < this.#holdUntilMs) this.#requestFrame();
    }

    async #draw(current: Current, viewport: Viewport, nowMs: number, moves: boolean): Promise<void> {
        const { renderer } = current;
        const canvas = this.#canvas;
        let seconds = renderer.info.isStill ? 0 : this.#clock.at(nowMs);
        if (viewport.choosesStill && seconds === 0) {
            seconds = current.stillSeconds ??= await this.#tryOut(current, false, stillSeconds);
            if (current !== this.#current) return;
        }
        const adapts = moves && !renderer.info.hasHardPixels;
        const [width, height] = this.#resolution.size(viewport.width, viewport.height, adapts ? viewport.leastPixels : Infinity);
        const isResized = width !== canvas.width || height !== canvas.height;
        if (this.#isSeeking) renderer.seek(this.#drawnSeconds, seconds);
        else if (!this.#isStale && !isResized && seconds === this.#drawnSeconds) return;
        this.#isSeeking = false;
        this.#isStale = true;
        this.#drawnSeconds = seconds;

        const startMs = performance.now();
        renderer.setClock(nowMs / 1000, moves ? 1 : 0);
        const pixels = renderer.draw(seconds, width, height);
        const arrival = renderer.missingAssets();
        if (arrival) {
            this.#holdUntilMs = Infinity;
            await arrival.finally(() => (this.#holdUntilMs = 0));
            this.#requestFrame();
            return;
        }
        if (isResized) Object.assign(canvas, { width, height });
        // Firefox refuses to give it a second time once the page has read the canvas.
        const context = (this.#context ??= (canvas as OffscreenCanvas).getContext("2d"));
        if (!context) throw new Error("the browser has no canvas to draw on");
        context.putImageData(new ImageData(pixels, width, height), 0, 0);
        this.#isStale = false;
        if (adapts && !isResized) this.#resolution.addFrame(performance.now() - startMs, width * height > 1.05 * viewport.leastPixels);
    }

    /** Runs `use` on a renderer apart, which may first be checked for flashing. */
    async #tryOut<T>({ scene, assets, request }: Current, checkFirst: boolean, use: (trial: Renderer) => T): Promise<T> {
        const copy = scene.coreCopy();
        const trial = await copy.rendererWith(assets, { transparent: request.transparent, guard: checkFirst, checkFirst }).finally(() => {
            copy.free();
        });
        try {
            return use(trial);
        } finally {
            trial.free();
        }
    }

    /** By now the first frame is on the screen. A still cannot flash, so the check did not hold it up. */
    async #announce(current: Current): Promise<void> {
        try {
            if (current.needsFlashCheck) await this.#tryOut(current, true, () => undefined);
            const { event: type, renderer, restarts } = current;
            if (type) this.#report({ type, info: renderer.info, restarts });
            current.event = undefined;
            current.needsFlashCheck = false;
        } catch (thrown) {
            this.#stopWith(current, thrown);
        }
    }

    async #load(request: SceneRequest): Promise<void> {
        this.#request = undefined;
        const { signal } = (this.#loading = new AbortController());
        let loaded: LoadedScene | undefined;
        try {
            loaded = await this.#loader.load(request, signal);
            const old = this.#current;
            const continues = old?.assets === loaded.assets && old.name === loaded.name &&
                old.scene.core === loaded.scene.core && old.request.transparent === request.transparent;
            await (continues ? this.#change(old, loaded, request, signal) : this.#start(loaded, request, signal));
            this.#hasFailed = false;
            this.#isStale = true;
            this.#requestFrame();
        } catch (thrown) {
            loaded?.scene.free();
            if (!signal.aborted) this.#fail(thrown, false);
        }
    }

    async #change(old: Current, loaded: LoadedScene, request: SceneRequest, signal: AbortSignal): Promise<void> {
        const isSmooth = await loaded.assets.whenLoaded(() => {
            signal.throwIfAborted();
            // It may have stopped while a file was on its way.
            return old === this.#current ? old.renderer.changeNow(loaded.scene, this.#drawnSeconds) : undefined;
        });
        if (isSmooth === undefined) return this.#start(loaded, request, signal);
        const isUpdate = isSmooth && old.source === loaded.source && old.event !== "load" && !this.#hasFailed;
        old.scene.free();
        const { renderer, needsFlashCheck } = old;
        const restarts = old.restarts && old.event === "load";
        this.#current = { ...loaded, request, renderer, needsFlashCheck, restarts, event: isUpdate ? "update" : "load" };
    }

    async #start(loaded: LoadedScene, request: SceneRequest, signal: AbortSignal): Promise<void> {
        const renderer = await loaded.scene.rendererWith(loaded.assets, { transparent: request.transparent, checkFirst: false });
        if (signal.aborted) renderer.free();
        signal.throwIfAborted();
        const old = this.#current;
        if (old) renderer.continueFrom(old.renderer);
        old?.renderer.free();
        old?.scene.free();
        const restarts = renderer.info.durationSeconds > 0 && old !== undefined && old.name !== loaded.name;
        if (restarts) this.#clock.seek(request.startSeconds);
        this.#resolution = new AdaptiveResolution();
        // The guard of a scene that was playing carries on.
        const needsFlashCheck = old ? old.needsFlashCheck : this.#viewport?.isHeld === false;
        this.#current = { ...loaded, request, renderer, needsFlashCheck, restarts, event: "load" };
    }

    /** The last frame stays, and only another scene starts it again. */
    #stopWith(current: Current, thrown: unknown): void {
        if (current !== this.#current) return;
        this.#current = current.event = undefined;
        current.renderer.free();
        current.scene.free();
        this.#fail(thrown, true);
    }

    #fail(thrown: unknown, hasStopped: boolean): void {
        this.#hasFailed = true;
        this.#report({ type: "error", error: fieldsOfError(asStarwheelError(thrown)), hasStopped });
    }

    #report(report: Report): void {
        this.#control.postMessage(report);
    }
}
