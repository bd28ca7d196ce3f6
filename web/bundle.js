import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

function build(entry, define, options) {
    const usual = { bundle: true, minify: true, format: "esm", target: "es2022", write: false };
    return buildSync({ ...usual, entryPoints: [here(entry)], define, ...options }).outputFiles[0].text;
}

/** Each preset's line that sets its background. */
function presetBackgrounds() {
    const lineIn = (file) => /^background *=.*/m.exec(readFileSync(here(`../presets/${file}`), "utf8"))?.[0].replace(/ +# .*/, "");
    const files = readdirSync(here("../presets")).filter((file) => file.endsWith(".toml"));
    return Object.fromEntries(files.map((file) => [basename(file, ".toml"), lineIn(file)]));
}

// The constants that src/ declares.
const constants = {
    WORKER_SOURCE: JSON.stringify(build("src/worker.ts", {}, { format: "iife" })),
    PRESET_BACKGROUNDS: JSON.stringify(presetBackgrounds()),
};

/** An entry of web/ with all that it imports, as minified text. `options` are esbuild's. */
export function bundle(entry, define = {}, options = {}) {
    return build(entry, { ...constants, ...define }, options);
}
