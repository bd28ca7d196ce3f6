// What a user adds to a look: a palette, words, a name, a font, a logo, a song and a shape. It goes with them to the next look.
import type { Engine } from "../../src/index.js";
import type { Outline } from "./outline.js";
import { requestForPreset, type SceneRequest } from "./request.js";
import { SceneEditor } from "./scene-editor.js";
import { type Preset, presetsOf } from "./tables.js";

/** Each is a value as `--set` takes it. */
export type Branding = Partial<Record<"palette" | "size" | "audio" | "words" | "channel" | "font" | "logo", string>>;

const longestTitle = 150;
const sceneKeys = ["palette", "size", "audio"] as const;

function layerOf(outline: Outline, effect: string, name: string): number | undefined {
    const layers = outline.layers.filter((layer) => layer.effect === effect && layer.name !== "channel");
    return (layers.find((layer) => layer.name === name) ?? layers.at(-1))?.number;
}

/** The layer that `--set text=` would change, or else the title on top. */
export function titleLayer(outline: Outline): number | undefined {
    return layerOf(outline, "text", "main");
}

/** The line for a channel's name, which the looks of a streamer's set have. */
export function channelLayer(outline: Outline): number | undefined {
    return outline.layers.find(({ effect, name }) => effect === "text" && name === "channel")?.number;
}

/** The layer whose font stands for that of all the words. */
export function fontLayer(outline: Outline): number | undefined {
    return titleLayer(outline) ?? channelLayer(outline);
}

/** Whether the title is paragraphs that roll upward. */
export function isCrawl(outline: Outline): boolean {
    return Number(outline.value(`${titleLayer(outline) ?? 0}.rise`)) > 0;
}

export function logoLayer(outline: Outline): number | undefined {
    return layerOf(outline, "image", "logo");
}

/** A logo and a title that are both in the middle would cover each other. */
function moveApart(editor: SceneEditor, title: number | undefined, logo: number | undefined): void {
    const { outline } = editor;
    const isInMiddle = (layer: number | undefined) => {
        const place = layer === undefined ? undefined : outline.parameter(`${layer}.center_y`);
        return place !== undefined && !place.moves && Math.abs(Number(place.value) - 0.5) < 0.15;
    };
    if (title === undefined || logo === undefined || outline.layers[logo - 1]?.isHidden) return;
    if (!isInMiddle(title) || !isInMiddle(logo)) return;
    editor.set(`${logo}.center_y`, "0.33");
    editor.set(`${title}.center_y`, "0.64");
}

/** Adds a title if the scene has none. */
export function setWords(editor: SceneEditor, words: string): void {
    const existing = titleLayer(editor.outline);
    const layer = existing ?? editor.addLayer("text");
    editor.set(`${layer}.text`, words);
    if (existing === undefined) moveApart(editor, layer, logoLayer(editor.outline));
}

export function setChannel(editor: SceneEditor, name: string): void {
    editor.set(`${channelLayer(editor.outline) ?? 0}.text`, name);
}

/** For all the words. "" gives them the usual font. */
export function setFont(editor: SceneEditor, path: string): void {
    if (fontLayer(editor.outline) === undefined) editor.addLayer("text");
    for (const { number } of editor.outline.layers.filter(({ effect }) => effect === "text")) {
        // Beside a file, `font` would name a style of that file.
        editor.reset(`${number}.font`);
        if (path === "") editor.reset(`${number}.font_file`);
        else editor.set(`${number}.font_file`, path);
    }
}

/** The layer stays, with its place and its motion, for the next logo. */
export function removeLogo(editor: SceneEditor): void {
    const layer = logoLayer(editor.outline) ?? 0;
    editor.set(`${layer}.hidden`, "true");
    editor.set(`${layer}.file`, "");
}

export function setLogo(editor: SceneEditor, path: string): void {
    const existing = logoLayer(editor.outline);
    const layer = existing ?? editor.addLayer("image");
    editor.set(`${layer}.file`, path);
    if (editor.outline.layers[layer - 1]?.isHidden) editor.set(`${layer}.hidden`, "false");
    if (existing !== undefined) return;
    if (!editor.outline.layers.some(({ name }) => name === "logo")) editor.set(`${layer}.name`, "logo");
    editor.set(`${layer}.scale`, "0.3");
    moveApart(editor, titleLayer(editor.outline), layer);
}

function brandingOf(outline: Outline): Required<Branding> {
    const of = (layer: number | undefined, name: string) => (layer === undefined ? "" : outline.value(`${layer}.${name}`));
    const title = titleLayer(outline);
    return {
        palette: outline.value("palette"),
        size: outline.value("size"),
        audio: outline.value("audio"),
        words: of(title, "text"),
        channel: of(channelLayer(outline), "text"),
        font: of(fontLayer(outline), "font_file"),
        logo: of(logoLayer(outline), "file"),
    };
}

/** The preset that a scene was made from, whose description is still its first line. */
export function lookOf(toml: string, presets: Preset[]): Preset | undefined {
    const [first = ""] = toml.split("\n", 1);
    return presets.find(({ description }) => first.slice(1).trim() === description);
}

/** What the scene has that its look does not. */
export function ownBranding(engine: Engine, toml: string, outline: Outline): Branding {
    const look = lookOf(toml, presetsOf(engine));
    const plain = look ? requestForPreset(look.name) : { base: { toml: "version = 1" }, overrides: [] };
    const usual = SceneEditor.with(engine, plain, (editor) => brandingOf(editor.outline));
    const entries = Object.entries(brandingOf(outline)) as [keyof Branding, string][];
    return Object.fromEntries(entries.filter(([name, value]) => value !== "" && value !== usual[name]));
}

function hasPlaceFor({ outline, addableEffects }: SceneEditor, part: keyof Branding, value: string): boolean {
    const [title, channel] = [titleLayer(outline), channelLayer(outline)];
    if (part === "channel") return channel !== undefined;
    if (part === "font") return fontLayer(outline) !== undefined;
    if (part === "logo") return addableEffects.includes("image");
    // An overlay or a stinger is no place for a title, and other words would take a countdown's clock away.
    if (title === undefined && channel !== undefined) return false;
    // A story and a title do not take each other's place.
    if (isCrawl(outline) !== value.length > longestTitle) return false;
    return addableEffects.includes("text") && Number(outline.value(`${title ?? 0}.countdown`)) > 0 === value.includes("{time}");
}

/** Whether a look is made to lie over other video. */
export function needsAlpha(look: Preset | undefined): boolean {
    return look?.description.endsWith("with --alpha.") ?? false;
}

/** A preset with the user's branding. `unplaced` is what it has no room for, as a classic has none for a title. */
export function brandedLook(engine: Engine, preset: string, branding: Branding): { request: SceneRequest; unplaced: Branding } {
    return SceneEditor.with(engine, requestForPreset(preset), (editor) => {
        for (const key of sceneKeys) if (branding[key] !== undefined) editor.set(key, branding[key]);
        const unplaced: Branding = {};
        for (const [name, place] of [["words", setWords], ["channel", setChannel], ["font", setFont], ["logo", setLogo]] as const) {
            const value = branding[name];
            if (value === undefined) continue;
            if (hasPlaceFor(editor, name, value)) place(editor, value);
            else unplaced[name] = value;
        }
        return { request: editor.request, unplaced };
    });
}
