/* global mount, wheel */
import assert from "node:assert/strict";
import { test } from "node:test";

import { pageHelpers, siteForTests } from "./helpers.js";
import { pastLimits, writeOversized } from "./past-limits.js";

const site = siteForTests();

test("input past a limit is refused by name", async () => {
    writeOversized(site);
    const page = await site.open("", { setUp: pageHelpers });
    for (const [name, attributes, pattern] of pastLimits) {
        const { message } = await page.evaluate((own) => mount(own).finally(() => wheel.remove()), attributes);
        assert.match(message, pattern, name);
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

test("a number past its range is named like its text", async () => {
    const page = await site.open();
    const message = await page.evaluate(async () => {
        const scene = (await globalThis.starwheel.Engine.create()).open("warp");
        return Promise.resolve().then(() => scene.set("speed", 1234.5)).catch((error) => error.message);
    });
    assert.match(message, /speed=1234\.5/);
});
