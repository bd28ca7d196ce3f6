// Packs the studio into one HTML file.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";

import { bundle } from "./bundle.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

export function writeStudio(wasmFile, page) {
    const wasm = readFileSync(wasmFile, "base64");
    const script = bundle("studio/main.ts", { WASM_IN_BASE64: JSON.stringify(wasm) });
    const style = read("studio/style.css");
    const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
    const parts = { script, style, "script-hash": hash(script), "style-hash": hash(style) };
    writeFileSync(page, read("studio/index.html").replace(/{{([a-z-]+)}}/g, (_, name) => parts[name]));
}
