// node build.js WASM_FOLDER OUT: writes the package, its tarball and the playground into OUT.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

import { checkStructs } from "./check-structs.js";

const [wasmFolder, out] = process.argv.slice(2).map((path) => resolve(path));
const wasmFile = join(wasmFolder, "starwheel.wasm");
const folder = join(out, "package");
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const read = (path) => readFileSync(here(path), "utf8");

function bundle(entry, define = {}) {
    const options = { bundle: true, minify: true, format: "esm", target: "es2022", write: false };
    return buildSync({ ...options, entryPoints: [here(entry)], define }).outputFiles[0].text;
}

function writePackage() {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const [, version] = /project\(starwheel VERSION (\S+)/.exec(read("../CMakeLists.txt"));
    const { name, ...manifest } = JSON.parse(read("package/manifest.json"));
    writeFileSync(join(folder, "package.json"), JSON.stringify({ name, version, ...manifest }, null, 2));
    writeFileSync(join(folder, "starwheel.js"), bundle("src/index.ts"));
    copyFileSync(wasmFile, join(folder, "starwheel.wasm"));
    copyFileSync(here("package/README.md"), join(folder, "README.md"));
    copyFileSync(here("../LICENSE"), join(folder, "LICENSE"));
    const types = ["-p", here("package/tsconfig.json"), "--outDir", join(folder, "types")];
    execFileSync(here("node_modules/.bin/tsc"), types, { stdio: "inherit" });
    execFileSync("npm", ["pack", "--silent", "--pack-destination", out], { cwd: folder });
    renameSync(join(out, `${name}-${version}.tgz`), join(out, `${name}.tgz`));
}

function writePlayground() {
    const wasm = readFileSync(wasmFile, "base64");
    const script = bundle("playground/main.ts", { WASM_IN_BASE64: JSON.stringify(wasm) });
    const style = read("playground/style.css");
    const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
    const parts = { script, style, "script-hash": hash(script), "style-hash": hash(style) };
    const page = read("playground/index.html").replace(/{{([a-z-]+)}}/g, (_, name) => parts[name]);
    writeFileSync(join(out, "playground.html"), page);
}

await checkStructs(bundle("src/structs.ts"), here("../include"));
writePackage();
writePlayground();
