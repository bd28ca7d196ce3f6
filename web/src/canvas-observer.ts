const longestSide = 16384;

/** Observes whether a canvas is visible, how large it is, and whether the user prefers reduced motion. */
export class CanvasObserver {
    readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    readonly #listening = new AbortController();
    readonly #observers: (IntersectionObserver | ResizeObserver)[];
    #isOnScreen = false;
    #isVisible = false;
    #box = { width: 0, height: 0 };

    constructor(canvas: HTMLCanvasElement, onChange: () => void) {
        const changed = () => {
            this.#isVisible = getComputedStyle(canvas).visibility === "visible";
            onChange();
        };
        this.#observers = [
            // A box that only touches the screen's edge counts as intersecting, so some of it must overlap.
            new IntersectionObserver((entries) => {
                this.#isOnScreen = (entries.at(-1)?.intersectionRatio ?? 0) > 0;
                changed();
            }, { threshold: [0, 1e-6] }),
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
        // There is no event for a new pixel ratio, but a media query for the old one stops matching.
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

    get prefersReducedMotion(): boolean {
        return this.#reducedMotion.matches;
    }

    /** The canvas's size in device pixels, scaled down in proportion if that is over the limit. */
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
