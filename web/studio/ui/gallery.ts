import type { Preset } from "../model/tables.js";
import type { StudioWorker } from "../worker/client.js";
import { make, titled } from "./dom.js";

// Larger than they are shown, or the stars would be too faint to tell the looks apart.
const thumbnail = { width: 320, height: 180 };
const headings: Record<string, string> = { composed: "Scenes" };

async function paint(canvas: HTMLCanvasElement, worker: StudioWorker): Promise<void> {
    const picture = await worker.run((jobs) => jobs.thumbnail(canvas.closest("button")?.value ?? "", canvas.width, canvas.height));
    canvas.getContext("2d")?.putImageData(picture, 0, 0);
}

/** A button for each preset, under the heading of its kind. A picture is drawn once it comes into view. */
export class Gallery {
    readonly #buttons = new Map<string, HTMLButtonElement>();

    constructor(host: HTMLElement, presets: Preset[], worker: StudioWorker, choose: (preset: string) => void) {
        let painting = Promise.resolve();
        const observer = new IntersectionObserver((entries) => {
            for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
                observer.unobserve(target);
                painting = painting.then(() => paint(target as HTMLCanvasElement, worker)).catch(console.error);
            }
        });
        const lists = new Map<string, HTMLElement>();
        for (const { name, kind, description, hasStripes } of presets) {
            const list = lists.get(kind) ?? make("div", { className: "cards" });
            if (!lists.has(kind)) host.append(make("section", {}, make("h2", {}, headings[kind] ?? titled(kind)), list));
            lists.set(kind, list);
            const picture = hasStripes ? make("span", { className: "withheld" }, "Strong stripes") : make("canvas", thumbnail);
            if (!hasStripes) observer.observe(picture);
            const button = make("button", { title: description, value: name, onclick: () => { choose(name); } }, picture, titled(name));
            list.append(button);
            this.#buttons.set(name, button);
        }
        host.addEventListener("keydown", (event) => {
            const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
            const buttons = [...this.#buttons.values()];
            if (step === undefined) return;
            event.preventDefault();
            buttons[buttons.indexOf(event.target as HTMLButtonElement) + step]?.focus();
        });
    }

    /** Tab stops only at that one, and the arrow keys reach the rest. */
    mark(chosen: string | undefined): void {
        const [first] = this.#buttons.keys();
        for (const [name, button] of this.#buttons) {
            button.ariaPressed = String(name === chosen);
            button.tabIndex = name === (chosen ?? first) ? 0 : -1;
        }
    }
}
