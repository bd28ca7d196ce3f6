/* global mount, wheel */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { pageHelpers, runProgram, siteForTests } from "./helpers.js";

const site = siteForTests();
const layer = (keys) => `[[layer]]\n${keys}\n`;
const stars = (keys) => layer(`effect = "starfield"\n${keys}`);
const picture = (file) => layer(`effect = "image"\nfile = "${file}"`);

function writeFiles() {
    site.write("huge.toml", Buffer.alloc(50e6, "#"));
    site.write("huge.png", Buffer.alloc(70e6));
    runProgram(["render", "rays", "--size", "8193x8", "--time", "0", "-o", "wide.png"], site.folder);
    // Only its header is read.
    const vast = readFileSync(join(site.folder, "wide.png"));
    vast.writeUInt32BE(1e6, 20);
    site.write("vast.png", vast);
}

const cases = [
    ["stars", { set: "count=2000000000" }, /count takes/],
    ["layers", { toml: stars("").repeat(10_000) }, /at most \d+ layers/],
    ["keyframes", { toml: stars(`speed = [${"{at = 1, value = 1},\n".repeat(20_000)}]`) }, /keyframes, not 20000/],
    ["nesting", { toml: `loop = ${"[".repeat(500_000)}` }, /nest/],
    ["dotted keys", { toml: `${"a.".repeat(200_000)}a = 1` }, /dots/],
    ["a scene's text", { toml: "#".repeat(2e6) }, /at most 524288 bytes/],
    ["a scene's file", { scene: "huge.toml" }, /limit of 524288 bytes/],
    ["a picture's sides", { toml: picture("vast.png") }, /8193x1000000, and a picture has at most 8192/],
    ["a picture's file", { toml: picture("huge.png") }, /over the limit/],
    ["text", { scene: "starting-soon", set: `text=${"a ".repeat(50_000)}${"\n".repeat(50_000)}a` }, /at most 2000 characters/],
    ["the work in a frame", { toml: stars("count = 10000000\nshape = 'glow'\nstar_size = 100\ntrail = 2").repeat(32) }, /a frame would/],
    ["the canvas", { set: "canvas=100000x100000" }, /16384/],
];

test("input past a limit is refused within a second", async (context) => {
    writeFiles();
    const page = await site.open("", { setUp: pageHelpers });
    // The time on the clock depends on what else the machine is doing, so the page's own is judged.
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    const busyMs = async () => 1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ProcessTime").value;
    for (const [name, attributes, pattern] of cases) {
        const before = await busyMs();
        const { message, ms } = await page.evaluate(async (own) => {
            const start = performance.now();
            const event = await mount(own);
            wheel.remove();
            return { ...event, ms: performance.now() - start };
        }, attributes);
        const busy = (await busyMs()) - before;
        context.diagnostic(`${name}: ${Math.round(ms)} ms, ${Math.round(busy)} ms of CPU`);
        assert.match(message, pattern, name);
        assert.ok(busy < 1000, `${name} took ${busy} ms`);
    }
});

test("a frame past the limit is refused, and the renderer goes on", async () => {
    const page = await site.open();
    const [message, length] = await page.evaluate(async () => {
        const renderer = await (await globalThis.starwheel.Engine.create()).open("warp").createRenderer();
        const refusal = await Promise.resolve().then(() => renderer.draw(0, 100_000, 100_000)).catch((error) => error.message);
        return [refusal, renderer.draw(0, 16, 16).length];
    });
    assert.match(message, /16384/);
    assert.equal(length, 1024);
});
