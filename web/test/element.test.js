/* global canvasOf, drawsIn, mount, next, pixelsOf, starwheel, wheel */
import assert from "node:assert/strict";
import { test } from "node:test";

import { flashingScene, hasPicture, pageHelpers, programFrame, shownPixels, siteForTests, worstDifference } from "./helpers.js";

const site = siteForTests();
const open = (body = "", options = {}) => site.open(body, { setUp: pageHelpers, ...options });
const canvasSize = (page) => page.$eval("star-wheel", (element) => [canvasOf(element).width, canvasOf(element).height]);
const flat = (color) => `[[layer]]\neffect = "gradient"\ncolors = ["${color}"]`;

async function playing(attributes = {}, options = {}) {
    const page = await open("", options);
    assert.equal(await page.evaluate((own) => mount({ scene: "retro", ...own }), attributes), "load");
    return page;
}

/** Observers report a frame or two after the change. */
async function drawsAfter(page, change) {
    await page.evaluate(change);
    await page.evaluate(() => drawsIn(4));
    return page.evaluate(() => drawsIn(8));
}

const cornerBecomes = (page, color) => page.waitForFunction((wanted) => {
    const element = document.querySelector("star-wheel");
    return element.info && canvasOf(element).width > 0 && pixelsOf(element).slice(0, 4).join() === wanted;
}, color.join());

test("markup alone plays, at 16:9, behind its children", async () => {
    const page = await open('<star-wheel></star-wheel><star-wheel scene="warp"><button style="height: 50px">On top</button></star-wheel>');
    await page.waitForFunction(() => [...document.querySelectorAll("star-wheel")].every((element) => element.info));
    assert.deepEqual(await page.$$eval("star-wheel", (all) => all.map((element) => element.offsetHeight)), [360, 50]);
    assert.equal(await page.evaluate(() => document.elementFromPoint(10, 380).localName), "button");
    assert.ok((await page.evaluate(() => drawsIn(8))) > 8);
    assert.equal(site.requests.filter((path) => path.endsWith(".wasm")).length, 1);
});

test("it has a width of its own in a flex, and gives way in a narrow grid", async () => {
    const page = await open(`<div style="display: flex"><star-wheel></star-wheel></div>
        <div style="display: grid; grid-template-columns: repeat(4, 1fr)"><star-wheel></star-wheel></div>`);
    const sizes = await page.$$eval("star-wheel", (all) => all.map((element) => [element.offsetWidth, element.offsetHeight]));
    assert.deepEqual(sizes, [[320, 180], [160, 90]]);
});

test("a scene may be a child script, which is followed as it changes", async () => {
    const page = await open(`<star-wheel scene="warp"><script type="application/toml">${flat("red")}</script></star-wheel>`);
    await cornerBecomes(page, [255, 0, 0, 255]);
    await page.$eval("script", (script, toml) => (script.textContent = toml), flat("blue"));
    await cornerBecomes(page, [0, 0, 255, 255]);
    await page.$eval("star-wheel", (element) => (element.set = "colors = lime;"));
    await cornerBecomes(page, [0, 255, 0, 255]);
});

test("properties set before the package loads take effect", async () => {
    const page = await open(`<star-wheel></star-wheel><script>document.querySelector("star-wheel").toml = ${JSON.stringify(flat("red"))}</script>`);
    await cornerBecomes(page, [255, 0, 0, 255]);
});

test("set keeps semicolons and signs that belong to a text", async () => {
    const page = await playing({ scene: "cracktro", paused: "", time: 4, set: "text=A; B, <C>;\n seed=5" });
    const expected = programFrame({ scene: "cracktro", time: 4, width: 320, height: 180, set: { text: "A; B, <C>", seed: 5 } });
    assert.ok(worstDifference(await shownPixels(page), expected) <= 1);
});

test("the last scene asked for wins", async () => {
    site.write("slow.toml", flat("red"));
    const page = await open();
    await page.evaluate(async (toml) => {
        void mount({ scene: "slow.toml" });
        await drawsIn(2);
        wheel.toml = toml;
    }, flat("blue"));
    await cornerBecomes(page, [0, 0, 255, 255]);
    await page.evaluate(() => drawsIn(20));
    assert.deepEqual([...(await shownPixels(page)).subarray(0, 3)], [0, 0, 255]);
});

test("it follows its size and the pixel ratio, up to a limit", async () => {
    const page = await playing({ paused: "" }, { deviceScaleFactor: 2 });
    assert.deepEqual(await canvasSize(page), [640, 360]);
    await drawsAfter(page, () => (wheel.style.height = "100px"));
    assert.deepEqual(await canvasSize(page), [640, 200]);
    assert.ok(hasPicture(await shownPixels(page)));
    await drawsAfter(page, () => (wheel.style.cssText = "width: 1920px; height: 1080px"));
    assert.deepEqual(await canvasSize(page), [1920, 1080]);
    await drawsAfter(page, () => wheel.setAttribute("max-pixels", 1280 * 720));
    assert.deepEqual(await canvasSize(page), [1280, 720]);
});

test("it runs by the clock, not by frames", async () => {
    const page = await playing();
    await drawsAfter(page, () => {
        wheel.currentTime = 1;
        const now = performance.now.bind(performance);
        performance.now = () => now() + 500_000;
        wheel.pause();
    });
    const time = await page.evaluate(() => wheel.currentTime);
    assert.ok(time >= 501 && time < 600, `it is at ${time} s`);
    assert.ok(worstDifference(await shownPixels(page), programFrame({ scene: "retro", time, width: 320, height: 180 })) <= 1);
});

test("it does no work while nobody can see it, and resumes", async () => {
    const page = await playing();
    const setHidden = (value) => `Object.defineProperty(document, "hidden", { value: ${value}, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"))`;
    for (const [hide, show] of [
        [() => (wheel.style.marginTop = "2000px"), () => wheel.scrollIntoView()],
        [() => (wheel.hidden = true), () => { wheel.hidden = false; wheel.scrollIntoView(); }],
        [() => (wheel.style.visibility = "hidden"), () => (wheel.style.visibility = "")],
        [() => (document.body.style.visibility = "hidden"), () => (document.body.style.visibility = "")],
        [setHidden(true), setHidden(false)],
        [() => wheel.remove(), async () => { document.body.append(wheel); wheel.scrollIntoView(); await next(wheel); }],
    ]) {
        assert.equal(await drawsAfter(page, hide), 0, String(hide));
        assert.equal(await page.evaluate(async () => { globalThis.frameRequests = 0; await drawsIn(4); return globalThis.frameRequests; }), 0);
        assert.ok((await drawsAfter(page, show)) > 0, String(show));
    }
});

test("off screen it does not even load", async () => {
    const before = site.requests.length;
    const page = await open('<star-wheel scene="far.toml" style="margin-top: 2000px"></star-wheel>');
    await page.evaluate(() => drawsIn(10));
    assert.deepEqual(site.requests.slice(before).filter((path) => /toml|wasm/.test(path)), []);
});

test("paused, it stays paused whatever happens round it", async () => {
    const page = await playing();
    assert.equal(await drawsAfter(page, () => wheel.pause()), 0);
    const time = await page.evaluate(() => wheel.currentTime);
    for (const change of [
        () => (wheel.hidden = true),
        () => (wheel.hidden = false),
        () => (wheel.style.width = "200px"),
        () => { wheel.scene = "warp"; return next(wheel); },
        async () => { wheel.remove(); await drawsIn(2); document.body.append(wheel); return next(wheel); },
    ]) {
        assert.equal(await drawsAfter(page, change), 0, String(change));
    }
    assert.equal(await page.evaluate(() => wheel.currentTime), time);
    assert.ok(hasPicture(await shownPixels(page)));
    assert.ok((await drawsAfter(page, () => wheel.play())) > 0);
});

test("seeks that flash while it is paused hold the picture for a second, and are no error", async () => {
    const page = await playing({ scene: "k29", paused: "" });
    for (let step = 0; step < 24; ++step) await page.evaluate((time) => { wheel.currentTime = time; return drawsIn(3); }, step * 1.83);
    await page.evaluate(() => { wheel.play(); return new Promise((resume) => setTimeout(resume, 1100)); });
    assert.equal(await page.evaluate(() => wheel.error), undefined);
    assert.ok((await page.evaluate(() => drawsIn(5))) > 0);
});

test("under reduced motion it shows a still, unless the page asks for more", async () => {
    const page = await playing({}, { reducedMotion: "reduce" });
    assert.equal(await drawsAfter(page, () => wheel.play()), 0);
    assert.ok(hasPicture(await shownPixels(page)));
    assert.ok((await drawsAfter(page, () => wheel.setAttribute("motion", "always"))) > 0);
    assert.equal(await drawsAfter(page, () => wheel.removeAttribute("motion")), 0);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    assert.ok((await drawsAfter(page, () => undefined)) > 0);
});

test("a scene that never moves is drawn once", async () => {
    assert.equal(await drawsAfter(await playing({ toml: flat("red") }), () => undefined), 0);
});

test("its memory does not grow with changes, and is freed when it is removed", async () => {
    const page = await open();
    await page.evaluate(() => {
        const { instantiate } = WebAssembly;
        WebAssembly.instantiate = async (...args) => {
            const instance = await instantiate(...args);
            globalThis.memory = new WeakRef(instance.exports.memory);
            return instance;
        };
        return mount({ scene: "deep-space" });
    });
    const bytesAfterChanges = () => page.evaluate(async () => {
        for (let seed = 1; seed <= 15; ++seed) {
            wheel.set = `seed=${seed}`;
            await next(wheel);
        }
        return globalThis.memory.deref().buffer.byteLength;
    });
    // The flash check keeps samples of the last 1.25 s, from one scene to the next.
    await page.waitForTimeout(2000);
    // The heap's peak depends on the moments drawn, so it may take a few rounds to reach. A leak grows in every one.
    const sizes = [await bytesAfterChanges()];
    while (sizes.length < 6 && sizes.at(-1) !== sizes.at(-2)) sizes.push(await bytesAfterChanges());
    assert.equal(sizes.at(-1), sizes.at(-2), sizes.join());
    await page.evaluate(() => wheel.remove());
    await page.waitForFunction(() => { globalThis.gc(); return !globalThis.memory.deref(); }, undefined, { polling: 50 });
    assert.equal(await page.evaluate(() => canvasOf(wheel).width), 0);
});

test("bad input is an event that names cause and place, and the last good scene goes on", async () => {
    const page = await playing();
    for (const [name, value, pattern] of [
        ["scene", "wrap", /no preset named "wrap"[^]*warp/],
        ["scene", "scenes/absent.toml", /scenes\/absent.toml: status 404/],
        ["set", "sped=2", /sped=2[^]*speed/],
        ["set", "speed", /KEY=VALUE, not "speed"/],
        ["toml", "loop = 4\nseed = red", /scene:2:8/],
        ["max-pixels", "many", /max-pixels takes a positive number, not "many"/],
    ]) {
        const event = await page.evaluate((pair) => { wheel.setAttribute(...pair); return next(wheel); }, [name, value]);
        assert.match(event.message, pattern);
        assert.ok((await page.evaluate(() => drawsIn(4))) > 0);
        if (name === "max-pixels") continue;
        assert.equal(await page.evaluate((own) => { wheel.removeAttribute(own); return next(wheel); }, name), "load");
    }
});

test("a missing module is an error, and useWasm mends it", async () => {
    const page = await open();
    await page.evaluate(() => starwheel.useWasm("absent.wasm"));
    assert.match((await page.evaluate(() => mount({}))).message, /absent.wasm: status 404/);
    await page.evaluate(() => starwheel.useWasm("node_modules/starwheel/starwheel.wasm"));
    assert.equal(await page.evaluate(() => { wheel.scene = "warp"; return next(wheel); }), "load");
});

test("running out of memory is an error, from which another scene recovers", async () => {
    const page = await open();
    const event = await page.evaluate(() => mount({ scene: "warp", "max-pixels": 3e8 }, "width: 16384px; height: 16384px"));
    assert.match(event.message, /more memory/);
    assert.equal(await page.evaluate(() => { wheel.style.cssText = ""; wheel.scene = "retro"; return next(wheel); }), "load");
});

test("a scene that strobes is refused, unless the page allows it", async () => {
    const page = await open();
    assert.equal((await page.evaluate(() => mount({ scene: "k29", set: "speed=30" }))).code, "flashing");
    assert.equal(await page.evaluate(() => globalThis.draws), 0);
    assert.equal(await page.evaluate(() => { wheel.set += "; allow_flashing=true"; return next(wheel); }), "load");
});

test("the guard stops a scene that begins to flash later", async () => {
    const opacity = "[{ at = 0, value = 0, ease = 'hold' }, { at = 1, value = 1, ease = 'hold' }]";
    const page = await playing({ toml: `[[layer]]\neffect = "spiral"\ncolors = ["black", "white"]\nspeed = 6\nopacity = ${opacity}` });
    assert.equal((await page.evaluate(() => next(wheel))).code, "flashing");
    assert.equal(await drawsAfter(page, () => wheel.play()), 0);
});

test("a fetched scene is checked before its first frame, and cannot excuse itself", async () => {
    const page = await open();
    for (const [index, start] of ["", "allow_flashing = true\n", "fps = 1\n"].entries()) {
        site.write(`flash-${index}.toml`, start + flashingScene);
        assert.equal((await page.evaluate((scene) => mount({ scene }, "height: 50px"), `flash-${index}.toml`)).code, "flashing");
    }
    assert.equal(await page.evaluate(() => globalThis.draws), 0);
    assert.equal(await page.evaluate(() => mount({ scene: "flash-0.toml", set: "allow_flashing=true" })), "load");
});
