import type { LayerOutline } from "../model/outline.js";
import type { SceneEditor } from "../model/scene-editor.js";
import type { Work } from "../model/work.js";
import { Controls, type ControlSpec } from "./controls.js";
import { find, iconButton, make, replaceKeepingFocus, titled } from "./dom.js";
import { askForFile } from "./files.js";
import { orTell } from "./messages.js";

// The layer's own row in the list shows the last two.
const withoutControl = ["version", "effect", "hidden"];

/** The list of layers, and every control of the one that is chosen. Number 0 is the scene itself. */
export class LayersPanel {
    readonly #work: Work;
    readonly #list = make("div", { className: "layer-list" });
    readonly #controls: Controls;
    readonly #notes = make("p", { className: "notes" });
    #chosen: number | undefined;
    #listed = "";

    constructor(host: HTMLElement, work: Work) {
        this.#work = work;
        this.#controls = new Controls(work, true);
        host.append(this.#list, this.#controls.element, this.#notes);
        // Unlike a tooltip, this serves a keyboard and a finger too.
        for (const event of ["pointerover", "focusin"]) {
            host.addEventListener(event, ({ target }) => {
                const help = (target as Element).closest<HTMLElement>("[data-help]")?.dataset.help;
                if (help) find("help", HTMLElement).textContent = help;
            });
        }
    }

    /** Where the scene cannot be just as asked. */
    set notes(notes: string) {
        this.#notes.textContent = notes;
    }

    forgetChoice(): void {
        this.#chosen = undefined;
    }

    show(): void {
        const { outline, addableEffects } = this.#work.scene;
        const { layers } = outline;
        const chosen = Math.min(this.#chosen ?? layers.find(({ name }) => name === "main")?.number ?? layers.length, layers.length);
        const listed = JSON.stringify([layers, addableEffects, chosen]);
        if (listed !== this.#listed) {
            const rows = layers.map((layer) => this.#layerRow(layer, chosen)).reverse();
            const scene = make("div", { className: "layer" }, this.#chooser(0, chosen, "Scene", "background, loop and size"));
            replaceKeepingFocus(this.#list, ...rows, scene, this.#toolbar(chosen));
        }
        this.#listed = listed;
        const own = outline.parameters.filter(({ layer }) => layer === chosen);
        // What every layer has is seldom what is wanted first.
        const firstOwn = own.findIndex(({ name }) => name === "hidden") + 1;
        const specs = [
            ...own.slice(firstOwn).map(({ key, name, section }) => ({ key, name, heading: section })),
            ...own.slice(0, firstOwn).map(({ key, name }, i) => ({ key, name, heading: i === 0 ? "Layer" : "" })),
        ];
        this.#controls.show(specs.filter(({ name }) => !withoutControl.includes(name)) satisfies ControlSpec[]);
    }

    /** `change` gives the layer to choose afterwards. */
    #edit(change: (editor: SceneEditor) => number | undefined): void {
        orTell(() => {
            this.#work.edit((editor) => (this.#chosen = change(editor) ?? this.#chosen));
        });
    }

    #chooser(number: number, chosen: number, title: string, detail: string): HTMLElement {
        const onclick = () => {
            this.#chosen = number;
            this.show();
        };
        return make("button", { className: "chooser", ariaPressed: String(number === chosen), onclick }, title, make("small", {}, detail));
    }

    #layerRow({ number, name, effect, isHidden }: LayerOutline, chosen: number): HTMLElement {
        const eye = iconButton(isHidden ? "hidden" : "shown", `Hide ${name || effect}`, () => {
            this.#edit((editor) => {
                editor.set(`${number}.hidden`, String(!isHidden));
                return undefined;
            });
        });
        eye.ariaPressed = String(isHidden);
        return make("div", { className: isHidden ? "layer off" : "layer" }, this.#chooser(number, chosen, titled(effect), name === effect ? "" : name), eye);
    }

    #toolbar(layer: number): HTMLElement {
        const { outline, addableEffects } = this.#work.scene;
        const adder = make("select", { id: "add-layer", ariaLabel: "Add a layer", disabled: addableEffects.length === 0 });
        adder.append(new Option("Add a layer…", ""), ...addableEffects.map((effect) => new Option(titled(effect), effect)));
        adder.addEventListener("change", () => {
            const effect = adder.value;
            adder.value = "";
            orTell(() => this.#add(effect));
        });
        const button = (symbol: string, label: string, enabled: boolean, afterwards: number, change: (editor: SceneEditor) => void) => {
            const onclick = () => {
                this.#edit((editor) => {
                    change(editor);
                    return afterwards;
                });
            };
            return Object.assign(iconButton(symbol, label, onclick), { disabled: !enabled || layer === 0 });
        };
        return make(
            "div",
            { className: "toolbar" },
            adder,
            button("up", "Bring forward", layer < outline.layers.length, layer + 1, (editor) => { editor.moveLayer(layer, layer + 1); }),
            button("down", "Send back", layer > 1, layer - 1, (editor) => { editor.moveLayer(layer, layer - 1); }),
            button("copy", "Duplicate", addableEffects.length > 0, layer + 1, (editor) => { editor.duplicateLayer(layer); }),
            button("remove", "Remove", true, Math.max(layer - 1, 1), (editor) => { editor.removeLayer(layer); }),
        );
    }

    async #add(effect: string): Promise<void> {
        this.#edit((editor) => editor.addLayer(effect));
        const needed = this.#work.scene.outline.parameters.find(({ layer, hint, value }) => layer === this.#chosen && hint === "required_file" && value === "");
        const path = needed && (await askForFile(this.#work, "picture"));
        if (needed && path !== undefined) this.#work.edit((editor) => { editor.set(needed.key, path); });
    }
}
