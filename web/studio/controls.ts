import type { LayerEdit } from "./document.js";
import { find, make } from "./dom.js";
import { type Editor, editorFor } from "./editors.js";
import type { Parameter } from "./tables.js";

// The page decides the first three, and the last two title their layer.
const withoutControl = ["version", "size", "fps", "name", "effect"];

export interface SceneChanges {
    set(key: string, value: string): void;
    endGesture(): void;
    editLayers(edit: LayerEdit): void;
    addFile(file: File): void;
}

/** A control for each row of a scene's parameter table, grouped by layer. */
export class Controls {
    readonly #host: HTMLElement;
    readonly #changes: SceneChanges;
    readonly #rows = new Map<string, { row: HTMLElement; editor: Editor }>();
    #outline = "";
    /** The layer to leave open after an edit of the layers. */
    #edited: number | "new" | undefined;
    #layerNames = new Set<string>();

    constructor(host: HTMLElement, changes: SceneChanges) {
        this.#host = host;
        this.#changes = changes;
        for (const event of ["change", "click"]) {
            host.addEventListener(event, () => {
                changes.endGesture();
            });
        }
    }

    show(parameters: Parameter[], addableEffects: string[]): void {
        // While the rows are the same they stay, and so do the focus and any drag.
        const outline = JSON.stringify(parameters.map(({ key, name, value }) => (["name", "effect"].includes(name) ? value : key)));
        if (outline !== this.#outline || this.#edited !== undefined) this.#build(parameters, addableEffects);
        this.#edited = undefined;
        this.#outline = outline;
        for (const { key, value, moves } of parameters) {
            this.#rows.get(key)?.editor.show(value);
            this.#rows.get(key)?.row.classList.toggle("moves", moves);
        }
    }

    #build(parameters: Parameter[], addableEffects: string[]): void {
        this.#rows.clear();
        const layers = [...new Set(parameters.map(({ layer }) => layer))];
        const main = parameters.find(({ name, value }) => name === "name" && value === "main")?.layer ?? layers.at(-1);
        const count = layers.length - 1;
        const names = parameters.filter(({ name }) => name === "name");
        const edited = this.#edited === "new" ? names.find(({ value }) => !this.#layerNames.has(value))?.layer : this.#edited;
        this.#layerNames = new Set(names.map(({ value }) => value));
        const groups = layers.map((layer) => {
            const group = this.#group(parameters.filter((row) => row.layer === layer), layer === (edited ?? main));
            if (layer > 0) group.firstChild?.after(this.#layerButtons(layer, count, addableEffects.length > 0));
            return group;
        });
        const adder = make("select", { id: "add-layer", ariaLabel: "Add a layer", disabled: addableEffects.length === 0 });
        adder.append(new Option("Add a layer…", ""), ...addableEffects.map((effect) => new Option(effect)));
        adder.addEventListener("change", () => {
            // The core decides where the layer goes, and gives it a name that no other has.
            this.#edit({ action: "add", effect: adder.value }, "new");
        });
        this.#host.replaceChildren(...groups, adder);
    }

    #edit(edit: LayerEdit, layerAfterwards: number | "new"): void {
        this.#edited = layerAfterwards;
        this.#changes.editLayers(edit);
        // The control that had the focus has been replaced.
        this.#host.querySelector<HTMLElement>("details[open] summary")?.focus();
    }

    #layerButtons(layer: number, count: number, hasRoom: boolean): HTMLElement {
        const button = (words: string, enabled: boolean, edit: LayerEdit, layerAfterwards: number) =>
            make("button", { disabled: !enabled, onclick: () => { this.#edit(edit, layerAfterwards); } }, words);
        return make(
            "div",
            { className: "layer-buttons" },
            button("Send back", layer > 1, { action: "move", layer, to: layer - 1 }, layer - 1),
            button("Bring forward", layer < count, { action: "move", layer, to: layer + 1 }, layer + 1),
            button("Duplicate", hasRoom, { action: "duplicate", layer }, layer + 1),
            button("Remove", true, { action: "remove", layer }, layer - 1),
        );
    }

    #group(parameters: Parameter[], open: boolean): HTMLElement {
        const valueOf = (wanted: string) => parameters.find(({ name }) => name === wanted)?.value;
        const title = make("summary", {}, valueOf("effect") ?? "scene", make("small", {}, valueOf("name") ?? ""));
        // What every layer has is seldom what is wanted first.
        const own = Math.max(parameters.findIndex(({ name }) => name === "hidden") + 1, 0);
        const rows = (part: Parameter[]) => part.flatMap((parameter) => this.#row(parameter));
        const shared = own > 0 ? [make("h3", {}, "Layer"), ...rows(parameters.slice(0, own).map((row) => ({ ...row, section: "" })))] : [];
        return make("details", { open }, title, ...rows(parameters.slice(own)), ...shared);
    }

    #row(parameter: Parameter): HTMLElement[] {
        const { key, name, unit, help, section, type } = parameter;
        const heading = section ? [make("h3", {}, section)] : [];
        if (withoutControl.includes(name)) return heading;
        const editor = editorFor(parameter, {
            set: (value) => {
                this.#changes.set(key, value);
            },
            addFile: (file) => {
                this.#changes.addFile(file);
            },
        });
        const words = name.replaceAll("_", " ");
        const id = `control-${key}`;
        editor.inputs.forEach((input, index) => Object.assign(input, { ariaLabel: words, ariaDescription: help }, index === 0 && { id }));
        const label = make("label", { htmlFor: id }, words, make("small", {}, type === "file" ? "" : unit));
        const row = make("div", { className: "row" }, label, ...editor.inputs);
        // Unlike a tooltip, this serves a keyboard and a finger too.
        for (const event of ["pointerenter", "focusin"]) {
            row.addEventListener(event, () => (find("help", HTMLElement).textContent = help));
        }
        row.dataset.key = key;
        this.#rows.set(key, { row, editor });
        return [...heading, row];
    }
}
