// A link carries everything in its fragment, which no server sees.
import { asStarwheelError } from "../../src/error.js";
import { type Engine, StarwheelError } from "../../src/index.js";
import { parseOverride } from "../../src/overrides.js";
import { bytesOf, fromBase64, toBase64Url } from "../base64.js";
import { presetOf, requestForPreset, requestForToml, type SceneRequest } from "./request.js";
import { SceneEditor } from "./scene-editor.js";
import type { Files, WorkState } from "./work.js";

/** Browsers refuse an address of more than about 2 million characters. */
export const mostLinkFileBytes = 1e6;

export const firstPreset = "warp";

/** A link may give a layer's number in place of its name. It counts these layers, round which the presets have gained others. */
const numberedLayers = new Map<string | undefined, string[]>([
    ["cracktro", ["stars", "title", "main"]],
    ["deep-space", ["clouds", "main"]],
    ["parallax-tiles", ["far", "mid", "near"]],
    ["starting-soon", ["clouds", "stars", "main"]],
    ...["cruise", "fizz", "hyperjump", "parallax", "pulse", "rays", "retro", "rings", "spiral", "tunnel", "vortex", "warp"].map(
        (preset): [string, string[]] => [preset, ["main"]],
    ),
]);

/** Without the files. */
export function fragmentOf({ base, overrides }: SceneRequest, transparent: boolean): string {
    const fields = new URLSearchParams(
        "preset" in base ? { scene: base.preset } : { toml: toBase64Url(new TextEncoder().encode(base.toml)) },
    );
    for (const [key, value] of overrides) fields.append("set", `${key}=${value}`);
    if (transparent) fields.set("transparent", "1");
    return `#${fields.toString()}`;
}

export async function addressOf({ request, transparent, files }: WorkState, isBare: boolean): Promise<string> {
    const fields = new URLSearchParams(fragmentOf(request, transparent).slice(1));
    if (isBare) fields.set("bare", "1");
    for (const [name, file] of files) fields.append("file", `${toBase64Url(await bytesOf(file))}:${name}`);
    return new URL(`#${fields.toString()}`, location.href).href;
}

function decodeOrRefuse<T>(subject: string, decode: () => T): T {
    try {
        return decode();
    } catch {
        throw new StarwheelError("bad-input", `${subject} in this link is cut short or damaged`);
    }
}

/** Whoever made a link or a file may not be whoever opens it, and only the viewer may allow flashing. */
export function refuseFlashing(editor: SceneEditor, remarks: string[]): SceneRequest {
    if (!editor.scene.allowsFlashing) return editor.request;
    editor.set("allow_flashing", "false");
    remarks.push("This scene allowed flashing, which has been turned off.");
    // As a text it keeps no trace of the permission, so nor will a link or a snippet made from it.
    return requestForToml(editor.toml);
}

export interface OpenedLink {
    state: WorkState;
    /** What was left out, and why. */
    faults: string[];
    /** Otherwise the state has the first preset in its place. */
    hasScene: boolean;
}

/** Keeps all that it can of a link with mistakes. */
export function readLink(fragment: string, engine: Engine): OpenedLink {
    const fields = new URLSearchParams(fragment.slice(1));
    const faults: string[] = [];
    const orSkip = <T>(read: () => T): T | undefined => {
        try {
            return read();
        } catch (thrown) {
            faults.push(asStarwheelError(thrown).message);
            return undefined;
        }
    };
    const files: Files = new Map(
        fields.getAll("file").flatMap((field) => {
            const [, code = "", name = ""] = /^([^:]*):(.*)$/s.exec(field) ?? [];
            const bytes = orSkip(() => decodeOrRefuse("a file", () => fromBase64(code)));
            return bytes && name !== "" ? [[name, new Blob([bytes])]] : [];
        }),
    );
    const code = fields.get("toml");
    const decoder = new TextDecoder("utf-8", { fatal: true });
    const toml = code === null ? undefined : orSkip(() => decodeOrRefuse("the scene", () => decoder.decode(fromBase64(code))));
    const base = toml === undefined ? requestForPreset(fields.get("scene") ?? firstPreset) : requestForToml(toml);
    const request = orSkip(() =>
        SceneEditor.with(engine, base, (editor) => {
            for (const pair of fields.getAll("set")) {
                orSkip(() => {
                    const [key, value] = parseOverride(pair);
                    const names = numberedLayers.get(presetOf(base));
                    editor.set(key.replace(/^\d+(?=\.)/, (number) => names?.[Number(number) - 1] ?? number), value);
                });
            }
            return refuseFlashing(editor, faults);
        }),
    );
    const hasScene = request !== undefined && (code === null || toml !== undefined);
    const state = {
        request: request ?? requestForPreset(firstPreset),
        transparent: fields.get("transparent") === "1",
        files,
        ...(!request && toml !== undefined && { draft: toml, isDraftForeign: true }),
    };
    return { state, faults, hasScene };
}
