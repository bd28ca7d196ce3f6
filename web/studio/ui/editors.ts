// The inputs for each type of value.
import type { Parameter } from "../model/tables.js";
import { iconButton, make } from "./dom.js";

/** The first input takes the label. */
export interface Editor {
    inputs: HTMLElement[];
    show(value: string): void;
}

/** Values are written as for `--set`. */
export interface Changes {
    set(value: string): void;
    chooseFile(): void;
    reset(): void;
}

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** What is being typed is left alone. A value that is refused gives way to the scene's. */
function fieldEditor(field: Field, set: (value: string) => void): Editor {
    let shown = "";
    field.addEventListener("change", () => {
        set(field.value);
        field.value = shown;
    });
    return {
        inputs: [field],
        show(value) {
            if (value !== shown || field !== document.activeElement) field.value = value;
            shown = value;
        },
    };
}

/** `--set` reads \n as a line break. Here a line break is typed, so backslashes stay as they are. */
export function proseEditor(set: (value: string) => void): Editor {
    const area = make("textarea", { rows: 2, maxLength: 2000 });
    area.addEventListener("input", () => {
        set(area.value.replace(/(\\+)n/g, "$1$1n"));
    });
    return {
        inputs: [area],
        show(value) {
            const text = value.replace(/(\\+)\1n/g, "$1n");
            if (area.value !== text) area.value = text;
        },
    };
}

function numberEditor(parameter: Parameter, changes: Changes): Editor {
    const box = fieldEditor(make("input", { type: "text", className: "number", spellcheck: false }), (value) => {
        changes.set(value.replace(",", "."));
    });
    if (parameter.hint === "code") return box;
    const slider = make("input", { type: "range", min: "0", max: "1", step: "any" });
    slider.addEventListener("input", () => {
        changes.set(String(parameter.valueAt(slider.valueAsNumber)));
    });
    return {
        inputs: [slider, ...box.inputs],
        show(value) {
            // Snapping it to a whole number would keep the arrow keys from ever reaching the next.
            if (parameter.valueAt(slider.valueAsNumber) !== Number(value) || slider !== document.activeElement) {
                slider.value = String(parameter.positionOf(Number(value)));
            }
            slider.ariaValueText = value;
            box.show(value);
        },
    };
}

/** A keyframe keeps a colour as it was written, such as "gold", and a colour input takes only hex digits. */
function asHex(color: string): string {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    if (!context || /^#[\da-f]{6}$/.test(color)) return color;
    context.fillStyle = color;
    return context.fillStyle;
}

export function colorsEditor({ least, most }: Pick<Parameter, "least" | "most">, set: (value: string) => void): Editor {
    const wells = make("span", { className: "wells" });
    const colors = () => Array.from(wells.querySelectorAll("input"), (well) => well.value);
    const fewer = iconButton("minus", "Remove the last colour", () => {
        set(colors().slice(0, -1).join());
    });
    const more = iconButton("plus", "Add a colour", () => {
        set([...colors(), colors().at(-1) ?? "#ff7a18"].join());
    });
    wells.addEventListener("input", () => {
        set(colors().join());
    });
    return {
        inputs: [make("span", { className: "colors", role: "group" }, wells, more, fewer)],
        show(value) {
            const list = (value.match(/[^,(]+(\([^)]*\))?/g) ?? []).map((color) => asHex(color.trim()));
            fewer.disabled = list.length <= least;
            more.disabled = list.length >= most;
            // Replacing a well would close its picker.
            if (list.join() === colors().join()) return;
            wells.replaceChildren(...list.map((color, i) => make("input", { type: "color", value: color, ariaLabel: `Colour ${i + 1}` })));
        },
    };
}

function colorEditor(changes: Changes): Editor {
    const well = make("input", { type: "color", oninput: () => { changes.set(well.value); } });
    return { inputs: [well], show: (value) => (well.value = asHex(value)) };
}

export function fileEditor(changes: Omit<Changes, "set">, invitation = "Choose a file…"): Editor {
    const button = make("button", { className: "file", onclick: () => { changes.chooseFile(); } });
    const remove = iconButton("close", "Remove the file", () => {
        changes.reset();
        button.focus();
    });
    return {
        inputs: [button, remove],
        show(value) {
            button.textContent = value || invitation;
            button.classList.toggle("empty", value === "");
            remove.hidden = value === "";
        },
    };
}

function switchEditor(changes: Changes): Editor {
    const box = make("input", { type: "checkbox", onchange: () => { changes.set(String(box.checked)); } });
    return { inputs: [box], show: (value) => (box.checked = value === "true") };
}

export function editorFor(parameter: Parameter, changes: Changes): Editor {
    const set = (value: string) => {
        changes.set(value);
    };
    switch (parameter.type) {
        case "boolean":
            return switchEditor(changes);
        case "integer":
        case "number":
            return numberEditor(parameter, changes);
        case "choice":
            return fieldEditor(make("select", {}, ...parameter.choices.map((choice) => new Option(choice))), set);
        case "color":
            return colorEditor(changes);
        case "colors":
            return colorsEditor(parameter, set);
        case "file":
            return fileEditor(changes);
        case "text":
        case "other":
            return parameter.hint === "prose" ? proseEditor(set) : fieldEditor(make("input", { type: "text", spellcheck: false }), set);
    }
}
