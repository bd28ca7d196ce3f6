const longestSide = 16384;

/** What the page does to a canvas: whether it is seen, how large it is, and whether it should move. */
export class Surroundings {
    readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    readonly #listening = new AbortController();
    readonly #observers: (IntersectionObserver | ResizeObserver)[];
    #isOnScreen = false;
    #isVisible = false;
    #box = { width: 0, height: 0 };

    constructor(canvas: HTMLCanvasElement, tell: () => void) {
        const changed = () => {
            this.#isVisible = getComputedStyle(canvas).visibility === "visible";
            tell();
        };
        this.#observers = [
            new IntersectionObserver((entries) => {
                this.#isOnScreen = entries.at(-1)?.isIntersecting ?? false;
                changed();
            }),
            new ResizeObserver((entries) => {
                this.#box = entries.at(-1)?.contentRect ?? this.#box;
                changed();
            }),
        ];
        for (const observer of this.#observers) observer.observe(canvas);

        const { signal } = this.#listening;
        for (const name of ["transitionend", "transitioncancel"]) canvas.addEventListener(name, changed, { signal });
        document.addEventListener("visibilitychange", changed, { signal });
        this.#reducedMotion.addEventListener("change", changed, { signal });
        // No event tells of a new pixel ratio, but a query for the old one stops matching.
        const watchRatio = () => {
            const ratioChanged = () => {
                watchRatio();
                changed();
            };
            matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", ratioChanged, { signal, once: true });
        };
        watchRatio();
    }

    get isSeen(): boolean {
        return this.#isOnScreen && this.#isVisible && !document.hidden && this.#box.width > 0 && this.#box.height > 0;
    }

    get prefersStill(): boolean {
        return this.#reducedMotion.matches;
    }

    /** The display's own pixels, or as many as are allowed in the same shape. */
    pixelSize(mostPixels: number): [width: number, height: number] {
        const width = Math.round(this.#box.width * devicePixelRatio);
        const height = Math.round(this.#box.height * devicePixelRatio);
        const shrink = Math.min(Math.sqrt(mostPixels / (width * height)), longestSide / Math.max(width, height), 1);
        const side = (length: number) => Math.max(Math.floor(length * shrink + 1e-6), 1);
        return [side(width), side(height)];
    }

    stop(): void {
        this.#listening.abort();
        for (const observer of this.#observers) observer.disconnect();
    }
}
