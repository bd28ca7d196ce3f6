import type { Engine } from "../src/index.js";
import { make } from "./dom.js";
import { type Preset, presetsOf } from "./tables.js";

// Larger than they are shown, or the stars would be too faint to tell the presets apart.
const thumbnail = { width: 384, height: 216 };
const momentInLoop = 0.4;

async function paint(canvas: HTMLCanvasElement, preset: Preset, engine: Engine): Promise<void> {
    const scene = engine.open(preset.name);
    const renderer = await scene.createRenderer({ guard: false, checkFirst: false });
    const context = canvas.getContext("2d");
    if (context) renderer.drawOn(context, momentInLoop * Math.min(renderer.info.loopSeconds || 8, 16));
    renderer.free();
    scene.free();
}

/** A button for each preset, under the heading of its kind. */
export class Gallery {
    readonly #buttons = new Map<string, HTMLButtonElement>();

    constructor(host: HTMLElement, engine: Engine, choose: (preset: string) => void) {
        const lists = new Map<string, HTMLElement>();
        let painting = Promise.resolve();
        for (const preset of presetsOf(engine)) {
            const list = lists.get(preset.kind) ?? make("div", { className: "cards" });
            if (!lists.has(preset.kind)) host.append(make("section", {}, make("h2", {}, preset.kind), list));
            lists.set(preset.kind, list);

            let picture: HTMLElement = make("span", { className: "withheld" }, "Strong stripes");
            if (!preset.hasStripes) {
                const canvas = (picture = make("canvas", thumbnail));
                // One at a time, so that the scene that is playing keeps its pace.
                painting = painting.then(() => paint(canvas, preset, engine)).then(() => new Promise((next) => setTimeout(next)));
            }
            const button = make("button", { title: preset.description, value: preset.name }, picture, preset.name);
            button.addEventListener("click", () => {
                choose(preset.name);
            });
            list.append(button);
            this.#buttons.set(preset.name, button);
        }
    }

    mark(chosen: string | undefined): void {
        for (const [name, button] of this.#buttons) button.ariaPressed = String(name === chosen);
    }
}
