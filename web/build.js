// node build.js WASM_FOLDER OUT: writes the package, its tarball and the studio into OUT.
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { writeStudio } from "./build-studio.js";
import { bundle } from "./bundle.js";
import { checkStructs } from "./check-structs.js";

const [wasmFolder, out] = process.argv.slice(2).map((path) => resolve(path));
const wasmFile = join(wasmFolder, "starwheel.wasm");
// It has the whole C API, and so the analysis of sound, which most pages need not download.
const wholeWasmFile = join(wasmFolder, "starwheel-studio.wasm");
const folder = join(out, "package");
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const read = (path) => readFileSync(here(path), "utf8");

// Development servers, such as Vite's up to version 7, move the script away from its modules. This entry holds them.
function writeDevelopmentEntry() {
    const [usual, forSound] = [wasmFile, wholeWasmFile].map((file) => `"data:application/wasm;base64,${readFileSync(file, "base64")}"`);
    const lines = ['import { useWasm } from "../starwheel.js";', 'export * from "../starwheel.js";', `useWasm(${usual}, ${forSound});`];
    mkdirSync(join(folder, "development"));
    writeFileSync(join(folder, "development/starwheel.js"), lines.join("\n"));
}

function writeTypes() {
    const flags = ["-p", here("package/tsconfig.json"), "--outDir", join(folder, "types")];
    execFileSync(here("node_modules/.bin/tsc"), flags, { stdio: "inherit" });
    copyFileSync(here("src/jsx.d.ts"), join(folder, "types/jsx.d.ts"));
    appendFileSync(join(folder, "types/index.d.ts"), 'import "./jsx.js";\n');
}

function writePackage() {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(join(folder, "sound"), { recursive: true });
    const [, version] = /project\(starwheel VERSION (\S+)/.exec(read("../CMakeLists.txt"));
    const { name, ...manifest } = JSON.parse(read("package/manifest.json"));
    writeFileSync(join(folder, "package.json"), JSON.stringify({ name, version, ...manifest }, null, 2));
    writeFileSync(join(folder, "starwheel.js"), bundle("src/index.ts"));
    copyFileSync(wasmFile, join(folder, "starwheel.wasm"));
    copyFileSync(wholeWasmFile, join(folder, "sound/starwheel.wasm"));
    copyFileSync(here("package/README.md"), join(folder, "README.md"));
    copyFileSync(here("../LICENSE"), join(folder, "LICENSE"));
    writeDevelopmentEntry();
    writeTypes();
    execFileSync("npm", ["pack", "--silent", "--pack-destination", out], { cwd: folder });
    renameSync(join(out, `${name}-${version}.tgz`), join(out, `${name}.tgz`));
}

await checkStructs(bundle("src/structs.ts"), here("../include"));
writePackage();
writeStudio(wholeWasmFile, join(out, "playground.html"));
