/* global mount, next, pixelsOf, wheel */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { hasPicture, pageHelpers, programFrame, programMessage, runProgram, shownPixels, siteForTests, worstDifference } from "./helpers.js";

const site = siteForTests();
const presets = JSON.parse(runProgram(["list", "--json"]));
const open = () => site.open("", { setUp: pageHelpers, viewport: { width: 800, height: 600 } });

async function shown(page, { scene, time, width, height, transparent, set = {} }) {
    const pairs = Object.entries(set).map((pair) => pair.join("="));
    const attributes = { scene, time, paused: "", set: pairs.join(";"), ...(transparent && { transparent: "" }) };
    const event = await page.evaluate(([own, size]) => mount(own, size), [attributes, `width: ${width}px; height: ${height}px`]);
    assert.equal(event, "load");
    const pixels = await shownPixels(page);
    await page.evaluate(() => wheel.remove());
    return pixels;
}

async function assertSameAsProgram(page, frame, tolerance = 1) {
    const expected = programFrame(frame, site.folder);
    assert.ok(hasPicture(expected), `${frame.scene} is blank`);
    const difference = worstDifference(await shown(page, frame), expected);
    assert.ok(difference <= tolerance, `${JSON.stringify(frame)} differs by ${difference} levels`);
}

const posterized = ["retro", "cracktro"];

for (const { name, kind } of presets.filter((preset) => preset.name !== "k29-pascal")) {
    test(`${name} shows what the program renders`, async () => {
        const page = await open();
        // Each has its own way to set a system font. The pixel font is the core's.
        const set = /^font = "Inter/m.test(runProgram(["show", name]).toString()) ? { font: "pixel" } : {};
        if (posterized.includes(name)) set["lens.posterize"] = "";
        const tolerance = kind === "classics" ? 0 : 1;
        // The stinger is clear once it has ended.
        const [early, late] = name === "stinger" ? [0.75, 1.1] : [2.5, 3600.75];
        await assertSameAsProgram(page, { scene: name, set, time: early, width: 640, height: 400 }, tolerance);
        await assertSameAsProgram(page, { scene: name, set, time: late, width: 333, height: 411, transparent: true });
    });
}

async function assertFewPixelsDiffer(frame, oneIn) {
    const [actual, expected] = [await shown(await open(), frame), programFrame(frame)];
    assert.ok(hasPicture(expected));
    let differing = 0;
    for (let at = 0; at < expected.length; at += 4) differing += actual.readUInt32LE(at) !== expected.readUInt32LE(at);
    assert.ok(differing <= (frame.width * frame.height) / oneIn, `${differing} pixels differ`);
}

// On x86 the program paints it with 80-bit numbers, as the original did. WebAssembly has doubles.
test("k29-pascal shows what the program renders, but for a pixel in a thousand", () =>
    assertFewPixelsDiffer({ scene: "k29-pascal", time: 2.5, width: 640, height: 480 }, 1000));

// Rounding decides a pixel that lies midway between two of the colours.
test("a posterized scene shows what the program renders, but for a pixel in a thousand", async () => {
    for (const scene of posterized) await assertFewPixelsDiffer({ scene, time: 2.5, width: 384, height: 216 }, 1000);
});

const imageScene = (file, more = "") => `background = "#203040"\n[[layer]]\neffect = "image"\nfile = "${file}"\n${more}`;
const frameOf = (scene, more = {}) => ({ scene, time: 1.3, width: 320, height: 180, ...more });

// Two decoders may round a level differently, which scaling in linear light would magnify.
const ownSize = { width: 73, height: 41 };
// That level, and one more for shading on another processor.
const decoderTolerance = 2;

function writePng(name, format, flags = []) {
    const source = "testsrc2=size=74x42,format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='3*X',scale=73:41";
    execFileSync("ffmpeg", ["-v", "error", "-y", "-f", "lavfi", "-i", source, "-frames:v", "1", "-pix_fmt", format, ...flags, name], { cwd: site.folder });
}

test("every kind of PNG is read as the program reads it", async () => {
    const page = await open();
    const formats = ["rgba", "rgb24", "gray", "ya8", "monob", "pal8", "rgb48be", "rgba64be"];
    const variants = [...formats.map((format) => [format, ["-pred", "mixed"]]),
        ...["sub", "up", "avg", "paeth"].map((filter) => ["rgba", ["-pred", filter]]),
        ["rgba", ["-flags", "+ildct"]], ["pal8", ["-flags", "+ildct"]], ["rgba64be", ["-flags", "+ildct"]],
        ...["rgb24", "pal8"].map((format) => [format, ["-color_trc", "gamma28"]])];
    for (const [index, [format, flags]] of variants.entries()) {
        writePng(`${format}-${index}.png`, format, flags);
        site.write(`${format}-${index}.toml`, imageScene(`${format}-${index}.png`));
        await assertSameAsProgram(page, frameOf(`${format}-${index}.toml`, ownSize), decoderTolerance);
    }
});

const svgOf = (content) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1.6 0.9">${content}</svg>`;

test("a JPEG and a WebP are read as the program reads them, and turned upright", async () => {
    const page = await open();
    writePng("logo.webp", "bgra", ["-lossless", "1"]);
    writePng("photo.jpg", "yuvj444p");
    const photo = readFileSync(join(site.folder, "photo.jpg"));
    const quarterTurn = Buffer.from("ffe10022457869660000" + "4d4d002a00000008000101120003000000010006000000000000", "hex");
    site.write("turned.jpg", Buffer.concat([photo.subarray(0, 2), quarterTurn, photo.subarray(2)]));
    for (const file of ["logo.webp", "photo.jpg", "turned.jpg"]) {
        site.write(`${file}.toml`, imageScene(file));
        await assertSameAsProgram(page, frameOf(`${file}.toml`, file === "turned.jpg" ? { width: 41, height: 73 } : ownSize), decoderTolerance);
    }
});

test("an SVG is as sharp as in the program, and fetches nothing", async () => {
    const page = await open();
    const boxes = '<rect x="0.8" width="0.8" height="0.45" fill="orange"/><rect y="0.45" width="0.8" height="0.45" fill="white" opacity="0.25"/>';
    site.write("logo.svg", svgOf(`${boxes}<image href="${site.address}/linked.png" width="1" height="1"/>`));
    for (const [index, keys] of ["", "scale = 8", 'fit = "stretch"'].entries()) {
        site.write(`svg-${index}.toml`, imageScene("logo.svg", keys));
        await assertSameAsProgram(page, frameOf(`svg-${index}.toml`, { height: index === 2 ? 400 : 180 }));
    }
    assert.ok(!site.requests.includes("/linked.png"));
});

test("a palette cycles, and sprites fly, from files beside the scene", async () => {
    const page = await open();
    mkdirSync(join(site.folder, "art"));
    writePng("art/indexed.png", "pal8");
    writePng("art/sprite.png", "rgba");
    site.write("art/cycle.toml", imageScene("indexed.png", 'cycle = "0-255"\nspeed = 0.125\n'));
    site.write("art/sprites.toml", '[[layer]]\neffect = "starfield"\nshape = "sprite"\nsprite = "sprite.png"\ncount = 20\n');
    // So many colours flash as they go round.
    const set = { allow_flashing: true };
    await assertSameAsProgram(page, frameOf("art/cycle.toml", { set }));
    await assertSameAsProgram(page, frameOf("art/sprites.toml"));
    assert.equal(site.requests.filter((path) => path === "/art/sprite.png").length, 1);
});

test("a picture that cannot be used is named, with the line that wants it", async () => {
    const page = await open();
    writePng("whole.png", "rgba");
    site.write("cut.png", readFileSync(join(site.folder, "whole.png")).subarray(0, 300));
    site.write("words.png", "This is no picture.");
    site.write("open.svg", svgOf("<g>"));
    const doubling = Array.from({ length: 30 }, (_, i) => `<g id="g${i}"><use href="#g${i + 1}"/><use href="#g${i + 1}"/></g>`);
    site.write("copies.svg", svgOf(doubling.join("")));
    for (const [file, cause] of [["cut.png", "cut short"], ["open.svg", "damaged"], ["copies.svg", "200000 elements"], ["words.png", "not a PNG"], ["absent.png", "status 404"]]) {
        const { message, line } = await page.evaluate((toml) => mount({ toml }), imageScene(file));
        assert.match(message, new RegExp(`cannot read "${file}": .*${cause}`));
        assert.equal(line, 4);
        await page.evaluate(() => wheel.remove());
    }
});

test("a file's name may have any characters, and one that failed is fetched again", async () => {
    const page = await open();
    assert.match((await page.evaluate((toml) => mount({ toml }), imageScene("late.png"))).message, /404/);
    writePng("late.png", "rgba");
    assert.equal(await page.evaluate(() => { wheel.set = "seed=2"; return next(wheel); }), "load");
    for (const name of ["logo #1.png", "100% what?.png"]) site.write(name, readFileSync(join(site.folder, "late.png")));
    for (const file of ["logo #1.png", "100% what?.png", "late.png?v=2", "logo%20%231.png", `${site.address}/late.png#part`]) {
        assert.equal(await page.evaluate((toml) => { wheel.toml = toml; return next(wheel); }, imageScene(file)), "load", file);
    }
});

test("values follow a sound from a file or from samples, whose module only then is fetched", async () => {
    const page = await open();
    const drums = "aevalsrc=sin(2*PI*60*t)*exp(-12*mod(t\\,0.5)):s=48000:d=3";
    execFileSync("ffmpeg", ["-v", "error", "-y", "-f", "lavfi", "-i", drums, "drums.wav"], { cwd: site.folder });
    const layer = '[[layer]]\neffect = "gradient"\ncolors = ["red", "white"]\nopacity = { audio = "bass", from = 0.1, to = 1 }';
    site.write("drums.toml", `audio = "drums.wav"\n${layer}`);
    const frame = frameOf("drums.toml", { time: 1.05 });
    const hasSoundModule = () => site.requests.some((path) => path.includes("/sound/"));

    await page.evaluate(([toml, time]) => mount({ toml, time, paused: "" }), [layer, frame.time]);
    assert.ok(!hasSoundModule());
    assert.ok(worstDifference(await shownPixels(page), programFrame(frame, site.folder)) > 20);
    assert.equal(await page.evaluate(async () => {
        wheel.sound = await new OfflineAudioContext(1, 1, 48000).decodeAudioData(await (await fetch("drums.wav")).arrayBuffer());
        return next(wheel);
    }), "load");
    assert.ok(hasSoundModule());
    assert.ok(worstDifference(await shownPixels(page), programFrame(frame, site.folder)) <= 2);
    await page.evaluate(() => wheel.remove());
    await assertSameAsProgram(page, frame, 2);
});

test("a text may come from a file beside the scene", async () => {
    site.write("words.txt", "HELLO\nAGAIN\n");
    site.write("words.toml", '[[layer]]\neffect = "text"\nfont = "pixel"\ntext_file = "words.txt"');
    await assertSameAsProgram(await open(), frameOf("words.toml"));
});

test("files at hand are not fetched", async () => {
    const page = await open();
    writePng("local.png", "rgba");
    await page.evaluate((toml) => mount({ toml }), imageScene("lent.png"));
    const before = site.requests.length;
    const event = await page.evaluate((bytes) => {
        wheel.files = new Map([["lent.png", new Blob([Uint8Array.from(bytes)])]]);
        return next(wheel);
    }, [...readFileSync(join(site.folder, "local.png"))]);
    assert.equal(event, "load");
    assert.ok(await page.evaluate(() => new Set(new Uint32Array(pixelsOf(wheel).buffer)).size > 100));
    assert.deepEqual(site.requests.slice(before), []);
});

/** The box round the bright pixels, and how many they are. */
function inkOf(pixels, width) {
    const places = Array.from({ length: pixels.length / 4 }, (_, i) => i).filter((i) => pixels[4 * i] > 127);
    const ends = (values) => [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
    return { count: places.length, box: [...ends(places.map((i) => i % width)), ...ends(places.map((i) => Math.floor(i / width)))] };
}

test("text has the program's font, weight, wrapping and place", async () => {
    const page = await open();
    const fontFile = execFileSync("fc-match", ["--format", "%{file}", "Inter:italic"], { encoding: "utf8" });
    site.write("slanted.otf", readFileSync(fontFile));
    site.write("text.toml", '[[layer]]\neffect = "text"\ntext = "Back in <b>five</b> minutes, or perhaps in ten"\n');
    for (const set of [
        {},
        { font: "Inter Light", letter_spacing: 0.2, align: "left", font_size: 110 },
        { font_file: "slanted.otf", outline: 8, outline_color: "white", align: "right" },
    ]) {
        const frame = frameOf("text.toml", { width: 800, height: 450, set });
        const expected = inkOf(programFrame(frame, site.folder), 800);
        const actual = inkOf(await shown(page, frame), 800);
        const detail = JSON.stringify({ set, expected, actual });
        assert.ok(actual.box.every((edge, i) => Math.abs(edge - expected.box[i]) <= 4), detail);
        assert.ok(Math.abs(actual.count / expected.count - 1) < 0.12, detail);
    }
});

test("messages and notes are the program's, to the letter", async () => {
    const page = await open();
    const stars = '[[layer]]\neffect = "starfield"\n';
    const faults = ["sped = 2", "speed = 1e20", "star_size = -0.00001", "count = 1.5", 'shape = "é"', "speed = 1.2.3",
        'colors = ["#12345"]', "speed = [{ at = 9.87654321, value = 1 }]", "twinkle_rate = 7300.3", 'name = "a\u0001"'];
    for (const file of [...faults.map((fault) => stars + fault), Buffer.from(`${stars}name = "café"\nsped = 2`, "latin1")]) {
        site.write("fault.toml", file);
        const { message } = await page.evaluate(() => mount({ scene: `fault.toml?${Math.random()}` }));
        assert.equal(message, programMessage(["check", "fault.toml"], site.folder));
        await page.evaluate(() => wheel.remove());
    }

    await page.evaluate(() => mount({ scene: "spiral", set: "speed=0.31" }));
    const notes = await page.evaluate(() => wheel.info.notes.trim());
    assert.match(notes, /\d/);
    assert.ok(programMessage(["render", "spiral", "--set", "speed=0.31", "--time", "0", "-o", "spiral.png"], site.folder).includes(notes));
});
