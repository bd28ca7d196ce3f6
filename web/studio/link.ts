import { StarwheelError } from "../src/index.js";
import { parseOverride } from "../src/overrides.js";
import type { SceneRequest } from "./request.js";

// All of it is in the fragment, which no server sees.

export interface Link {
    request: SceneRequest;
    transparent: boolean;
    /** The scene alone fills the window, as a browser source wants. */
    isBare: boolean;
}

function toBase64Url(text: string): string {
    const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
    return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(code: string): Uint8Array<ArrayBuffer> {
    return Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
}

function tomlFrom(code: string): string {
    try {
        return new TextDecoder("utf-8", { fatal: true }).decode(fromBase64(code));
    } catch {
        throw new StarwheelError("bad-input", "the scene in this link is cut short or damaged");
    }
}

export function addressOf({ request: { base, overrides }, transparent, isBare }: Link): string {
    const fields = new URLSearchParams("preset" in base ? { scene: base.preset } : { toml: toBase64Url(base.toml) });
    for (const [key, value] of overrides) fields.append("set", `${key}=${value}`);
    if (transparent) fields.set("transparent", "1");
    if (isBare) fields.set("bare", "1");
    return new URL(`#${fields.toString()}`, location.href).href;
}

export function readLink(fragment: string, defaultPreset: string): Link {
    const fields = new URLSearchParams(fragment.slice(1));
    const code = fields.get("toml");
    const base = code === null ? { preset: fields.get("scene") ?? defaultPreset } : { toml: tomlFrom(code) };
    const overrides = fields.getAll("set").map(parseOverride);
    return { request: { base, overrides }, transparent: fields.get("transparent") === "1", isBare: fields.get("bare") === "1" };
}
