import { make } from "./dom.js";
import type { Parameter } from "./tables.js";

/** The inputs for one parameter. The first takes its label. */
export interface Editor {
    inputs: HTMLElement[];
    show(value: string): void;
}

export interface Changes {
    set(value: string): void;
    addFile(file: File): void;
}

/** What is being typed is left alone. */
function editorOf(input: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement, event: string, changes: Changes): Editor {
    input.addEventListener(event, () => {
        changes.set(input.value);
    });
    return {
        inputs: [input],
        show(value) {
            if (input !== document.activeElement) input.value = value;
        },
    };
}

function numberEditor(parameter: Parameter, changes: Changes): Editor {
    const box = editorOf(make("input", { type: "text", inputMode: "decimal", className: "number" }), "change", changes);
    if (parameter.hint === "code") return box;
    const slider = make("input", { type: "range", min: "0", max: "1", step: "any" });
    slider.addEventListener("input", () => {
        changes.set(String(parameter.valueAt(slider.valueAsNumber)));
    });
    return {
        inputs: [slider, ...box.inputs],
        show(value) {
            // Snapping it to a whole number would keep the arrow keys from ever reaching the next.
            if (slider !== document.activeElement) slider.value = String(parameter.positionOf(Number(value)));
            box.show(value);
        },
    };
}

function colorsEditor({ least, most }: Parameter, changes: Changes): Editor {
    const wells = make("span", { className: "wells" });
    const colors = () => Array.from(wells.querySelectorAll("input"), (well) => well.value);
    const button = (sign: string, ariaLabel: string, edit: (list: string[]) => string[]) =>
        make("button", { ariaLabel, onclick: () => { changes.set(edit(colors()).join()); } }, sign);
    const fewer = button("−", "Remove the last colour", (list) => list.slice(0, -1));
    const more = button("+", "Add a colour", (list) => [...list, list.at(-1) ?? "#ff7a18"]);
    wells.addEventListener("input", () => {
        changes.set(colors().join());
    });
    return {
        inputs: [make("span", { className: "colors", role: "group" }, wells, fewer, more)],
        show(value) {
            const list = value.split(",").map((color) => color.trim()).filter((color) => color !== "");
            fewer.disabled = list.length <= least;
            more.disabled = list.length >= most;
            // Replacing a well would close its picker.
            if (list.join() === colors().join()) return;
            wells.replaceChildren(...list.map((color, i) => make("input", { type: "color", value: color, ariaLabel: `Colour ${i + 1}` })));
        },
    };
}

function fileEditor(changes: Changes): Editor {
    const picker = make("input", { type: "file" });
    const button = make("button", { className: "file", onclick: () => { picker.click(); } });
    picker.addEventListener("change", () => {
        const file = picker.files?.[0];
        if (!file) return;
        changes.addFile(file);
        changes.set(file.name);
    });
    return { inputs: [button], show: (value) => (button.textContent = value || "Choose a file…") };
}

function switchEditor(changes: Changes): Editor {
    const box = make("input", { type: "checkbox", onchange: () => { changes.set(String(box.checked)); } });
    return { inputs: [box], show: (value) => (box.checked = value === "true") };
}

export function editorFor(parameter: Parameter, changes: Changes): Editor {
    switch (parameter.type) {
        case "boolean":
            return switchEditor(changes);
        case "integer":
        case "number":
            return numberEditor(parameter, changes);
        case "choice":
            return editorOf(make("select", {}, ...parameter.choices.map((choice) => new Option(choice))), "change", changes);
        case "color":
            return editorOf(make("input", { type: "color" }), "input", changes);
        case "colors":
            return colorsEditor(parameter, changes);
        case "file":
            return fileEditor(changes);
        case "text":
        case "other":
            return parameter.hint === "prose"
                ? editorOf(make("textarea", { rows: 2 }), "input", changes)
                : editorOf(make("input", { type: "text", spellcheck: false }), "change", changes);
    }
}
