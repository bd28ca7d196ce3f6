import { backgroundOf } from "./background.js";
import { CanvasObserver } from "./canvas-observer.js";
import { Clock } from "./clock.js";
import { StarwheelError } from "./error.js";
import { callReactHandler, isSwitchedOn } from "./frameworks.js";
import { PlayerThread } from "./player_thread.js";
import type { Command, Report } from "./protocol.js";
import type { SceneInfo } from "./renderer.js";
import { attachCanvas, newCanvas } from "./shadow.js";
import { compiledWasm } from "./wasm.js";

const defaultScene = "cruise";
const defaultMostPixels = 1920 * 1080;
const defaultLeastPixels = 640 * 360;
const sceneAttributes = ["scene", "toml", "set", "transparent"];
const properties = ["files", "sound", "scene", "toml", "set", "transparent", "paused", "currentTime"] as const;

// A server has no HTMLElement, and must still be able to import this.
const Base = typeof HTMLElement === "undefined" ? (Object as unknown as typeof HTMLElement) : HTMLElement;

/**
 * `<star-wheel>` plays a scene behind its children. It fires `load` at each scene's first frame,
 * `update` in its place if `set` changed only animatable values, and `error`,
 * an ErrorEvent whose `error` is a StarwheelError.
 */
export class StarWheelElement extends Base {
    static readonly observedAttributes = [...sceneAttributes, "paused", "time", "max-pixels", "min-pixels", "motion"];

    #canvas = attachCanvas(this);
    readonly #clock = new Clock();
    readonly #children = new MutationObserver(() => {
        if (this.#inlineToml() !== this.#requestedToml) this.#sceneChanged();
    });
    #files: ReadonlyMap<string, Blob> = new Map();
    #sound: AudioBuffer | null = null;
    #filesRevision = 0;
    #startSeconds = 0;
    #mostPixels = defaultMostPixels;
    #leastPixels = defaultLeastPixels;
    #observer: CanvasObserver | undefined;
    #thread: PlayerThread | undefined;
    #wantsWorker = true;
    #info: SceneInfo | undefined;
    #error: StarwheelError | undefined;
    #requestedToml: string | undefined;
    /** What the player has not been told yet. */
    #unsent = { scene: true, clock: true, seek: false };
    #isSendQueued = false;

    /** A preset's name, or the address of a TOML file. */
    get scene(): string {
        return this.getAttribute("scene") ?? defaultScene;
    }
    set scene(scene: string | null | undefined) {
        this.#reflect("scene", scene);
    }

    /** A scene's text. It goes before a child `<script type="application/toml">`, and both before `scene`. */
    get toml(): string | null {
        return this.getAttribute("toml");
    }
    set toml(toml: string | null | undefined) {
        this.#reflect("toml", toml);
    }

    /** Overrides, such as "speed=2; colors=gold,orange". */
    get set(): string {
        return this.getAttribute("set") ?? "";
    }
    set set(overrides: string | null | undefined) {
        this.#reflect("set", overrides);
    }

    get transparent(): boolean {
        return isSwitchedOn(this, "transparent");
    }
    set transparent(transparent: boolean) {
        this.#reflect("transparent", transparent);
    }

    get paused(): boolean {
        return isSwitchedOn(this, "paused");
    }
    set paused(paused: boolean) {
        this.#reflect("paused", paused);
    }

    /** Seconds into the scene. It does not wrap at the loop's end. */
    get currentTime(): number {
        return this.#clock.at();
    }
    set currentTime(seconds: number) {
        if (!Number.isFinite(seconds)) throw new TypeError(`currentTime takes a number, not ${seconds}`);
        this.#seek(seconds);
    }

    /** Pictures, fonts and sounds to use in place of fetching them, by the paths that the scene gives them. */
    get files(): ReadonlyMap<string, Blob> {
        return this.#files;
    }
    set files(files: ReadonlyMap<string, Blob>) {
        this.#files = files;
        ++this.#filesRevision;
        this.#sceneChanged();
    }

    /** A recording for the scene's values to follow, in place of its `audio`. The element does not play it. */
    get sound(): AudioBuffer | null {
        return this.#sound;
    }
    set sound(sound: AudioBuffer | null | undefined) {
        this.#sound = sound ?? null;
        ++this.#filesRevision;
        this.#sceneChanged();
    }

    /** Of the scene that is showing. */
    get info(): Readonly<SceneInfo> | undefined {
        return this.#info;
    }

    /** The last failure, until a scene loads. */
    get error(): StarwheelError | undefined {
        return this.#error;
    }

    play(): void {
        this.paused = false;
    }

    pause(): void {
        this.paused = true;
    }

    /** @internal */
    connectedCallback(): void {
        // A property that was set before the element was defined hides its accessor.
        for (const name of properties.filter((own) => Object.hasOwn(this, own))) {
            const value = this[name];
            Reflect.deleteProperty(this, name);
            Reflect.set(this, name, value);
        }
        this.#children.observe(this, { childList: true, characterData: true, subtree: true });
        this.#observe();
    }

    /** @internal */
    disconnectedCallback(): void {
        // An element that is only being moved is back by then.
        queueMicrotask(() => {
            if (this.isConnected) return;
            this.#children.disconnect();
            this.#stop();
        });
    }

    /** @internal */
    attributeChangedCallback(name: string, old: string | null, value: string | null): void {
        // After a failure, giving the same scene again tries it again.
        if (old === value && !(this.#error && name === "scene")) return;
        if (name === "time") this.#seek((this.#startSeconds = this.#numberIn(name, -Infinity) ?? 0));
        if (name === "max-pixels") this.#mostPixels = this.#numberIn(name, 1) ?? defaultMostPixels;
        if (name === "min-pixels") this.#leastPixels = this.#numberIn(name, 1) ?? defaultLeastPixels;
        if (sceneAttributes.includes(name)) this.#sceneChanged();
        else this.#update();
    }

    #reflect(name: string, value: string | boolean | null | undefined): void {
        // Frameworks pass on a bare attribute as "", which is true.
        if (typeof value === "string") this.setAttribute(name, value);
        else this.toggleAttribute(name, Boolean(value));
    }

    #numberIn(name: string, least: number): number | undefined {
        const text = this.getAttribute(name);
        if (text === null) return undefined;
        if (Number.isFinite(Number(text)) && Number(text) >= least) return Number(text);
        const wanted = least > 0 ? "a positive number" : "a number";
        // The page may add its listener after its attributes.
        setTimeout(() => {
            this.#report(new StarwheelError("bad-input", `${name} takes ${wanted}, not "${text}"`));
        });
        return undefined;
    }

    #inlineToml(): string | undefined {
        return this.toml ?? this.querySelector(':scope > script[type="application/toml"]')?.textContent;
    }

    #observe(): void {
        this.#observer ??= new CanvasObserver(this.#canvas, () => {
            this.#update();
        });
        this.#update();
    }

    /** A canvas that a worker has drawn on cannot be given to another. */
    #stop(): void {
        this.#observer?.stop();
        this.#thread?.stop();
        this.#observer = this.#thread = this.#info = undefined;
        this.#canvas.replaceWith((this.#canvas = newCanvas()));
        this.#unsent.clock = true;
        this.#sceneChanged();
    }

    #seek(seconds: number): void {
        this.#clock.seek(seconds);
        this.#unsent.clock = this.#unsent.seek = true;
        this.#update();
    }

    #sceneChanged(): void {
        this.#unsent.scene = true;
        this.#update();
    }

    #isHeldForViewer(): boolean {
        return this.#observer?.prefersReducedMotion === true && this.getAttribute("motion") !== "always";
    }

    /** Brings the clock up to date. The player is told of all of a script's changes together. */
    #update(): void {
        const runs = this.#info !== undefined && !this.paused && !this.#isHeldForViewer();
        this.#unsent.clock ||= runs !== this.#clock.isRunning;
        this.#clock.run(runs);
        if (this.#isSendQueued) return;
        this.#isSendQueued = true;
        queueMicrotask(() => {
            this.#isSendQueued = false;
            this.#send();
        });
    }

    #send(): void {
        const [observer, unsent] = [this.#observer, this.#unsent];
        if (!observer) return;
        const { scene, set, transparent } = this;
        const toml = this.#inlineToml();
        if (unsent.scene && (!this.#info || transparent)) this.#showBackground(toml);
        if (!this.#thread && !observer.isSeen) return;
        const [width, height] = observer.isSeen ? observer.pixelSize(this.#mostPixels) : [1, 1];
        const isHeld = this.paused || this.#isHeldForViewer();
        const choosesStill = this.#isHeldForViewer() && !this.paused && !this.hasAttribute("time");
        const command: Command = { viewport: { isSeen: observer.isSeen, width, height, leastPixels: this.#leastPixels, isHeld, choosesStill } };
        if (unsent.scene) {
            this.#requestedToml = toml;
            const given = { filesRevision: this.#filesRevision, hasSound: this.#sound !== null };
            command.request = { scene, toml, set, transparent, startSeconds: this.#startSeconds, ...given };
        }
        if (unsent.clock) command.clock = { seconds: this.#clock.at(), isRunning: this.#clock.isRunning, isSeek: unsent.seek };
        this.#unsent = { scene: false, clock: false, seek: false };
        (this.#thread ??= this.#startThread()).send(command);
    }

    #showBackground(toml: string | undefined): void {
        this.#canvas.style.background = this.transparent ? "" : backgroundOf(this.scene, toml, this.set);
    }

    #startThread(): PlayerThread {
        // The download need not wait for the worker, which reports any failure.
        compiledWasm().catch(() => undefined);
        const page = {
            files: () => this.#files,
            sound: () => this.#sound,
            onSceneFile: (bytes: ArrayBuffer) => {
                if (!this.#info) this.#showBackground(this.#inlineToml() ?? new TextDecoder().decode(bytes));
            },
            onPageFont: () => {
                this.#wantsWorker = false;
                this.#stop();
                if (this.isConnected) this.#observe();
            },
        };
        return new PlayerThread(this.#canvas, this.#wantsWorker, page, (report) => {
            this.#receive(report);
        });
    }

    #receive(report: Report): void {
        if (report.type === "error") {
            if (report.hasStopped) this.#info = undefined;
            this.#update();
            this.#report(new StarwheelError(...report.error));
            return;
        }
        this.#info = report.info;
        this.#error = undefined;
        this.#canvas.style.imageRendering = report.info.hasHardPixels ? "pixelated" : "";
        if (report.restarts) this.#seek(this.#startSeconds);
        this.#update();
        const event = new Event(report.type);
        this.dispatchEvent(event);
        if (report.type === "load") callReactHandler(this, "onLoad", event);
    }

    #report(error: StarwheelError): void {
        this.#error = error;
        const { message, line: lineno, column: colno } = error;
        const event = new ErrorEvent("error", { error, message, lineno, colno, cancelable: true });
        this.dispatchEvent(event);
        callReactHandler(this, "onError", event);
        if (!event.defaultPrevented) console.error(`<star-wheel>: ${message}`);
    }
}

declare global {
    interface HTMLElementTagNameMap {
        "star-wheel": StarWheelElement;
    }
}
