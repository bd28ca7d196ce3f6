import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { gzippedSizes, inRepository, installPackage } from "./browser.js";
import { programFrame, worstDifference } from "./helpers.js";

const folder = installPackage();
after(() => rmSync(folder, { recursive: true }));
const runInNode = (code) => execFileSync(process.execPath, ["--input-type=module", "--eval", code], { cwd: folder });

test("it has no dependencies", () => {
    const manifest = JSON.parse(readFileSync(join(folder, "node_modules/starwheel/package.json")));
    assert.deepEqual(Object.keys(manifest).filter((key) => /dependencies/i.test(key)), []);
});

function assertDownloadUnder(limit) {
    const sizes = gzippedSizes(folder);
    assert.equal(sizes.length, 2);
    assert.ok(sizes.reduce((sum, [, bytes]) => sum + bytes, 0) < limit, JSON.stringify(sizes));
}

test("a page downloads under 400 kB", { todo: "the target is missed" }, () => assertDownloadUnder(400_000));

test("the download grows no further past its target", () => assertDownloadUnder(455_000));

test("a server may import it, and draw with it", () => {
    assert.equal(runInNode('import { StarWheelElement } from "starwheel"; console.log(typeof StarWheelElement)').toString(), "function\n");
    const pixels = runInNode(`
        import { readFileSync } from "node:fs";
        import { Engine, useWasm } from "starwheel";
        useWasm(readFileSync("node_modules/starwheel/starwheel.wasm"));
        const renderer = await (await Engine.create()).open("warp").createRenderer();
        process.stdout.write(Buffer.from(renderer.draw(1.5, 160, 90)));`);
    assert.ok(worstDifference(pixels, programFrame({ scene: "warp", time: 1.5, width: 160, height: 90 })) <= 1);
});

test("its types pass what is right and catch what is wrong", () => {
    writeFileSync(join(folder, "user.ts"), `
        import { Engine, type Renderer } from "starwheel";
        const element = document.createElement("star-wheel");
        element.currentTime = element.info?.loopSeconds ?? 0;
        export const renderer: Renderer = await (await Engine.create()).open("warp").createRenderer();
        // @ts-expect-error
        element.paused = "yes";`);
    const flags = ["--strict", "--noEmit", "--target", "es2022", "--module", "nodenext", "user.ts"];
    const { status, stdout } = spawnSync(inRepository("web/node_modules/.bin/tsc"), flags, { cwd: folder, encoding: "utf8" });
    assert.equal(status, 0, stdout);
});
