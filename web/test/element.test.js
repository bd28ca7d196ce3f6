/* global browserFrames, canvasOf, comesToRest, goesOn, mount, next, pixelsOf, starwheel, wheel */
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

async function restsAfter(page, change = () => undefined) {
    await page.evaluate(change);
    assert.ok(await page.evaluate(() => comesToRest()), String(change));
}

async function playsAfter(page, change = () => undefined) {
    await page.evaluate(change);
    assert.ok(await page.evaluate(() => goesOn()), String(change));
}

async function sizeBecomes(page, size, change) {
    await page.evaluate(change);
    await page.waitForFunction((wanted) => [canvasOf(wheel).width, canvasOf(wheel).height].join() === wanted, size.join());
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
    await playsAfter(page);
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
    const page = await playing({ scene: "cracktro", paused: "", time: 4, set: "text=A; B, <C>;\n seed=5; lens.posterize=" });
    const expected = programFrame({ scene: "cracktro", time: 4, width: 320, height: 180, set: { text: "A; B, <C>", seed: 5, "lens.posterize": "" } });
    assert.ok(worstDifference(await shownPixels(page), expected) <= 1);
});

test("the last scene asked for wins", async () => {
    site.write("slow.toml", flat("red"));
    const page = await open();
    await page.evaluate(async (toml) => {
        void mount({ scene: "slow.toml" });
        await browserFrames(2);
        wheel.toml = toml;
    }, flat("blue"));
    await cornerBecomes(page, [0, 0, 255, 255]);
    await page.evaluate(() => browserFrames(20));
    assert.deepEqual([...(await shownPixels(page)).subarray(0, 3)], [0, 0, 255]);
});

test("it follows its size and the pixel ratio, up to a limit", async () => {
    const page = await playing({ paused: "" }, { deviceScaleFactor: 2 });
    assert.deepEqual(await canvasSize(page), [640, 360]);
    await sizeBecomes(page, [640, 200], () => (wheel.style.height = "100px"));
    assert.ok(hasPicture(await shownPixels(page)));
    await sizeBecomes(page, [1920, 1080], () => (wheel.style.cssText = "width: 1920px; height: 1080px"));
    await sizeBecomes(page, [1280, 720], () => wheel.setAttribute("max-pixels", 1280 * 720));
});

test("it runs by the clock, not by frames", async () => {
    const page = await playing({ set: "lens.posterize=" });
    await page.evaluate(() => {
        wheel.currentTime = 1;
        const now = performance.now.bind(performance);
        performance.now = () => now() + 500_000;
        wheel.pause();
        // The same frame, and an event once it is shown.
        wheel.set = "lens.posterize=; seed=1";
        return next(wheel);
    });
    const time = await page.evaluate(() => wheel.currentTime);
    assert.ok(time >= 501 && time < 600, `it is at ${time} s`);
    assert.ok(worstDifference(await shownPixels(page), programFrame({ scene: "retro", time, width: 320, height: 180, set: { "lens.posterize": "", seed: 1 } })) <= 1);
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
        await restsAfter(page, hide);
        await playsAfter(page, show);
    }
});

test("off screen it does not even load", async () => {
    const before = site.requests.length;
    const page = await open('<star-wheel scene="far.toml" style="margin-top: 2000px"></star-wheel>');
    await page.evaluate(() => browserFrames(10));
    assert.deepEqual(site.requests.slice(before).filter((path) => /toml|wasm/.test(path)), []);
});

test("an element that only touches the screen's edge is not seen", async () => {
    const page = await open('<star-wheel scene="retro" id="wheel" style="margin-top: 480px"></star-wheel>');
    await page.evaluate(() => browserFrames(10));
    assert.equal(page.workers().length, 0);
    await playsAfter(page, () => scrollBy(0, 2));
    await restsAfter(page, () => scrollTo(0, 0));
});

test("paused, it stays paused whatever happens round it", async () => {
    const page = await playing();
    await restsAfter(page, () => wheel.pause());
    const time = await page.evaluate(() => wheel.currentTime);
    for (const change of [
        () => (wheel.hidden = true),
        () => (wheel.hidden = false),
        () => (wheel.style.width = "200px"),
        () => { wheel.scene = "warp"; return next(wheel); },
        async () => { wheel.remove(); await browserFrames(2); document.body.append(wheel); return next(wheel); },
    ]) {
        await restsAfter(page, change);
    }
    assert.equal(await page.evaluate(() => wheel.currentTime), time);
    assert.ok(hasPicture(await shownPixels(page)));
    await playsAfter(page, () => wheel.play());
});

test("seeks that flash while it is paused hold the picture for a second, and are no error", async () => {
    const page = await playing({ scene: "k29", paused: "" });
    for (let step = 0; step < 24; ++step) await page.evaluate((time) => { wheel.currentTime = time; return browserFrames(3); }, step * 1.83);
    await page.evaluate(() => { wheel.play(); return new Promise((resume) => setTimeout(resume, 1100)); });
    assert.equal(await page.evaluate(() => wheel.error), undefined);
    await playsAfter(page);
});

test("under reduced motion it shows a still, unless the page asks for more", async () => {
    const page = await playing({}, { reducedMotion: "reduce" });
    await restsAfter(page, () => wheel.play());
    assert.ok(hasPicture(await shownPixels(page)));
    await playsAfter(page, () => wheel.setAttribute("motion", "always"));
    await restsAfter(page, () => wheel.removeAttribute("motion"));
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await playsAfter(page);
});

test("under reduced motion, a scene that starts empty shows a later still", async () => {
    const fadesIn = '[[layer]]\neffect = "starfield"\nopacity = [{ at = 0, value = 0 }, { at = 2, value = 1 }]';
    const page = await open("", { reducedMotion: "reduce" });
    for (const attributes of [{ scene: "outlaw" }, { toml: fadesIn }]) {
        assert.equal(await page.evaluate((own) => mount(own), attributes), "load");
        assert.ok(hasPicture(await shownPixels(page)), JSON.stringify(attributes));
        await page.evaluate(() => wheel.remove());
    }
});

test("a new speed continues from the present picture, and is no new scene", async () => {
    const frame = { scene: "cruise", time: 7, width: 320, height: 180 };
    const page = await playing({ scene: frame.scene, time: frame.time, paused: "" });
    const before = await shownPixels(page);
    for (const speed of [0.3, 1.5]) assert.equal(await page.evaluate((own) => { wheel.set = `speed=${own}`; return next(wheel); }, speed), "update");
    assert.ok(worstDifference(await shownPixels(page), before) <= 1);

    assert.equal(await page.evaluate(() => { wheel.currentTime = 7; wheel.set = "speed=1"; return next(wheel); }), "update");
    assert.ok(worstDifference(await shownPixels(page), programFrame({ ...frame, set: { speed: 1 } })) <= 1);
});

test("set may change on every frame, from before the first", async () => {
    const page = await open();
    const events = await page.evaluate(async () => {
        const seen = { load: 0, update: 0, error: 0 };
        void mount({ scene: "retro" });
        for (const type of Object.keys(seen)) wheel.addEventListener(type, () => ++seen[type]);
        for (let frame = 0; seen.update < 10 && !seen.error; ++frame) {
            wheel.set = `speed=${0.5 + 0.3 * Math.sin(frame / 20)}`;
            await browserFrames(1);
        }
        return seen;
    });
    assert.deepEqual([events.load, events.error], [1, 0]);
});

test("it plays on while the page's thread is busy", async () => {
    const page = await playing();
    await playsAfter(page);
    const drawn = await page.evaluate(async () => {
        const before = globalThis.draws;
        for (const end = performance.now() + 1000; performance.now() < end; );
        await new Promise((resume) => setTimeout(resume, 50));
        return globalThis.draws - before;
    });
    assert.ok(drawn > 6, `${drawn} pictures`);
});

test("on a slow device it draws fewer pixels, but all of them when paused", async () => {
    const page = await open("<script>msPerMegapixel = 600</script>");
    await page.evaluate(() => mount({ toml: '[[layer]]\neffect = "starfield"', "min-pixels": 320 * 180 }, "width: 640px; height: 360px"));
    await page.waitForFunction(() => canvasOf(wheel).width < 640);
    await sizeBecomes(page, [640, 360], () => wheel.pause());
});

test("its background shows before the module has come", async () => {
    const page = await open();
    await page.route("**/*.wasm", () => undefined);
    for (const [attributes, background] of [
        [{ scene: "cruise", set: "background=navy" }, /^navy/],
        [{ scene: "warp" }, /^rgb\(/],
        [{ toml: 'background = ["red", "#00f"] # sky' }, /^linear-gradient\(red, rgb\(0, 0, 255\)\)/],
        [{ toml: 'background = "url(x.png)"' }, /^black/],
        [{ scene: "warp", transparent: "" }, /^$/],
    ]) {
        assert.match(await page.evaluate(async (own) => { void mount(own); await null; return canvasOf(wheel).style.background; }, attributes), background);
    }
});

test("where a policy forbids workers from blobs, it draws on the page's thread", async () => {
    const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";
    const page = await open(`<script>document.head.innerHTML = \`<meta http-equiv="Content-Security-Policy" content="${policy}">\`</script>`);
    assert.equal(await page.evaluate(() => mount({ scene: "retro" })), "load");
    assert.equal(await page.evaluate(() => globalThis.draws), 0);
    assert.ok(hasPicture(await shownPixels(page)));
});

test('"false" switches an attribute off, as React 18 means it to', async () => {
    const page = await playing({ paused: "false", transparent: "false" });
    await playsAfter(page);
    assert.equal((await shownPixels(page))[3], 255);
});

test("a server that hangs is an error", async () => {
    const page = await open();
    await page.route("**/hangs.toml", () => undefined);
    const { message } = await page.evaluate(() => {
        const { setTimeout } = globalThis;
        globalThis.setTimeout = (call, ms = 0) => setTimeout(call, ms >= 10_000 && globalThis.hurry ? 50 : ms);
        return starwheel.Engine.create().then(() => { globalThis.hurry = true; return mount({ scene: "hangs.toml" }); });
    });
    assert.match(message, /hangs.toml: its server sent nothing for 15 seconds/);
});

test("a scene that never moves is drawn once", async () => {
    await restsAfter(await playing({ toml: flat("red") }));
});

test("its memory does not grow with changes, and is freed when it is removed", async () => {
    const page = await open();
    await page.evaluate(() => mount({ scene: "deep-space" }));
    const bytesAfterChanges = () => page.evaluate(async () => {
        for (let seed = 1; seed <= 6; ++seed) {
            wheel.set = `seed=${seed}`;
            await next(wheel);
            wheel.set += "; brightness=2";
            await next(wheel);
        }
        return globalThis.workerBytes;
    });
    // The flash check keeps samples of the last 1.25 s, from one scene to the next.
    await page.waitForTimeout(2000);
    // The heap's peak depends on the moments drawn, so it may take a few rounds to reach. A leak grows in every one.
    const sizes = [await bytesAfterChanges()];
    while (sizes.length < 6 && sizes.at(-1) !== sizes.at(-2)) sizes.push(await bytesAfterChanges());
    assert.equal(sizes.at(-1), sizes.at(-2), sizes.join());
    assert.equal(page.workers().length, 1);
    await Promise.all([new Promise((closed) => page.workers()[0].on("close", closed)), page.evaluate(() => wheel.remove())]);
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
        await playsAfter(page);
        if (name === "max-pixels") continue;
        assert.equal(await page.evaluate((own) => { wheel.removeAttribute(own); return next(wheel); }, name), "load");
    }
});

test("a missing module is an error, and useWasm mends it", async () => {
    const page = await open();
    await page.evaluate(() => starwheel.useWasm("absent.wasm"));
    assert.match((await page.evaluate(() => mount({}))).message, /absent.wasm: status 404/);
    site.write("index.wasm", "<!doctype html>");
    const { message } = await page.evaluate(() => { starwheel.useWasm("index.wasm"); wheel.scene = "retro"; return next(wheel); });
    assert.match(message, /index.wasm: the file is something else/);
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
    // It shows a still at once, but never moves.
    assert.equal(await page.evaluate(() => globalThis.draws), 1);
    assert.equal(await page.evaluate(() => { wheel.set += "; allow_flashing=true"; return next(wheel); }), "load");
});

test("the guard stops a scene that begins to flash later", async () => {
    const opacity = "[{ at = 0, value = 0, ease = 'hold' }, { at = 1, value = 1, ease = 'hold' }]";
    const page = await playing({ toml: `[[layer]]\neffect = "spiral"\ncolors = ["black", "white"]\nspeed = 6\nopacity = ${opacity}` });
    assert.equal((await page.evaluate(() => next(wheel))).code, "flashing");
    await restsAfter(page, () => wheel.play());
});

test("a fetched scene is checked before it moves, and cannot excuse itself", async () => {
    const page = await open();
    for (const [index, start] of ["", "allow_flashing = true\n", "fps = 1\n"].entries()) {
        site.write(`flash-${index}.toml`, start + flashingScene);
        assert.equal((await page.evaluate((scene) => mount({ scene }, "height: 50px"), `flash-${index}.toml`)).code, "flashing");
    }
    assert.equal(await page.evaluate(() => globalThis.draws), 3);
    assert.equal(await page.evaluate(() => mount({ scene: "flash-0.toml", set: "allow_flashing=true" })), "load");
});
