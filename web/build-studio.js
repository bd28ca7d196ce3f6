// Packs the studio into one HTML file.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

import { bundle } from "./bundle.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

// Other people's work that the file holds.
const packages = ["mediabunny", "@codemirror/view", "@lezer/highlight", "fflate", "crc-32", "idb-keyval", "fast-png", "image-meta", "@fontsource-variable/inter"];

/** Each licence asks to travel with its work. */
function licences() {
    const notices = packages.map((name) => {
        const { version } = JSON.parse(read(`node_modules/${name}/package.json`));
        const file = readdirSync(new URL(`node_modules/${name}`, import.meta.url)).find((own) => /^LICEN[CS]E/.test(own));
        return `${name} ${version}, whose source is the npm package of that name:\n\n${read(`node_modules/${name}/${file}`)}`;
    });
    return [`Starwheel:\n\n${read("../LICENSE")}`, ...notices].join("\n\n").replaceAll("--", "- -");
}

/** Within a script, the start of an HTML comment changes where the parser thinks that the script ends. */
function inlineScript(entry, format) {
    return bundle(entry, { "import.meta.url": '""' }, { format }).replaceAll("<!--", "\\x3c!--");
}

export function writeStudio(wasmFile, page) {
    const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
    const fontNotice = "/* Inter: Copyright 2020 The Inter Project Authors, under the SIL Open Font License 1.1. */";
    const parts = {
        "first-paint": inlineScript("studio/first-paint.ts", "iife"),
        script: inlineScript("studio/main.ts", "esm"),
        worker: inlineScript("studio/worker/main.ts", "iife"),
        player: inlineScript("studio/player/main.ts", "esm"),
        wasm: readFileSync(wasmFile, "base64"),
        font: fontNotice + bundle("studio/style/font.css", {}, { loader: { ".woff2": "dataurl" } }),
        style: bundle("studio/style/index.css"),
        licences: licences(),
    };
    parts["script-hashes"] = [parts["first-paint"], parts.script].map(hash).join(" ");
    writeFileSync(page, read("studio/index.html").replace(/{{([a-z-]+)}}/g, (_, name) => parts[name]));
}
