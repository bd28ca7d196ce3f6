/* global comesToRest, goesOn, mount, next, pixelsOf, studio, until, wheel */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { inRepository, installPackage } from "../browser.js";
import { hasPicture, pageHelpers, programFrame, worstDifference } from "../helpers.js";
import { browserNames, openBrowser } from "./other-browsers.js";

const folder = installPackage();
after(() => rmSync(folder, { recursive: true }));
copyFileSync(inRepository("build/web/playground.html"), join(folder, "playground.html"));
copyFileSync(inRepository("tests/data/fonts/bars.woff2"), join(folder, "bars.woff2"));
writeFileSync(join(folder, "logo.svg"), '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9"><path d="M0 0h8v9H0z" fill="orange"/></svg>');
writeFileSync(join(folder, "logo.toml"), '[[layer]]\neffect = "image"\nfile = "logo.svg"');
const size = { width: 320, height: 180 };
const words = (font) => `[[layer]]\neffect = "text"\ntext = "AAA"\nfont_size = 300\n${font}`;

for (const name of browserNames) {
    describe(name, () => {
        let page;
        before(async () => {
            page = await openBrowser(name, folder);
            await page.evaluate(pageHelpers);
            await page.evaluate(async () => void (await import("/node_modules/starwheel/starwheel.js")));
        });
        after(() => page.close());
        // WebKit hands a worker's frame to the page a little after the event.
        const pixels = async () => Buffer.from(await page.evaluate(() => comesToRest().then(() => [...pixelsOf(wheel)])));
        const show = (attributes) => page.evaluate((own) => { globalThis.wheel?.remove(); return mount(own); }, attributes);

        test("the element shows what the program renders", async () => {
            for (const scene of ["cruise", "warp", "spiral", "k29", "logo.toml"]) {
                assert.equal(await show({ scene, time: 2.5, paused: "" }), "load");
                assert.ok(worstDifference(await pixels(), programFrame({ scene, time: 2.5, ...size }, folder)) <= 1, scene);
            }
        });

        test("it plays in a worker, continues at a new speed, and stops a strobe", async () => {
            assert.equal(await show({ scene: "cruise" }), "load");
            assert.ok(await page.evaluate(() => goesOn()));
            await page.evaluate(() => { wheel.pause(); wheel.set = "speed=0.3"; return next(wheel); });
            const before = await pixels();
            assert.equal(await page.evaluate(() => { wheel.set = "speed=1.5"; return next(wheel); }), "update");
            assert.ok(worstDifference(await pixels(), before) <= 1);
            assert.equal((await show({ scene: "k29", set: "speed=30" })).code, "flashing");
        });

        test("it draws text from a font file and from the page's web font alike", async () => {
            await page.evaluate(() => document.head.insertAdjacentHTML("beforeend", "<style>@font-face { font-family: Bars; src: url(bars.woff2) }</style>"));
            assert.equal(await show({ toml: words('font_file = "bars.woff2"') }), "load");
            const fromFile = await pixels();
            assert.ok(hasPicture(fromFile));
            assert.equal(await show({ toml: words('font = "Bars"') }), "load");
            assert.ok(worstDifference(await pixels(), fromFile) <= 1);
        });

        test("the studio opens, takes words and undoes them", async () => {
            await page.evaluate(async () => {
                globalThis.wheel?.remove();
                globalThis.until = async (find) => {
                    for (let tries = 0; !find(); ++tries) {
                        if (tries > 1200) throw new Error(`never came: ${find}`);
                        await new Promise((resume) => setTimeout(resume, 100));
                    }
                };
                const frame = Object.assign(document.createElement("iframe"), { src: "playground.html#scene=retro&set=loop=1", width: 1200, height: 700 });
                document.body.append(frame);
                globalThis.studio = (selector) => frame.contentDocument.querySelector(selector);
                await until(() => studio("#stage")?.info && studio("#words"));
                studio("#words").value = "Back in five";
                for (const type of ["input", "change"]) studio("#words").dispatchEvent(new Event(type, { bubbles: true }));
                await until(() => studio("#stage").toml.includes("Back in five"));
                studio("#undo").click();
                await until(() => !studio("#stage").toml.includes("Back in five"));
                studio("#redo").click();
                await until(() => studio("#stage").toml.includes("Back in five"));
                // The tests take each file in place of a download.
                const inner = frame.contentWindow;
                const { createObjectURL } = inner.URL;
                inner.URL.createObjectURL = (blob) => createObjectURL(blob.type.includes("javascript") ? blob : (globalThis.exported = blob));
                inner.HTMLAnchorElement.prototype.click = () => undefined;
                studio("#export").click();
            });
        });

        for (const format of ["png", "gif", "mp4", "webm"]) {
            test(`the studio exports ${format}, or says beforehand that it cannot`, async (context) => {
                const { bytes, refusal } = await page.evaluate(async (own) => {
                    const choice = studio(`#formats [value="${own}"]`);
                    await until(() => studio("#export-dialog").open);
                    choice.click();
                    const sizes = studio("#export-size");
                    sizes.value = [...sizes.options].map(({ value }) => value).sort((a, b) => parseInt(a) - parseInt(b))[0];
                    sizes.dispatchEvent(new Event("change", { bubbles: true }));
                    studio("#export-fps").value = "24";
                    studio("#export-fps").dispatchEvent(new Event("change", { bubbles: true }));
                    await new Promise((resume) => setTimeout(resume, 3000));
                    if (choice.disabled || studio("#export-start").disabled) return { refusal: studio("#export-note").textContent || choice.parentNode.textContent };
                    globalThis.exported = undefined;
                    studio("#export-start").click();
                    await until(() => globalThis.exported || (studio("#export-cancel").hidden && !studio("#export-note").hidden && /error/.test(studio("#export-note").className)));
                    if (!globalThis.exported) throw new Error(studio("#export-note").textContent);
                    return { bytes: [...new Uint8Array(await globalThis.exported.arrayBuffer())] };
                }, format);
                if (refusal !== undefined) {
                    assert.ok(["mp4", "webm"].includes(format) && refusal !== "", refusal);
                    return context.diagnostic(refusal);
                }
                const file = join(folder, `exported.${format}`);
                writeFileSync(file, Buffer.from(bytes));
                const frames = execFileSync("ffmpeg", ["-v", "error", "-i", file, "-s", "64x36", "-f", "rawvideo", "-pix_fmt", "rgba", "-"], { maxBuffer: Infinity });
                assert.ok(hasPicture(frames));
                assert.equal(frames.length > 64 * 36 * 4, format !== "png");
            });
        }
    });
}
