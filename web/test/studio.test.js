import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { decode } from "fast-png";
import { unzipSync } from "fflate";

import { inRepository } from "./browser.js";
import { flashingScene, runProgram, siteForTests } from "./helpers.js";
import {
    chooseFile, downloaded, exported, isPlaying, linkTo, openFile, openStudio, showTab, stageHas, stageToml, studioAddress,
} from "./studio-page.js";

const site = siteForTests();
const open = (fragment, options) => openStudio(site, fragment, options);
const plainStars = linkTo('[[layer]]\neffect = "starfield"\ncount = 200\n');
const row = (page, key) => page.locator(`#layers [data-key="${key}"]`);
const editorText = (page) => page.$$eval("#toml .cm-line", (lines) => lines.map(({ textContent }) => textContent).join("\n"));
const chooseLook = (page, name) => page.$eval(`#gallery [value="${name}"]`, (button) => button.click());

async function copied(page, button) {
    await page.click("#share");
    await page.click(button);
    await page.locator(button, { hasText: "Copied" }).waitFor();
    await page.keyboard.press("Escape");
    return page.evaluate(() => navigator.clipboard.readText());
}

async function typeToml(page, text) {
    await showTab(page, "TOML");
    await page.click("#toml");
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(text);
}

/** A solid orange logo and a font, in the site's folder. */
function ownFiles() {
    site.write("logo #1.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><path d="M0 0h4v4H0z" fill="#ff8000"/></svg>');
    copyFileSync(inRepository("web/node_modules/@fontsource-variable/inter/files/inter-latin-wght-italic.woff2"), join(site.folder, "own.woff2"));
    return { logo: join(site.folder, "logo #1.svg"), font: join(site.folder, "own.woff2") };
}

async function openBranded(fragment = plainStars) {
    const { logo, font } = ownFiles();
    const page = await open(fragment);
    await page.fill("#words", "Back in five");
    await chooseFile(page, "#choose-font button", font);
    await stageHas(page, "own.woff2");
    await chooseFile(page, "#choose-picture button", logo);
    await stageHas(page, "logo #1.svg");
    return page;
}

/** Of a screenshot without the browser's own white. */
async function sharesOf(page) {
    const { data, channels } = decode(await page.screenshot({ omitBackground: true }));
    const counts = { clear: 0, orange: 0 };
    for (let i = 0; i < data.length; i += channels) {
        if (channels === 4 && data[i + 3] === 0) ++counts.clear;
        else if (data[i] === 255 && Math.abs(data[i + 1] - 128) < 3 && data[i + 2] === 0) ++counts.orange;
    }
    return { clear: (counts.clear * channels) / data.length, orange: (counts.orange * channels) / data.length };
}

async function showsLogo(page) {
    await isPlaying(page);
    for (let tries = 0; tries < 40; ++tries) if ((await sharesOf(page)).orange > 0.005) return;
    assert.fail("the logo is not in the picture");
}

test("from a file, it plays and has every preset; stripes wait to be asked for", async () => {
    const page = await open();
    await isPlaying(page);
    assert.ok(await page.isVisible("#words"));
    await page.waitForFunction(() => document.querySelector("#gallery canvas").getContext("2d").getImageData(0, 0, 1, 1).data[3] === 255);
    const names = JSON.parse(runProgram(["list", "--json"])).map(({ name }) => name);
    assert.deepEqual(await page.$$eval("#gallery button", (all) => all.map(({ value }) => value)), names);
    assert.deepEqual(await page.$$eval("#gallery button:not(:has(canvas))", (all) => all.map(({ value }) => value)), ["k29", "k29-pascal"]);
    const tomls = await page.$$eval("#gallery button", (all) => all.map((button) => (button.click(), document.querySelector("#stage").toml)));
    assert.deepEqual(tomls, names.map((name) => runProgram(["show", name]).toString()));
    assert.deepEqual(page.faults, []);
});

test("a palette, words, a font, a logo and a shape go from look to look, even past a classic", async () => {
    const page = await openBranded();
    await page.getByRole("button", { name: "Ember" }).click();
    await page.getByRole("button", { name: "9:16" }).click();
    await page.fill("#words", String.raw`C:\new`);
    await chooseLook(page, "outlaw");
    assert.match(await page.textContent("#toast"), /no place for your words, font and logo/);
    await chooseLook(page, "rays");
    await page.getByRole("button", { name: "10 s" }).click();
    const toml = await stageToml(page);
    for (const part of [/effect = "spiral"/,  /palette = \["#ff4d1c"/, /size = "1080x1920"/, /loop = 10/, /text = "C:\\\\new"/, /"own.woff2"/, /"logo #1.svg"/]) assert.match(toml, part);
    await showsLogo(page);
    const { width, height } = await page.locator("#stage").boundingBox();
    assert.ok(Math.abs(width / height - 9 / 16) < 0.01);
    assert.deepEqual(page.faults, []);
});

test("a streamer's set shares a channel's name, and its overlays are transparent", async () => {
    const page = await open("#scene=be-right-back");
    await page.fill("#channel", "NORTHLIGHT");
    await page.fill("#words", "Tea break");
    const looks = await page.evaluate(() => ["stinger", "countdown", "ending"].map((name) => {
        document.querySelector(`#gallery [value="${name}"]`).click();
        const { toml, transparent } = document.querySelector("#stage");
        return [transparent, ...["NORTHLIGHT", "Tea break", '"{time}"'].map((words) => toml.includes(words))];
    }));
    assert.deepEqual(looks, [[true, true, false, false], [false, true, false, true], [false, true, true, false]]);
});

test("controls, TOML, link and snippet all carry a change", async () => {
    const page = await open("#scene=retro");
    await showTab(page, "Layers");
    await row(page, "8.speed").locator(".number").fill("0.75");
    await page.keyboard.press("Enter");
    await row(page, "8.shape").locator(".inputs select").selectOption("glow");
    await row(page, "8.count").locator("[type=range]").press("ArrowRight");
    await row(page, "8.colors").locator("[type=color]").first().fill("#ff8800");
    const toml = await stageToml(page);
    assert.match(toml, /speed = 0.75[^]*shape = "glow"[^]*#ff8800/);
    await row(page, "8.speed").hover();
    assert.match(await page.textContent("#help"), /camera flies/);
    // The editor holds only the lines in view, so a long scene is read by copying it.
    await showTab(page, "TOML");
    await page.click("#toml");
    await page.keyboard.press("Control+a");
    await page.keyboard.press("Control+c");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), toml);

    await page.click("#undo");
    await page.click("#redo");
    const link = new URL(await copied(page, "#copy-link"));
    assert.match(link.hash, /^#scene=retro&set=main.speed%3D0.75&.*count/);
    assert.equal(await stageToml(await open(link.hash)), toml);
    const embedded = await site.open(await copied(page, "#copy-snippet"));
    await isPlaying(embedded);
    assert.match(await embedded.getAttribute("star-wheel", "set"), /^main.speed=0.75; main.shape=glow; /);
});

test("a layer's number in a link still finds that layer in a preset that has gained others", async () => {
    const page = await open("#scene=starting-soon&set=3.text%3DHello&set=2.count%3D77");
    assert.equal(await stageToml(page), runProgram(["show", "starting-soon", "--set", "main.text=Hello", "--set", "stars.count=77"]).toString());
});

// The browser reads and writes the module's numbers.
test("edited text is the program's, to the letter; a bad value in a link is left out, and named", async () => {
    const pairs = ["speed=+0.30", "loop=1e1", "count=12345", "roll=0.00001", "haze_color=teal", "seed=4294967295"];
    const page = await open(`#${new URLSearchParams([["scene", "retro"], ["set", "fov=wide"], ...pairs.map((pair) => ["set", pair])])}`);
    assert.equal(await stageToml(page), runProgram(["show", "retro", ...pairs.flatMap((pair) => ["--set", pair])]).toString());
    assert.match(await page.textContent("#message.error"), /fov=wide/);
    await showTab(page, "Layers");
    assert.equal(await row(page, "8.speed").locator(".number").inputValue(), "0.3");
});

test("keyframes, waves and values that follow the sound survive their controls", async () => {
    const motions = {
        speed: '[{at = 0, value = 0.1, ease = "in"}, {at = "50%", value = 1}]',
        fov: '{wave = "triangle", from = 80, to = 100, period = "50%"}',
        brightness: '{audio = "kick", from = 1, to = 2, release = 0.5}',
    };
    const page = await open(linkTo(`[[layer]]\neffect = "starfield"\ncount = 50\n${Object.entries(motions).map((pair) => pair.join(" = ")).join("\n")}`));
    await showTab(page, "Layers");
    for (const [name, value] of [["speed", "2"], ["fov", "120"], ["brightness", "3"]]) {
        await row(page, `1.${name}`).locator(".number").last().fill(value);
        await page.keyboard.press("Enter");
    }
    await row(page, "1.roll").getByLabel("Animate").selectOption({ label: "Follow the song's bass" });
    const toml = (await stageToml(page)).replace(/\s+/g, " ");
    assert.match(toml, /speed = \[ ?\{at = 0, value = 0.1, ease = "in"\}, \{at = "50%", value = 2\}/);
    assert.match(toml, /fov = \{wave = "triangle", from = 80, to = 120, period = "50%"\}/);
    assert.match(toml, /brightness = \{audio = "kick", from = 1, to = 3, release = 0.5\}/);
    assert.match(toml, /roll = \{audio = "bass", from = 0, to = /);
});

test("the page answers while the most stars are drawn", async () => {
    const page = await open(plainStars, { reducedMotion: "no-preference" });
    await isPlaying(page);
    await showTab(page, "Layers");
    await row(page, "1.count").locator("[type=range]").press("End");
    await stageHas(page, "count = 10000000");
    // On the page's own thread, each of the browser's frames would wait for a picture of ten million stars.
    const drawnHere = await page.evaluate(async () => {
        let count = 0;
        CanvasRenderingContext2D.prototype.putImageData = new Proxy(CanvasRenderingContext2D.prototype.putImageData, {
            apply: (put, context, args) => ((count += Number(!context.canvas.closest("#gallery"))), put.apply(context, args)),
        });
        for (let frame = 0; frame < 20; ++frame) await new Promise(requestAnimationFrame);
        return count;
    });
    assert.equal(drawnHere, 0);
    await page.click("#undo");
    assert.doesNotMatch(await stageToml(page), /10000000/);
});

test("TOML with a mistake is marked, and outlasts the controls, a reload and undo; nothing hands out the older scene", async () => {
    const page = await open();
    await typeToml(page, '[[layer]]\neffect = "spiral"\narms = 5');
    await stageHas(page, "arms = 5");
    await page.keyboard.insertText("\ntwis = 6");
    const expectDraft = async () => {
        assert.match(await page.textContent("#message.error"), /:4:1[^]*twist/);
        assert.match(await stageToml(page), /arms = 5/);
        await page.getByRole("button", { name: "Show me" }).click();
        assert.equal(await page.textContent(".cm-lintRange-error"), "twis");
        assert.match(await editorText(page), /twis = 6$/);
    };
    await expectDraft();
    assert.equal(await page.locator(".cm-lineNumbers .cm-gutterElement").last().textContent(), "4");
    for (const control of ["#words", '#gallery [value="tunnel"]']) assert.ok(await page.isDisabled(control), control);
    for (const button of ["#share", "#export"]) {
        await page.click(button);
        assert.match(await page.textContent("#toast"), /Fix the mistake/);
        assert.equal(await page.locator("dialog[open]").count(), 0);
    }
    assert.match(readFileSync(await downloaded(site, page, "#save"), "utf8"), /twis = 6/);
    await page.reload();
    await expectDraft();
    await page.keyboard.press("Control+z");
    await page.locator("#message").waitFor({ state: "hidden" });
    await page.click("#redo");
    await expectDraft();
});

test("work with a logo and a font comes back by reload, Back, undo and a new visit", async () => {
    const page = await openBranded();
    await showTab(page, "Layers");
    await page.getByRole("button", { name: "Hide text" }).click();
    const toml = await stageToml(page);
    const expectWork = async (shown = page) => {
        await shown.waitForFunction((text) => document.querySelector("#stage").toml === text, toml);
        await showsLogo(shown);
        assert.ok(await shown.isHidden("#message"));
    };
    await page.reload();
    await expectWork();
    await chooseLook(page, "mac");
    await page.click("#undo");
    await expectWork();
    await page.click("#redo");
    await page.reload();
    await stageHas(page, "Macintosh");
    await page.goBack();
    await expectWork();
    const later = await page.context().newPage();
    await page.close();
    await later.goto(studioAddress(site));
    await expectWork(later);
});

test("a saved scene holds its files, renders in the program, and opens again", async () => {
    const page = await openBranded();
    const zip = await downloaded(site, page, "#save");
    const folder = join(site.folder, "unpacked");
    mkdirSync(folder);
    for (const [name, bytes] of Object.entries(unzipSync(readFileSync(zip)))) writeFileSync(join(folder, name), bytes);
    runProgram(["render", "back-in-five.toml", "--size", "64x36", "-o", "still.png"], folder);

    const other = await open("#scene=mac");
    const openScene = async (file) => {
        await other.click("#open");
        await chooseFile(other, "#open-files", file);
    };
    await openScene(join(folder, "back-in-five.toml"));
    await other.locator("#message", { hasText: "needs logo #1.svg" }).or(other.locator("#message", { hasText: "needs own.woff2" })).waitFor();
    await openScene(zip);
    await showsLogo(other);
    assert.equal(await stageToml(other), await stageToml(page));
    site.write("damaged.zip", readFileSync(zip).subarray(0, 100));
    await openScene(join(site.folder, "damaged.zip"));
    await other.locator("#toast", { hasText: /cut short or damaged/ }).waitFor();
    await chooseFile(other, "#choose-picture button", join(folder, "own.woff2"));
    await other.locator("#toast", { hasText: /Cannot use own.woff2/ }).waitFor();
    assert.equal(await stageToml(other), await stageToml(page));
});

test("the OBS file and the bare link hold the logo and the font, and are transparent from the start", async () => {
    const page = await openBranded(`${plainStars}&transparent=1`);
    await page.fill("#words", "</script><!-- <img id=intruder>");
    const link = await copied(page, "#copy-bare-link");
    const file = await exported(site, page, "obs");
    for (const address of [pathToFileURL(file).href, link]) {
        const source = await openFile(site, address, { viewport: { width: 640, height: 360 } });
        await showsLogo(source);
        assert.deepEqual(await source.locator("star-wheel").boundingBox(), { x: 0, y: 0, width: 640, height: 360 });
        assert.ok((await sharesOf(source)).clear > 0.5);
        assert.deepEqual(await source.$eval("star-wheel", ({ files, error }) => [[...files.keys()].sort(), error]), [["logo #1.svg", "own.woff2"], undefined]);
        assert.equal(await source.locator("#intruder").count(), 0);
        assert.deepEqual(source.faults, []);
        // With the module held up for ever, the page stays as it was first painted.
        const setUp = () => (WebAssembly.compile = () => new Promise(() => undefined));
        assert.equal((await sharesOf(await openFile(site, address, { viewport: { width: 320, height: 180 }, setUp }))).clear, 1);
    }
});

test("a bare link never shows an error, and plays what it can", async () => {
    const lostLogo = linkTo('[[layer]]\neffect = "starfield"\n[[layer]]\neffect = "image"\nfile = "lost.png"');
    for (const [fragment, plays] of [[lostLogo, true], [`${plainStars}&set=speed%3Dfast`, true], ["#toml=%%%", false], [linkTo("loop = ["), false]]) {
        const page = await openFile(site, "about:blank", { viewport: { width: 320, height: 180 } });
        await Promise.all([plays || page.waitForEvent("console"), page.goto(`${studioAddress(site)}${fragment}&transparent=1&bare=1`)]);
        if (plays) await isPlaying(page);
        assert.equal(await page.evaluate(() => document.body.innerText), "");
        assert.ok((await sharesOf(page)).clear >= (plays ? 0.3 : 1), fragment);
    }
});

test("text from a link stays text, in the page and in its snippet", async () => {
    const markup = `"'></script></star-wheel></textarea><img id=intruder src=x> &amp; é`;
    const toml = `# ${markup}\n[[layer]]\neffect = "text"\nname = ${JSON.stringify(markup)}\ntext = ${JSON.stringify(markup)}\n`;
    for (const fragment of [linkTo(toml), `#${new URLSearchParams({ scene: "cracktro", set: `text=${markup.replace(";", "")}` })}`]) {
        const page = await open(fragment);
        await showTab(page, "Layers");
        const embedded = await site.open(await copied(page, "#copy-snippet"));
        await isPlaying(embedded);
        const carried = await embedded.$eval("star-wheel", (element) => element.toml?.trimStart() ?? element.set);
        assert.equal(carried, fragment.startsWith("#toml") ? toml : `text=${markup.replace(";", "")}`);
        for (const either of [page, embedded]) assert.equal(await either.locator("#intruder").count(), 0);
    }
    const page = await open(`#${new URLSearchParams({ scene: markup })}`);
    assert.match(await page.textContent("#message.error"), /no preset named .*<\/script>/);
    assert.equal(await page.locator("#intruder").count(), 0);
});

test("a link cannot make the page fetch anything, and a damaged one says so", async () => {
    const page = await open(linkTo(`[[layer]]\neffect = "image"\nfile = "${site.address}/beacon.png"`));
    await isPlaying(page);
    assert.match(await page.textContent("#message.error"), /beacon.png/);
    assert.ok(!site.requests.includes("/beacon.png"));
    await page.evaluate(() => (location.hash = "#toml=%%%"));
    await page.locator("#message.error", { hasText: /cut short or damaged/ }).waitFor();
    await chooseLook(page, "tunnel");
    await page.locator("#message").waitFor({ state: "hidden" });
});

test("only the viewer can switch flashing on, however a link spells it", async () => {
    const spellings = ["allow_flashing = true", "allow-flashing = true", "ALLOW_FLASHING = true", '"allow\\u005fflashing" = true'];
    const fragments = [
        ...spellings.map((line) => linkTo(`${line}\n${flashingScene}`)),
        `${linkTo(flashingScene)}&set=Allow-Flashing%3Dtrue`,
        "#scene=k29&set=speed%3D30&set=+allow_flashing+%3Dtrue",
    ];
    const page = await open("#scene=mac");
    await showTab(page, "Layers");
    const isAllowed = async () => {
        await page.locator(".chooser", { hasText: "Scene" }).click();
        return row(page, "allow_flashing").locator("input").isChecked();
    };
    for (const fragment of fragments) {
        await page.evaluate((hash) => (location.hash = hash), fragment);
        await page.locator("#message", { hasText: /has been turned off/ }).waitFor();
        assert.equal(await isAllowed(), false, fragment);
        await page.getByRole("button", { name: "OK", exact: true }).click();
    }
    await row(page, "allow_flashing").locator("input").check();
    await page.reload();
    await showTab(page, "Layers");
    assert.equal(await isAllowed(), true);
    const bare = await open(`${fragments[0]}&bare=1`, { viewport: { width: 320, height: 180 }, reducedMotion: "no-preference" });
    await bare.waitForFunction(() => document.querySelector("star-wheel")?.error?.code === "flashing");
    assert.equal(await bare.evaluate(() => document.body.innerText), "");
});

test("a link's unfinished text cannot allow flashing once it is mended, even after a reload", async () => {
    const page = await open(linkTo(`allow_flashing = true\n${flashingScene}x`));
    await page.reload();
    await page.getByRole("button", { name: "Show me" }).click();
    await page.keyboard.press("Control+End");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("# mine");
    assert.match(await stageToml(page), /^allow_flashing = false[^]*# mine/);
});

test("undo after Back and Forward keeps each look's work, and so does a classic across a reload", async () => {
    const page = await open("#scene=snow");
    await chooseLook(page, "fizz");
    await page.fill("#words", "Kept");
    await chooseFile(page, "#choose-picture button", ownFiles().logo);
    await stageHas(page, "logo #1.svg");
    await page.goBack();
    await page.locator("#title", { hasText: "Snow" }).waitFor();
    await page.goForward();
    await stageHas(page, "Kept");
    await page.keyboard.press("Control+z");
    assert.match(await stageToml(page), /Kept/);
    await chooseLook(page, "mac");
    await page.reload();
    await stageHas(page, "Macintosh");
    await chooseLook(page, "snow");
    assert.match(await stageToml(page), /Kept[^]*logo #1.svg/);
    assert.deepEqual(await page.$eval("#stage", ({ files }) => [...files.keys()]), ["logo #1.svg"]);
});

test("a link's file does not replace one of the same name", async () => {
    const page = await openBranded();
    const theirs = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>').toString("base64url");
    const link = `${linkTo('[[layer]]\neffect = "image"\nfile = "logo #1.svg"')}&${new URLSearchParams({ file: `${theirs}:logo #1.svg` })}`;
    await page.evaluate((hash) => (location.hash = hash), link);
    await stageHas(page, "logo #1-2.svg");
    await page.click("#undo");
    await showsLogo(page);
});

test("transparency is undone, saved and opened with the scene", async () => {
    const page = await open(plainStars);
    const toml = await stageToml(page);
    await page.check("#transparent");
    const file = await downloaded(site, page, "#save");
    await page.click("#undo");
    assert.equal(await page.isChecked("#transparent"), false);
    await page.click("#open");
    await chooseFile(page, "#open-files", file);
    await page.locator("#stage[transparent]").waitFor();
    assert.equal(await stageToml(page), toml);
});

test("on a phone, either way up, the picture is large, nothing is wider than the screen, and the focus is never covered", async () => {
    const page = await open(plainStars, { viewport: { width: 390, height: 760 }, hasTouch: true });
    for (const [viewport, leastWidth] of [[{ width: 360, height: 720 }, 350], [{ width: 844, height: 340 }, 440]]) {
        await page.setViewportSize(viewport);
        for (const tab of ["Looks", "TOML", "Layers", "Design"]) {
            await showTab(page, tab);
            assert.equal(await page.evaluate(() => document.body.scrollWidth), viewport.width, tab);
            assert.ok((await page.locator("#stage").boundingBox()).width > leastWidth, tab);
        }
        await page.focus("#length");
        for (let step = 0; step < 30; ++step) {
            await page.keyboard.press("Shift+Tab");
            const cover = await page.evaluate(() => {
                const { x, y, width, height } = document.activeElement.getBoundingClientRect();
                return document.activeElement.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ? "" : document.activeElement.outerHTML;
            });
            assert.equal(cover, "");
        }
        await page.click("#export");
        await page.locator("#export-status", { hasText: "frames" }).waitFor();
        const button = await page.locator("#export-start").boundingBox();
        assert.ok(button.y + button.height < viewport.height);
        await page.keyboard.press("Escape");
    }
});

test("layers are edited by the core, and every change can be undone", async () => {
    const page = await open(plainStars);
    await showTab(page, "Layers");
    assert.ok(await page.isDisabled("#undo"));
    const steps = [await stageToml(page)];
    const step = async (action, pattern) => {
        await action;
        steps.push(await stageToml(page));
        assert.match(steps.at(-1), pattern);
    };
    const press = (words) => page.locator("#layers").getByRole("button", { name: words, exact: true }).click();
    const drag = (slider) => {
        for (const position of [0.6, 0.7, 1]) Object.assign(slider, { value: position }).dispatchEvent(new Event("input"));
        slider.dispatchEvent(new Event("change", { bubbles: true }));
    };
    await step(row(page, "1.speed").locator("[type=range]").evaluate(drag), /speed = 8/);
    await step(page.selectOption("#add-layer", "nebula"), /effect = "nebula"\ncolors = /);
    await step(press("Send back"), /"nebula"\n[^]*layer_seed = 2[^]*layer_seed = 1/);
    await step(press("Duplicate"), /name = "nebula2"/);
    await step(press("Remove"), /^(?![^]*nebula2)/);
    await page.click('#gallery [value="tunnel"]');
    for (const toml of steps.reverse()) {
        await page.keyboard.press("Control+z");
        assert.equal(await stageToml(page), toml);
    }
    await page.click("#redo");
    assert.match(await stageToml(page), /speed = 8/);
    assert.deepEqual(page.faults, []);
});
