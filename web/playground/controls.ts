import { find, make } from "./dom.js";
import { type Editor, editorFor } from "./editors.js";
import type { Parameter } from "./tables.js";

// The page decides the first three, and the last two title their layer.
const withoutControl = ["version", "size", "fps", "name", "effect"];

export interface SceneChanges {
    set(key: string, value: string): void;
    addFile(file: File): void;
}

/** A control for each row of a scene's parameter table, grouped by layer. */
export class Controls {
    readonly #host: HTMLElement;
    readonly #changes: SceneChanges;
    readonly #rows = new Map<string, { row: HTMLElement; editor: Editor }>();
    #outline = "";

    constructor(host: HTMLElement, changes: SceneChanges) {
        this.#host = host;
        this.#changes = changes;
    }

    show(parameters: Parameter[]): void {
        // While the rows are the same they stay, and so do the focus and any drag.
        const outline = JSON.stringify(parameters.map(({ key, name, value }) => (["name", "effect"].includes(name) ? value : key)));
        if (outline !== this.#outline) this.#build(parameters);
        this.#outline = outline;
        for (const { key, value, moves } of parameters) {
            this.#rows.get(key)?.editor.show(value);
            this.#rows.get(key)?.row.classList.toggle("moves", moves);
        }
    }

    #build(parameters: Parameter[]): void {
        this.#rows.clear();
        const layers = [...new Set(parameters.map(({ layer }) => layer))];
        const main = parameters.find(({ name, value }) => name === "name" && value === "main")?.layer ?? layers.at(-1);
        const groups = layers.map((layer) => this.#group(parameters.filter((row) => row.layer === layer), layer === main));
        this.#host.replaceChildren(...groups);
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
