/* global mount, wheel */
import assert from "node:assert/strict";
import { test } from "node:test";

import { pageHelpers, programFrame, shownPixels, siteForTests } from "./helpers.js";

const site = siteForTests();
const [width, height] = [640, 360];
const words = "HUM MUM HUNDRED HUM MINIMUM HUH MUNCH HUM NUN MUSEUM HUMDRUM HUM";

/** The first and last lit column of each line of text. */
function lineEnds(pixels) {
    const lines = [];
    let wasLit = false;
    for (let y = 0; y < height; ++y) {
        const lit = Array.from({ length: width }, (_, x) => x).filter((x) => pixels[4 * (y * width + x) + 1] >= 100);
        if (lit.length > 0) lines.push([...(wasLit ? lines.pop() : []), lit[0], lit.at(-1)]);
        wasLit = lit.length > 0;
    }
    return lines.map((ends) => [Math.min(...ends), Math.max(...ends)]);
}

test("justified lines begin and end where the program's do, flat or rising", async () => {
    const page = await site.open("", { setUp: pageHelpers, viewport: { width: 800, height: 600 } });
    for (const [scene, keys] of [["flat.toml", ""], ["rising.toml", "rise = 200"]]) {
        site.write(scene, `loop = 0\n[[layer]]\neffect = "text"\nfont = "DejaVu Sans Bold"\nfont_size = 72\nwidth = 0.6\nalign = "justify"\ntext = "${words}"\n${keys}\n`);
        const event = await page.evaluate(([own, size]) => mount(own, size), [{ scene, time: 3, paused: "" }, `width: ${width}px; height: ${height}px`]);
        assert.equal(event, "load");
        const actual = lineEnds(await shownPixels(page));
        const expected = lineEnds(programFrame({ scene, time: 3, width, height, set: {} }, site.folder));
        await page.evaluate(() => wheel.remove());
        assert.ok(expected.length >= 3 && actual.length === expected.length, scene);
        const worst = Math.max(...actual.flat().map((x, index) => Math.abs(x - expected.flat()[index])));
        assert.ok(worst <= 3, `${scene}: ${actual.join(" ")} against ${expected.join(" ")}`);
    }
});
