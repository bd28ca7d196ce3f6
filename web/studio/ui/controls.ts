import type { SceneEditor } from "../model/scene-editor.js";
import type { Motion, Parameter } from "../model/tables.js";
import type { Work } from "../model/work.js";
import { icon, make, replaceKeepingFocus, titled } from "./dom.js";
import { type Editor, editorFor } from "./editors.js";
import { askForFile, kindOfKey } from "./files.js";
import { orTell } from "./messages.js";

export interface ControlSpec {
    key: string;
    /** The default is the key's own name. */
    label?: string;
    heading?: string;
    /** What its slider spans, where the whole range would be too coarse. */
    span?: readonly [least: number, most: number];
}

const soundSources = ["kick", "bass", "mid", "treble", "level", "beat"];

function withSpan(parameter: Parameter, span: ControlSpec["span"]): Parameter {
    if (!span) return parameter;
    const [least, most] = span;
    return {
        ...parameter,
        positionOf: (value) => (value - least) / (most - least),
        valueAt: (position) => Number((least + position * (most - least)).toFixed(most > 10 ? 0 : 2)),
    };
}

function describe({ toml, values }: Motion): string {
    const [, kind, name = ""] = /(wave|audio) = "(\w+)"/.exec(toml) ?? [];
    if (kind === undefined) return `${values.length} keyframes`;
    return kind === "wave" ? `${name} wave` : `follows the ${name}`;
}

/** A row for each of some parameters. One that moves gets a control for each value in it, so its motion survives an edit. */
export class Controls {
    readonly element = make("div");
    readonly #work: Work;
    readonly #offersMotion: boolean;
    #editors: Editor[][] = [];
    #layout = "";

    constructor(work: Work, offersMotion: boolean) {
        this.#work = work;
        this.#offersMotion = offersMotion;
    }

    show(specs: ControlSpec[]): void {
        const { outline } = this.#work.scene;
        const motions = this.#work.motions(specs.map(({ key }) => key));
        const rows = specs.flatMap((spec, i) => {
            const parameter = outline.parameter(spec.key);
            return parameter ? [{ spec, parameter: withSpan(parameter, spec.span), motion: motions[i] }] : [];
        });
        // While the rows are the same they stay, and so do the focus and any drag.
        const layout = JSON.stringify(
            rows.map(({ spec, parameter, motion }) => [spec, parameter.help, motion?.values.length && describe(motion), motion?.values.map(({ label }) => label)]),
        );
        if (layout !== this.#layout) {
            this.#editors = [];
            replaceKeepingFocus(this.element, ...rows.flatMap(({ spec, parameter, motion }) => this.#build(spec, parameter, motion)));
        }
        this.#layout = layout;
        rows.forEach(({ parameter, motion }, row) => {
            this.#editors[row]?.forEach((editor, i) => {
                editor.show(motion?.values[i]?.value ?? parameter.value);
            });
        });
    }

    #edit(change: (editor: SceneEditor) => void, gesture?: string): void {
        orTell(() => {
            this.#work.edit(change, gesture);
        });
    }

    #build({ key, label, heading }: ControlSpec, parameter: Parameter, motion: Motion | undefined): HTMLElement[] {
        const words = label ?? titled(parameter.name);
        const editors: Editor[] = [];
        const row = (text: string, name: string, set: (editor: SceneEditor, value: string) => void, unit = "") => {
            const editor = editorFor(parameter, {
                set: (value) => {
                    this.#edit((scene) => { set(scene, value); }, `${key} ${text}`);
                },
                reset: () => {
                    this.#edit((scene) => { scene.reset(key); });
                },
                chooseFile: () => {
                    orTell(async () => {
                        const path = await askForFile(this.#work, kindOfKey(parameter.name));
                        if (path !== undefined) this.#edit((scene) => { scene.set(key, path); });
                    });
                },
            });
            editors.push(editor);
            for (const input of editor.inputs) Object.assign(input, { ariaLabel: input.ariaLabel ?? name, ariaDescription: parameter.help });
            const caption = make("span", { className: "label" }, text, make("small", {}, unit));
            return make("div", { className: "row" }, caption, make("div", { className: "inputs" }, ...editor.inputs));
        };
        const unit = parameter.type === "file" || label !== undefined ? "" : parameter.unit;
        const rows = motion?.values.length
            ? [
                make("div", { className: "row" }, make("span", { className: "label" }, words, make("small", {}, unit)), make("span", { className: "badge" }, describe(motion))),
                ...motion.values.map((inner, i) => row(inner.label, `${words} ${inner.label}`, (scene, value) => { scene.setMotionValue(key, i, value); })),
            ]
            : [row(words, words, (scene, value) => { scene.set(key, value); }, unit)];
        this.#editors.push(editors);
        if (this.#offersMotion) rows[0]?.append(this.#motionMenu(parameter, motion, words));
        const control = make("div", { className: motion?.values.length ? "control moves" : "control" }, ...rows);
        Object.assign(control.dataset, { key, help: parameter.help });
        return heading ? [make("h3", {}, heading), control] : [control];
    }

    /** Starts or stops a number's motion. Keyframes are made in the TOML. */
    #motionMenu({ key, type }: Parameter, motion: Motion | undefined, words: string): HTMLElement {
        const isNumber = type === "number" || type === "integer";
        if (!motion || (!isNumber && motion.values.length === 0)) return make("span", { className: "motion" });
        const menu = make("select", { ariaLabel: `Animate ${words}`, title: "Animate" }, Object.assign(new Option("Animate…", ""), { disabled: true, selected: true }));
        if (motion.values.length > 0) menu.append(new Option("Hold still", "still"));
        if (isNumber) menu.append(new Option("Wave", 'wave = "sine"'), ...soundSources.map((source) => new Option(`Follow the song's ${source}`, `audio = "${source}"`)));
        menu.addEventListener("change", () => {
            const choice = menu.value;
            menu.value = "";
            this.#edit((scene) => {
                const now = scene.outline.parameter(key);
                if (!now) return;
                const position = now.positionOf(Number(now.value));
                const other = now.valueAt(position + (position > 0.85 ? -0.1 : 0.1));
                scene.set(key, choice === "still" ? now.value : `{${choice}, from = ${now.value}, to = ${other}}`);
            });
        });
        return make("span", { className: "motion" }, icon("wave"), menu);
    }
}
