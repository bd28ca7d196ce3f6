/* global drawsIn */
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { inRepository } from "./browser.js";
import { flashingScene, hasPicture, pageHelpers, runProgram, shownPixels, siteForTests } from "./helpers.js";

const site = siteForTests();
const linkTo = (toml) => `#toml=${Buffer.from(toml).toString("base64url")}`;
const stageToml = (page) => page.$eval("#stage", (stage) => stage.toml);
const stageHas = (page, text) => page.waitForFunction((part) => document.querySelector("#stage").toml?.includes(part), text);
const row = (page, key) => page.locator(`[data-key="${key}"]`);

/** As a file, with nothing beside it. Its `faults` are whatever it throws, or fetches. */
async function open(fragment = "", options = {}) {
    const file = join(site.folder, "playground.html");
    copyFileSync(inRepository("build/web/playground.html"), file);
    const page = await site.browser.newPage({ viewport: { width: 1240, height: 600 }, permissions: ["clipboard-read", "clipboard-write"], ...options });
    page.faults = [];
    page.on("pageerror", (error) => page.faults.push(error.message));
    page.on("requestfinished", (request) => request.isNavigationRequest() || page.faults.push(request.url()));
    await page.addInitScript(pageHelpers);
    await page.goto(pathToFileURL(file).href + fragment);
    return page;
}

async function copied(page, button) {
    await page.click(button);
    await page.locator(button, { hasText: "Copied" }).waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
}

test("from a file, it plays and has every preset; stripes wait to be asked for", async () => {
    const page = await open();
    await page.waitForFunction(() => document.querySelector("#stage").info);
    assert.ok(hasPicture(await shownPixels(page)));
    const names = JSON.parse(runProgram(["list", "--json"])).map(({ name }) => name);
    assert.deepEqual(await page.$$eval("#gallery button", (all) => all.map(({ value }) => value)), names);
    assert.deepEqual(await page.$$eval("#gallery button:not(:has(canvas))", (all) => all.map(({ value }) => value)), ["k29", "k29-pascal"]);
    await page.click("#play");
    for (const name of names) {
        await page.$eval(`#gallery [value="${name}"]`, (button) => button.click());
        assert.equal(await stageToml(page), runProgram(["show", name]).toString());
    }
    assert.deepEqual(page.faults, []);
});

test("controls, TOML, link and snippet all carry a change", async () => {
    const page = await open("#scene=retro", { reducedMotion: "reduce" });
    await row(page, "1.speed").locator(".number").fill("0.75");
    await page.keyboard.press("Enter");
    await row(page, "1.shape").locator("select").selectOption("glow");
    await row(page, "1.count").locator("[type=range]").press("ArrowRight");
    await row(page, "1.colors").locator("[type=color]").first().fill("#ff8800");
    await stageHas(page, "#ff8800");
    const toml = await stageToml(page);
    assert.match(toml, /speed = 0.75[^]*shape = "glow"/);
    assert.equal(await page.inputValue("#toml"), toml);
    await row(page, "1.speed").hover();
    assert.match(await page.textContent("#help"), /camera flies/);

    const link = new URL(await copied(page, "#copy-link"));
    assert.match(link.hash, /count/);
    await page.click("text=Embed");
    const snippet = await copied(page, "#copy-snippet");
    const other = await open(link.hash);
    await stageHas(other, "#ff8800");
    assert.equal(await stageToml(other), toml);

    const embedded = await site.open(snippet, { setUp: pageHelpers });
    await embedded.waitForFunction(() => document.querySelector("star-wheel").info);
    assert.match(await embedded.getAttribute("star-wheel", "set"), /^1.speed=0.75; 1.shape=glow; /);
});

// The browser reads and writes the module's numbers.
test("edited text is the program's, to the letter", async () => {
    const pairs = ["speed=+0.30", "loop=1e1", "count=1234567", "roll=0.00001", "haze_color=teal", "seed=4294967295"];
    const page = await open(`#${new URLSearchParams([["scene", "retro"], ...pairs.map((pair) => ["set", pair])])}`);
    await page.locator("#title", { hasText: "retro" }).waitFor();
    assert.equal(await page.inputValue("#toml"), runProgram(["show", "retro", ...pairs.flatMap((pair) => ["--set", pair])]).toString());
});

test("typed TOML moves the controls, and a slip is shown without losing the picture", async () => {
    const page = await open("", { reducedMotion: "reduce" });
    await page.click("text=TOML");
    await page.fill("#toml", '[[layer]]\neffect = "spiral"\narms = 5');
    await stageHas(page, "arms = 5");
    assert.equal(await row(page, "1.arms").locator(".number").inputValue(), "5");
    await page.fill("#toml", '[[layer]]\neffect = "spiral"\narm = 6');
    assert.match(await page.textContent("#message.error"), /:3:1[^]*arms/);
    assert.match(await stageToml(page), /arms = 5/);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    assert.match(readFileSync(await download.path(), "utf8"), /arm = 6/);
});

test("a chosen file is used without a server", async () => {
    runProgram(["render", "spiral", "--size", "32x32", "--time", "0", "-o", "own.png"], site.folder);
    const page = await open(linkTo('[[layer]]\neffect = "starfield"\ncount = 20'));
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), row(page, "1.sprite").locator("button").click()]);
    await chooser.setFiles(join(site.folder, "own.png"));
    await row(page, "1.shape").locator("select").selectOption("sprite");
    await stageHas(page, 'shape = "sprite"');
    await page.evaluate(() => drawsIn(10));
    assert.match(await stageToml(page), /sprite = "own.png"/);
    assert.equal(await page.locator("#message.error:visible").count(), 0);
});

test("text from a link stays text, in the page and in its snippet", async () => {
    const markup = `"'></script></star-wheel></textarea><img id=intruder src=x> &amp; é`;
    const toml = `# ${markup}\n[[layer]]\neffect = "text"\nname = ${JSON.stringify(markup)}\ntext = ${JSON.stringify(markup)}\n`;
    for (const fragment of [linkTo(toml), `#${new URLSearchParams({ scene: "cracktro", set: `text=${markup.replace(";", "")}` })}`]) {
        const page = await open(fragment, { reducedMotion: "reduce" });
        await stageHas(page, "intruder");
        const embedded = await site.open(await page.textContent("#snippet"));
        await embedded.waitForFunction(() => document.querySelector("star-wheel").info);
        const carried = await embedded.$eval("star-wheel", (element) => element.toml?.trimStart() ?? element.set);
        assert.equal(carried, fragment.startsWith("#toml") ? toml : `text=${markup.replace(";", "")}`);
        for (const either of [page, embedded]) assert.equal(await either.locator("#intruder").count(), 0);
    }
    const page = await open(`#${new URLSearchParams({ scene: markup })}`);
    assert.match(await page.textContent("#message.error"), /no preset named .*<\/script>/);
    assert.equal(await page.locator("#intruder").count(), 0);
});

test("a link cannot make the page fetch anything", async () => {
    const page = await open(linkTo(`[[layer]]\neffect = "image"\nfile = "${site.address}/beacon.png"`));
    assert.match(await page.textContent("#message.error"), /beacon.png/);
    assert.ok(!site.requests.includes("/beacon.png"));
});

test("a link cannot switch flashing on, however it is spelled", async () => {
    const spellings = ["allow_flashing = true", "allow-flashing = true", "ALLOW_FLASHING = true", '"allow\\u005fflashing" = true'];
    const fragments = [
        linkTo(flashingScene),
        ...spellings.map((line) => linkTo(`${line}\n${flashingScene}`)),
        `${linkTo(flashingScene)}&set=Allow-Flashing%3Dtrue`,
        "#scene=k29&set=speed%3D30&set=+allow_flashing+%3Dtrue&bare=1",
    ];
    const page = await open("#scene=none");
    for (const fragment of fragments) {
        await page.evaluate((hash) => { document.querySelector("#message").textContent = ""; location.hash = hash; }, fragment);
        await page.locator("#message.error", { hasText: /seizures/ }).waitFor();
        assert.equal(await page.$eval("#stage", (stage) => stage.error?.code === "flashing" && !stage.info), true, fragment);
        assert.equal(await row(page, "allow_flashing").locator("input").isChecked(), false);
    }
});

test("the viewer may switch flashing on", async () => {
    const page = await open(linkTo(flashingScene));
    await page.locator("#message.error").waitFor();
    await page.click("summary:has-text('scene')");
    await row(page, "allow_flashing").locator("input").check();
    await stageHas(page, "allow_flashing = true");
});

test("a damaged link says so, and the gallery still works", async () => {
    const page = await open("#toml=%%%");
    assert.match(await page.textContent("#message.error"), /cut short or damaged/);
    await page.click('#gallery [value="tunnel"]');
    await page.locator("#message").waitFor({ state: "hidden" });
    assert.match(await stageToml(page), /tunnel/);
});

test("a bare, transparent link is an overlay that fills the window", async () => {
    const page = await open("#scene=retro&transparent=1&bare=1", { reducedMotion: "reduce" });
    await page.waitForFunction(() => document.querySelector("#stage").info);
    assert.deepEqual(await page.locator("#stage").boundingBox(), { x: 0, y: 0, width: 1240, height: 600 });
    const shot = await page.screenshot({ omitBackground: true });
    const clearShare = await page.evaluate(async (bytes) => {
        const context = new OffscreenCanvas(1240, 600).getContext("2d");
        context.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
        return context.getImageData(0, 0, 1240, 600).data.filter((level, i) => i % 4 === 3 && level === 0).length / (1240 * 600);
    }, new Uint8Array(shot));
    assert.ok(clearShare > 0.8 && clearShare < 1, `${clearShare} of it is clear`);
});

test("on a phone nothing is wider than the screen", async () => {
    const page = await open("#scene=starting-soon", { viewport: { width: 360, height: 720 }, reducedMotion: "reduce" });
    await stageHas(page, "STARTING");
    for (const tab of ["Controls", "TOML", "Embed"]) {
        await page.getByRole("tab", { name: tab }).click();
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
    }
});

test("layers are edited by the core, and every change can be undone", async () => {
    const page = await open("#scene=retro", { reducedMotion: "reduce" });
    await stageHas(page, "[[layer]]");
    assert.ok(await page.isDisabled("#undo"));
    const steps = [await stageToml(page)];
    const step = async (action, pattern) => {
        await action;
        steps.push(await stageToml(page));
        assert.match(steps.at(-1), pattern);
    };
    const press = (words) => page.locator("details[open]").getByRole("button", { name: words, exact: true }).click();
    const drag = (slider) => {
        for (const position of [0.6, 0.7, 1]) Object.assign(slider, { value: position }).dispatchEvent(new Event("input"));
        slider.dispatchEvent(new Event("change", { bubbles: true }));
    };
    await step(row(page, "1.speed").locator("[type=range]").evaluate(drag), /speed = 8/);
    const shortLink = await copied(page, "#copy-link");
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
    assert.equal(await copied(page, "#copy-link"), shortLink);
    assert.match(shortLink, /#scene=retro&set=1.speed%3D8$/);
    assert.deepEqual(page.faults, []);
});
