/* global mount, wheel */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { pageHelpers, programFrame, shownPixels, siteForTests, worstDifference } from "./helpers.js";

const site = siteForTests();
const [width, height] = [480, 200];
const open = () => site.open("", { setUp: pageHelpers, viewport: { width: 800, height: 600 } });
let scenes = 0;

/** A text layer with these keys, from the page and from the program. */
async function drawn(page, keys) {
    const scene = `text-${++scenes}.toml`;
    site.write(scene, `[[layer]]\neffect = "text"\nfont_size = 300\n${keys}\n`);
    const event = await page.evaluate(([own, size]) => mount(own, size), [{ scene, time: 0, paused: "" }, `width: ${width}px; height: ${height}px`]);
    assert.equal(event, "load");
    const pixels = await shownPixels(page);
    const notes = await page.evaluate(() => wheel.info.notes);
    await page.evaluate(() => wheel.remove());
    return { pixels, notes, program: () => programFrame({ scene, time: 0, width, height, set: {} }, site.folder) };
}

function count(pixels, isWanted) {
    let found = 0;
    for (let i = 0; i < pixels.length; i += 4) found += Number(isWanted(pixels[i], pixels[i + 1], pixels[i + 2]));
    return found;
}

/** The stretches of columns that have any light. */
function separateMarks(pixels) {
    const isLit = (x) => Array.from({ length: height }, (_, y) => pixels[4 * (y * width + x) + 1]).some((level) => level > 60);
    return Array.from({ length: width }, (_, x) => (isLit(x) ? "#" : " ")).join("").trim().split(/ +/).length;
}

function assertAsProgram({ pixels, program }, isWanted, label) {
    const [actual, expected] = [count(pixels, isWanted), count(program(), isWanted)];
    assert.ok(expected > 100 && Math.abs(actual / expected - 1) < 0.15, `${label}: ${actual} pixels, against ${expected}`);
}

test("joined scripts take no spacing, and Latin beside them does", async () => {
    const page = await open();
    for (const [text, marks] of [["سلمت", 1], ["___ A سلمت", 5], ["سلمت A__", 4]]) {
        const { pixels } = await drawn(page, `font = "DejaVu Sans"\nletter_spacing = 0.3\ntext = "${text}"`);
        assert.equal(separateMarks(pixels), marks, text);
    }
});

test("emoji keep their colours inside an outline", async () => {
    const frame = await drawn(await open(), 'text = "I😀"\ncolors = "#00ff00"\noutline = 20\noutline_color = "#0000ff"');
    assertAsProgram(frame, (red, green, blue) => red > 220 && green > 160 && blue < 110, "the face");
    assertAsProgram(frame, (red, green, blue) => red < 60 && green < 60 && blue > 127, "the outline");
    assert.equal(frame.notes, "");
});

test("WOFF2 and variable fonts are the program's, and each substitute gets a note", async () => {
    const page = await open();
    for (const file of ["bars.woff2", "bars-variable.ttf"]) site.write(file, readFileSync(new URL(`../../tests/data/fonts/${file}`, import.meta.url)));
    for (const keys of ['font_file = "bars.woff2"', 'font_file = "bars-variable.ttf"', 'font_file = "bars-variable.ttf"\nfont = "Black"', 'font = "DejaVu Sans Condensed Bold"']) {
        const frame = await drawn(page, `text = "AAA"\n${keys}`);
        assertAsProgram(frame, (red) => red > 127, keys);
        assert.equal(frame.notes, "", keys);
    }
    for (const [keys, note] of [
        ['font = "No Such Face"', /has no font "No Such Face"/],
        ['text = "AB"\nfont_file = "bars.woff2"', /lacks "B"/],
        ['text = "A"\nfont_file = "bars.woff2"\nfont = "Bold"', /nearest style/],
        ['font = "Inter Expanded"', /nearest style/],
    ]) {
        assert.match((await drawn(page, keys)).notes, note);
    }
});

test("a web font that is split by unicode-range is drawn whole, from a style sheet or a script", async () => {
    site.write("bars.woff2", readFileSync(new URL("../../tests/data/fonts/bars.woff2", import.meta.url)));
    site.write("split.css", ["U+20", "U+41"].map((range) => `@font-face { font-family: Split; src: url(bars.woff2?${range}); unicode-range: ${range} }`).join(""));
    const script = ["U+20", "U+41"].map((range) => `document.fonts.add(new FontFace("Split", "url(bars.woff2)", { unicodeRange: "${range}" }));`);
    for (const [body, isInWorker] of [['<link rel="stylesheet" href="split.css">', true], [`<script>${script.join("")}</script>`, false]]) {
        const page = await site.open(body, { setUp: pageHelpers });
        const { pixels, notes } = await drawn(page, 'text = "AAA"\nfont = "Split"');
        assert.equal(notes, "");
        assert.equal(await page.evaluate(() => globalThis.draws > 0), isInWorker);
        assert.ok(worstDifference(pixels, (await drawn(page, 'text = "AAA"\nfont_file = "bars.woff2"')).pixels) <= 1, body);
    }
});

test("a countdown looks as the program's does, and only its changed digit moves", async () => {
    const page = await open();
    const countdown = (seconds) => drawn(page, `font = "Inter Bold"\ntext = "In {time}"\ncountdown = ${seconds}`);
    const [wide, narrow] = [await countdown(10), await countdown(11)];
    assertAsProgram(narrow, (_red, green) => green > 128, "In 0:11");
    const hasChanged = (x) => Array.from({ length: height }, (_, y) => 4 * (y * width + x)).some((i) => wide.pixels[i] !== narrow.pixels[i]);
    const columns = Array.from({ length: width }, (_, x) => x).filter(hasChanged);
    assert.ok(columns.length > 0 && columns.at(-1) - columns[0] < 0.7 * 300 * (height / 1080), `columns ${columns[0]} to ${columns.at(-1)}`);
});
