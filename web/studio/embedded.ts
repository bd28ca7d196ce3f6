// A page that is opened as a file can fetch nothing, so it carries what it needs in elements of its own.
import { fromBase64 } from "./base64.js";

export function embeddedText(id: string): string {
    return document.getElementById(id)?.textContent ?? "";
}

export function embeddedWasm(): Uint8Array<ArrayBuffer> {
    return fromBase64(embeddedText("wasm"));
}
