import { channelLayer, fontLayer, isCrawl, logoLayer, removeLogo, setChannel, setFont, setLogo, setWords, titleLayer } from "../model/branding.js";
import type { Outline } from "../model/outline.js";
import type { SceneEditor } from "../model/scene-editor.js";
import type { Work } from "../model/work.js";
import { Controls, type ControlSpec } from "./controls.js";
import { make } from "./dom.js";
import { colorsEditor, fileEditor, proseEditor } from "./editors.js";
import { askForFile, type FileKind } from "./files.js";
import { orTell, toast } from "./messages.js";

const palettes = {
    Ember: "#ff4d1c,#ffb52e,#c2185b",
    Neon: "#ff2d95,#19d3ff,#7a3cff",
    Aurora: "#12d98a,#1aa3ff,#9b5cff",
    Ocean: "#0b7bff,#19e0d2",
    Gold: "#ffb31a,#fff1c9",
    Rose: "#ff5c8a,#ffb199,#a45cff",
    Mono: "#ffffff",
};

const shapes = { "16:9": [1920, 1080], "9:16": [1080, 1920], "1:1": [1080, 1080], "4:5": [1080, 1350], "21:9": [2520, 1080] } as const;

const leftAndRight = { label: "Left and right", span: [0, 1] } as const;
const upAndDown = { label: "Up and down", span: [0, 1] } as const;

/** Puts a file that the user has brought where it most likely belongs. */
export function placeFile(editor: SceneEditor, kind: FileKind, path: string): void {
    if (kind === "picture") setLogo(editor, path);
    else if (kind === "font") setFont(editor, path);
    else if (kind === "song") editor.set("audio", path);
    else editor.set(`${titleLayer(editor.outline) ?? editor.addLayer("text")}.text_file`, path);
}

/** The few choices that make a look the user's own. */
export class DesignPanel {
    readonly #work: Work;
    readonly #updates: ((outline: Outline) => void)[] = [];

    constructor(host: HTMLElement, work: Work) {
        this.#work = work;
        const classicNote = make("p", { className: "notice" }, "A classic is the original, bit for bit, so it takes no palette, words or logo.");
        const additions = make("fieldset", {}, this.#palette(), this.#words(), this.#logo());
        this.#updates.push(() => {
            additions.disabled = this.#isClassic;
            classicNote.hidden = !additions.disabled;
        });
        host.append(classicNote, additions, this.#song(), this.#shape(), this.#length());
    }

    show(): void {
        for (const update of this.#updates) update(this.#work.scene.outline);
    }

    /** It has the screen to itself, so no layer can join it. */
    get #isClassic(): boolean {
        const { outline, addableEffects } = this.#work.scene;
        return outline.layers.length === 1 && addableEffects.length === 0;
    }

    #edit(change: (editor: SceneEditor) => void, gesture?: string): void {
        orTell(() => {
            this.#work.edit(change, gesture);
        });
    }

    #section(title: string, ...children: Node[]): HTMLElement {
        return make("section", { ariaLabel: title }, make("h2", {}, title), ...children);
    }

    /** Sliders for the layer that `layerOf` finds, if it finds one. */
    #layerControls(layerOf: (outline: Outline) => number | undefined, sliders: Record<string, Omit<ControlSpec, "key">>): HTMLElement {
        const controls = new Controls(this.#work, false);
        this.#updates.push((outline) => {
            const layer = layerOf(outline);
            // A value that moves is left to the layer's own controls.
            const specs = Object.entries(sliders).map(([name, spec]) => ({ key: `${layer ?? 0}.${name}`, ...spec }));
            controls.show(specs.filter(({ key }) => outline.parameter(key)?.moves === false));
        });
        return controls.element;
    }

    #fileChooser(kind: FileKind, invitation: string, keyOf: (outline: Outline) => string, remove: (editor: SceneEditor, key: string) => void): HTMLElement {
        const chooseFile = () => {
            orTell(async () => {
                const path = await askForFile(this.#work, kind);
                if (path !== undefined) this.#edit((editor) => { placeFile(editor, kind, path); });
            });
        };
        const reset = () => {
            this.#edit((editor) => { remove(editor, keyOf(editor.outline)); });
        };
        const editor = fileEditor({ chooseFile, reset }, invitation);
        this.#updates.push((outline) => {
            editor.show(outline.value(keyOf(outline)));
        });
        return make("div", { className: "inputs", id: `choose-${kind}` }, ...editor.inputs);
    }

    #palette(): HTMLElement {
        const set = (colors: string, gesture?: string) => {
            this.#edit((editor) => {
                if (colors === "") editor.reset("palette");
                else editor.set("palette", colors);
            }, gesture);
        };
        const swatches = Object.entries({ Original: "", ...palettes }).map(([name, colors]) => {
            const swatch = make("button", { className: "swatch", ariaLabel: name, title: name, value: colors, onclick: () => { set(colors); } });
            if (colors !== "") swatch.style.background = `linear-gradient(135deg, ${colors.includes(",") ? colors : `${colors}, #555`})`;
            return swatch;
        });
        const own = colorsEditor({ least: 0, most: 5 }, (colors) => { set(colors, "palette"); });
        const typed = make("input", { type: "text", id: "palette-codes", placeholder: "or paste colours", ariaLabel: "Colours, such as #e10600, gold", spellcheck: false });
        typed.addEventListener("change", () => {
            if (typed.value.trim() !== "") set(typed.value);
            typed.value = "";
        });
        this.#updates.push((outline) => {
            for (const swatch of swatches) swatch.ariaPressed = String(swatch.value === outline.value("palette"));
            own.show(outline.value("palette"));
        });
        return this.#section("Palette", make("div", { className: "swatches" }, ...swatches), make("div", { className: "inputs own-colors" }, ...own.inputs, typed));
    }

    #words(): HTMLElement {
        const words = proseEditor((text) => {
            this.#edit((editor) => { setWords(editor, text); }, "words");
        });
        Object.assign(words.inputs[0] ?? {}, { id: "words", ariaLabel: "Words", placeholder: "Type a title" });
        const hint = make("p", {}, "{time} shows the clock.");
        const font = this.#fileChooser("font", "Use your own font…", (outline) => `${fontLayer(outline) ?? 0}.font_file`, (editor) => { setFont(editor, ""); });
        const story = this.#fileChooser("text", "Use a text file…", (outline) => `${titleLayer(outline) ?? 0}.text_file`, (editor, key) => { editor.reset(key); });
        const channel = proseEditor((text) => {
            this.#edit((editor) => { setChannel(editor, text); }, "channel");
        });
        Object.assign(channel.inputs[0] ?? {}, { id: "channel", rows: 1, ariaLabel: "Your channel's name", placeholder: "Your channel's name" });
        this.#updates.push((outline) => {
            const layer = titleLayer(outline);
            words.show(outline.value(`${layer ?? 0}.text`));
            const channelNumber = channelLayer(outline);
            channel.show(outline.value(`${channelNumber ?? 0}.text`));
            for (const input of channel.inputs) input.hidden = channelNumber === undefined;
            const hasTextFile = outline.value(`${layer ?? 0}.text_file`) !== "";
            for (const input of words.inputs) input.hidden = hasTextFile || (layer === undefined && channelNumber !== undefined);
            story.hidden = !hasTextFile && !isCrawl(outline);
            font.hidden = fontLayer(outline) === undefined;
            hint.hidden = !(Number(outline.value(`${layer ?? 0}.countdown`)) > 0);
        });
        return this.#section("Words", ...words.inputs, story, hint, ...channel.inputs, font, this.#layerControls(titleLayer, { font_size: { label: "Size", span: [20, 360] }, center_y: upAndDown }));
    }

    #logo(): HTMLElement {
        const shownLogo = (outline: Outline) => {
            const layer = logoLayer(outline);
            return outline.value(`${layer ?? 0}.file`) === "" ? undefined : layer;
        };
        const chooser = this.#fileChooser("picture", "Add a logo…", (outline) => `${logoLayer(outline) ?? 0}.file`, removeLogo);
        return this.#section("Logo", chooser, this.#layerControls(shownLogo, { scale: { label: "Size", span: [0.02, 1] }, center_x: leftAndRight, center_y: upAndDown }));
    }

    #song(): HTMLElement {
        const hint = make("p");
        this.#updates.push((outline) => {
            hint.hidden = outline.value("audio") === "";
            hint.textContent = this.#work.scene.followsSound ? "This look moves with the song." : "Videos will have this song. For a look that moves with it, choose Visualizer or Pulse.";
        });
        return this.#section("Song", this.#fileChooser("song", "Add a song…", () => "audio", (editor, key) => { editor.reset(key); }), hint);
    }

    #shape(): HTMLElement {
        const buttons = Object.entries(shapes).map(([name, [width, height]]) => {
            const frame = make("i");
            const unit = 17 / Math.sqrt(width * height);
            Object.assign(frame.style, { width: `${width * unit}px`, height: `${height * unit}px` });
            const button = make("button", { onclick: () => { this.#edit((editor) => { editor.set("size", `${width}x${height}`); }); } }, frame, name);
            this.#updates.push(({ size }) => (button.ariaPressed = String(size[0] * height === size[1] * width)));
            return button;
        });
        const transparent = make("input", { type: "checkbox", id: "transparent", onchange: () => (this.#work.transparent = transparent.checked) });
        this.#updates.push(() => (transparent.checked = this.#work.transparent));
        return this.#section("Shape", make("div", { className: "choices shapes" }, ...buttons), make("label", { className: "switch" }, transparent, "Transparent background"));
    }

    #length(): HTMLElement {
        const set = (seconds: string) => {
            if (/^[0.]*$/.test(seconds.trim())) toast("A length must be more than 0.", "error");
            else this.#edit((editor) => { editor.set(editor.outline.lengthKey, seconds); });
            this.show();
        };
        const box = make("input", { type: "text", id: "length", className: "number", ariaLabel: "Length in seconds", onchange: () => { set(box.value); } });
        const buttons = [0, 1, 2, 3].map(() => {
            const button = make("button", { onclick: () => { set(button.value); } });
            return button;
        });
        const inputs = make("div", { className: "inputs" }, make("div", { className: "choices" }, ...buttons), box, make("small", {}, "s"));
        const hint = make("p");
        this.#updates.push((outline) => {
            const { lengthKey, playsOnce } = outline;
            const bpm = Number(outline.value("bpm"));
            const seconds = !playsOnce && bpm > 0 ? (60 * Number(outline.value("beats"))) / bpm : Number(outline.value(lengthKey));
            const isCountdown = lengthKey.endsWith("countdown");
            const usual = isCountdown ? [60, 180, 300, 600] : playsOnce && seconds < 5 ? [1, 1.5, 2, 3] : [5, 10, 30, 60];
            buttons.forEach((button, i) => {
                const value = usual[i] ?? 0;
                Object.assign(button, { value, textContent: value < 60 ? `${value} s` : `${value / 60} min`, ariaPressed: String(value === seconds) });
            });
            box.value = String(Number(seconds.toFixed(2)));
            const isSong = !playsOnce && this.#work.scene.followsSound && outline.value("audio") !== "";
            const isStory = !playsOnce && seconds === 0 && isCrawl(outline);
            inputs.hidden = isSong || isStory || this.#isClassic;
            if (this.#isClassic) hint.textContent = "A classic keeps the time of its original.";
            else if (isStory) hint.textContent = "It plays once, until its text has gone.";
            else if (isSong) hint.textContent = "It is as long as the song.";
            else if (playsOnce) hint.textContent = isCountdown ? "The clock counts down from this." : "It plays once.";
            else if (seconds === 0) hint.textContent = "It never repeats.";
            else hint.textContent = outline.value("audio") === "" ? "It loops without a seam." : "The picture repeats until the song ends.";
        });
        return this.#section("Length", inputs, hint);
    }
}
