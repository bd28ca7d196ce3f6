import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

/** An entry of web/ with all that it imports, as minified text. `options` are esbuild's. */
export function bundle(entry, define = {}, options = {}) {
    const usual = { bundle: true, minify: true, format: "esm", target: "es2022", write: false };
    const entryPoints = [fileURLToPath(new URL(entry, import.meta.url))];
    return buildSync({ ...usual, entryPoints, define, ...options }).outputFiles[0].text;
}
