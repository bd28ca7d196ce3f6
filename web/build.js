// node build.js WASM_FOLDER OUT: writes the package, its tarball and the studio into OUT.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { writeStudio } from "./build-studio.js";
import { bundle } from "./bundle.js";
import { checkStructs } from "./check-structs.js";

const [wasmFolder, out] = process.argv.slice(2).map((path) => resolve(path));
const wasmFile = join(wasmFolder, "starwheel.wasm");
const folder = join(out, "package");
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const read = (path) => readFileSync(here(path), "utf8");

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

await checkStructs(bundle("src/structs.ts"), here("../include"));
writePackage();
writeStudio(join(wasmFolder, "starwheel-studio.wasm"), join(out, "playground.html"));
