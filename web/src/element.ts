import { Clock } from "./clock.js";
import { asStarwheelError, StarwheelError } from "./error.js";
import { Loader, type Request } from "./loader.js";
import { parseOverrides } from "./overrides.js";
import type { Renderer, SceneInfo } from "./renderer.js";
import { attachCanvas } from "./shadow.js";
import { CanvasObserver } from "./canvas-observer.js";

const defaultScene = "cruise";
const defaultMostPixels = 1920 * 1080;
const sceneAttributes = ["scene", "toml", "set", "transparent"];
const properties = ["files", "scene", "toml", "set", "transparent", "paused", "currentTime"] as const;

// A server has no HTMLElement, and must still be able to import this.
const Base = typeof HTMLElement === "undefined" ? (Object as unknown as typeof HTMLElement) : HTMLElement;

/**
 * `<star-wheel>` plays a scene behind its children. It fires `load` at each scene's first frame,
 * and `error`, an ErrorEvent whose `error` is a StarwheelError.
 */
export class StarWheelElement extends Base {
    static readonly observedAttributes = [...sceneAttributes, "paused", "time", "max-pixels", "motion"];

    readonly #canvas = attachCanvas(this);
    readonly #clock = new Clock();
    readonly #children = new MutationObserver(() => {
        if (this.#inlineToml() !== this.#loadedToml) this.#sceneChanged();
    });
    #files: ReadonlyMap<string, Blob> = new Map();
    #observer: CanvasObserver | undefined;
    #loader: Loader | undefined;
    #loading: AbortController | undefined;
    #renderer: Renderer | undefined;
    #loadedToml: string | undefined;
    #error: StarwheelError | undefined;
    #needsLoading = true;
    #isFirstFrame = false;
    #drawnSeconds: number | undefined;
    #frameRequest = 0;
    #holdUntilMs = 0;
    #mostPixels = defaultMostPixels;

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
        return this.hasAttribute("transparent");
    }
    set transparent(transparent: boolean) {
        this.#reflect("transparent", transparent);
    }

    get paused(): boolean {
        return this.hasAttribute("paused");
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
        this.#clock.seek(seconds);
        this.#update();
    }

    /** Pictures and fonts to use in place of fetching them, by the paths that the scene gives them. */
    get files(): ReadonlyMap<string, Blob> {
        return this.#files;
    }
    set files(files: ReadonlyMap<string, Blob>) {
        this.#files = files;
        this.#loader = undefined;
        this.#sceneChanged();
    }

    /** Of the scene that is showing. */
    get info(): Readonly<SceneInfo> | undefined {
        return this.#renderer?.info;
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
        this.#observer ??= new CanvasObserver(this.#canvas, () => {
            this.#update();
        });
    }

    /** @internal */
    disconnectedCallback(): void {
        // An element that is only being moved is back by then.
        queueMicrotask(() => {
            if (this.isConnected) return;
            this.#children.disconnect();
            this.#observer?.stop();
            this.#observer = this.#loader = this.#renderer = undefined;
            this.#canvas.width = this.#canvas.height = 0;
            this.#sceneChanged();
        });
    }

    /** @internal */
    attributeChangedCallback(name: string, old: string | null, value: string | null): void {
        if (old === value) return;
        if (name === "time") this.#clock.seek(this.#numberIn("time", -Infinity) ?? 0);
        if (name === "max-pixels") this.#mostPixels = this.#numberIn("max-pixels", 1) ?? defaultMostPixels;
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

    #sceneChanged(): void {
        this.#loading?.abort();
        this.#needsLoading = true;
        this.#update();
    }

    #isHeld(): boolean {
        return this.paused || (this.#observer?.prefersReducedMotion === true && this.getAttribute("motion") !== "always");
    }

    /** Brings the clock up to date, and asks for a frame if anyone would see it. */
    #update(): void {
        this.#clock.run(this.#renderer !== undefined && !this.#isHeld());
        if (this.#observer?.isSeen) {
            this.#frameRequest ||= requestAnimationFrame((nowMs) => {
                this.#frameRequest = 0;
                this.#frame(nowMs);
            });
        } else {
            cancelAnimationFrame(this.#frameRequest);
            this.#frameRequest = 0;
        }
    }

    #frame(nowMs: number): void {
        if (this.#needsLoading) void this.#load();
        const renderer = this.#renderer;
        if (!renderer) return;
        const moves = this.#clock.isRunning && !renderer.info.isStill;
        const isHolding = nowMs < this.#holdUntilMs;
        if (moves || isHolding) this.#update();
        if (isHolding) return;
        try {
            renderer.setClock(nowMs / 1000, moves ? 1 : 0);
            this.#draw(renderer, renderer.info.isStill ? 0 : this.#clock.at(nowMs));
        } catch (thrown) {
            if (!moves && asStarwheelError(thrown).code === "flashing") {
                // Quick seeks or edits flashed, not the scene. The guard lets frames through again in a second.
                this.#holdUntilMs = nowMs + 1010;
                this.#update();
                return;
            }
            // The last frame stays, and only another scene starts it again.
            this.#show(undefined);
            this.#report(thrown);
            return;
        }
        if (!this.#isFirstFrame) return;
        this.#isFirstFrame = false;
        this.dispatchEvent(new Event("load"));
    }

    #draw(renderer: Renderer, seconds: number): void {
        const canvas = this.#canvas;
        const [width, height] = this.#observer?.pixelSize(this.#mostPixels) ?? [1, 1];
        if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
        else if (seconds === this.#drawnSeconds) return;
        const context = canvas.getContext("2d");
        if (!context) throw new Error("the browser has no canvas to draw on");
        renderer.drawOn(context, seconds);
        this.#drawnSeconds = seconds;
    }

    async #load(): Promise<void> {
        this.#needsLoading = false;
        const { signal } = (this.#loading = new AbortController());
        try {
            const { scene, transparent } = this;
            const toml = (this.#loadedToml = this.#inlineToml());
            // A still cannot flash. A change to a scene that is playing must be quick, and its guard carries on.
            const checkFirst = !this.#isHeld() && !this.#renderer;
            const request: Request = { scene, toml, transparent, checkFirst, overrides: parseOverrides(this.set) };
            const renderer = await (this.#loader ??= new Loader(this.#files)).load(request, signal);
            if (signal.aborted) {
                renderer.free();
                return;
            }
            this.#error = undefined;
            this.#canvas.style.imageRendering = renderer.info.hasHardPixels ? "pixelated" : "";
            this.#show(renderer);
        } catch (thrown) {
            if (!signal.aborted) this.#report(thrown);
        }
    }

    #show(renderer: Renderer | undefined): void {
        if (this.#renderer) renderer?.continueFrom(this.#renderer);
        this.#renderer?.free();
        this.#renderer = renderer;
        this.#drawnSeconds = undefined;
        this.#isFirstFrame = true;
        this.#update();
    }

    #report(thrown: unknown): void {
        const error = (this.#error = asStarwheelError(thrown));
        const { message, line: lineno, column: colno } = error;
        const event = new ErrorEvent("error", { error, message, lineno, colno, cancelable: true });
        if (this.dispatchEvent(event)) console.error(`<star-wheel>: ${message}`);
    }
}

declare global {
    interface HTMLElementTagNameMap {
        "star-wheel": StarWheelElement;
    }
}
