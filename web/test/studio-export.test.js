// The studio's files beside those of `starwheel render`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { decode } from "fast-png";
import { unzipSync } from "fflate";

import { flashingScene, programMessage, runProgram, siteForTests, worstDifference } from "./helpers.js";
import { chooseFile, exported, linkTo, openStudio, planExport, stageHas } from "./studio-page.js";
import { compareFrames, decodeFrames, decodeSound, probe } from "./video-measures.js";

const site = siteForTests();
const [width, height] = [640, 360];
const top = `size = "${width}x${height}"\nfps = 30\n`;
// Dark gradients, which band, under coloured stars, which ring.
const sky = `${top}loop = 1
background = ["#02030c", "#1a0e3c"]
[[layer]]
effect = "nebula"
backdrop = true
colors = ["#c82814", "#1030d0"]
[[layer]]
effect = "starfield"
count = 400
speed = 0.1
shape = "glow"
colors = ["#88b0ff", "#ffb060"]
`;

const open = (toml, more = "", options = {}) => openStudio(site, linkTo(toml) + more, options);

/** Gives the file's path, or for the extension "rgba" the exact frames. */
function render(toml, extension, ...flags) {
    site.write("scene.toml", toml);
    const path = join(site.folder, `program.${extension}`);
    runProgram(["render", "scene.toml", ...flags, "-o", path], site.folder);
    return extension === "rgba" ? readFileSync(path) : path;
}

test("MP4 and WebM have the program's frames and tags, and are compared with its files for colour and banding", async (t) => {
    const page = await open(sky);
    const exact = render(sky, "rgba");
    for (const format of ["mp4", "webm"]) {
        await planExport(page, format);
        await page.locator("#export-status", { hasText: "30 frames at 30 fps" }).waitFor();
        const notes = await page.textContent("#export-note");
        const files = [await exported(site, page, format), render(sky, format)];
        const facts = files.map((file) => {
            const { video, seconds } = probe(file);
            const names = ["codec_name", "width", "height", "r_frame_rate", "nb_read_packets", "color_range", "color_space", "color_primaries", "color_transfer"];
            return [seconds, ...names.map((name) => video[name])];
        });
        assert.deepEqual(facts[0], facts[1]);
        const [own, program] = files.map((file) => compareFrames(decodeFrames(file), exact, width, height));
        t.diagnostic(`${format}: ${JSON.stringify({ own, program })}`);
        assert.ok(own.colorShift < 0.5, `${format} shifts colours by ${own.colorShift}`);
        // Chromium's own H.264 encoder falls short of the program's at any bit rate. The dialog must then say so.
        const isCoarse = format === "mp4" && /WebM is sharper/.test(notes);
        assert.ok(own.psnr > (isCoarse ? 38 : program.psnr - 1), `${format} has ${own.psnr} dB against ${program.psnr}`);
        assert.ok(own.banding < (isCoarse ? 0.6 : program.banding + 0.1), `${format} bands by ${own.banding} against ${program.banding}`);
    }
    assert.deepEqual(page.faults, []);
});

test("a GIF and PNGs are the program's", async (t) => {
    const page = await open(sky);
    const exact = render(sky, "rgba");
    const [own, program] = [await exported(site, page, "gif"), render(sky, "gif")];
    assert.deepEqual([probe(own).video.nb_read_packets, probe(own).seconds], ["30", 1]);
    assert.ok(readFileSync(own).includes("NETSCAPE2.0"));
    // Shading may differ by a level in WebAssembly, and so may the palette.
    const [ownErrors, programErrors] = [own, program].map((file) => compareFrames(decodeFrames(file), exact, width, height));
    t.diagnostic(`gif: ${JSON.stringify({ own: ownErrors, program: programErrors })}`);
    assert.ok(ownErrors.psnr > programErrors.psnr - 0.3 && ownErrors.banding < programErrors.banding + 0.1);

    const frames = unzipSync(readFileSync(await exported(site, page, "png-frames", { size: "427x240" })));
    assert.deepEqual(Object.keys(frames), Array.from({ length: 30 }, (_, i) => `frame${String(i).padStart(4, "0")}.png`));
    const last = decode(readFileSync(render(sky, "png", "--size", "427x240", "--time", String(29 / 30))));
    assert.ok(decode(frames["frame0029.png"], { checkCrc: true }).data.every((level, i) => Math.abs(level - last.data[i]) <= 1));

    await page.keyboard.press("Escape");
    await page.fill("#time", "0.5");
    await planExport(page, "png");
    await page.check("#export-transparent");
    const still = decode(readFileSync(await exported(site, page, "png", { size: "640x360" })), { checkCrc: true });
    assert.ok(worstDifference(still.data, render(sky, "rgba", "--alpha", "--time", "0.5")) <= 1);
});

test("a busy scene's GIF is small enough to post, and the dialog says what it gave up", async () => {
    const page = await open(`loop = 4\n[[layer]]\neffect = "starfield"\ncount = 9000\nspeed = 0.2\ntrail = 0.2\ncolors = ["#88b0ff", "#ffb060"]\n`);
    const file = await exported(site, page, "gif");
    assert.ok(readFileSync(file).length <= 10e6);
    const { video, seconds } = probe(file);
    assert.equal(seconds, 4);
    assert.match(await page.textContent("#export-note"), new RegExp(`To fit 10.0 MB, the GIF is ${video.width}x${video.height}`));
});

test("a classic's GIF is the program's, byte for byte", async () => {
    const toml = runProgram(["show", "stos", "--set", "size=640x360"]).toString();
    assert.ok(readFileSync(await exported(site, await open(toml), "gif")).equals(readFileSync(render(toml, "gif"))));
});

test("WebM keeps alpha, which is exact where a stinger is all clear or all solid", async (t) => {
    const fade = '[{at = 0, value = 0, ease = "hold"}, {at = 0.1, value = 0}, {at = 0.4, value = 1}, {at = 0.6, value = 1}, {at = 0.9, value = 0}]';
    const toml = `${top}loop = 0\nduration = 1\n[[layer]]\neffect = "starfield"\nopacity = ${fade}\n[[layer]]\neffect = "spiral"\nopacity = ${fade}\n`;
    const exact = render(toml, "rgba", "--alpha");
    const page = await open(toml, "&transparent=1");
    const frames = decodeFrames(await exported(site, page, "webm"));
    const [, cutMs] = /cut point (\d+ ms)/.exec(programMessage(["render", "scene.toml", "--alpha", "-o", "program.webm"], site.folder));
    assert.ok((await page.textContent("#export-note")).includes(`Transition Point is ${cutMs}`));
    assert.equal(frames.length, exact.length);
    const alphasOf = (pixels, index) => new Set(pixels.subarray(4 * width * height * index, 4 * width * height * (index + 1)).filter((_, i) => i % 4 === 3));
    for (const [index, alpha] of [[0, 0], [13, 255], [16, 255], [29, 0]]) assert.deepEqual([alphasOf(frames, index), alphasOf(exact, index)], [new Set([alpha]), new Set([alpha])]);
    const [own, program] = [frames, decodeFrames(join(site.folder, "program.webm"))].map((pixels) => compareFrames(pixels, exact, width, height));
    t.diagnostic(`alpha: ${JSON.stringify({ own, program })}`);
    assert.ok(own.alphaError < program.alphaError + 0.1 && own.colorShift < 0.5);
});

/** A kick drum at each of those times. */
function writeSong(seconds, hits) {
    const kicks = hits.map((at) => `gte(t,${at})*0.8*exp(-25*abs(t-${at}))*sin(2*PI*70*(t-${at}))`).join("+");
    const path = join(site.folder, "song.wav");
    execFileSync("ffmpeg", ["-v", "error", "-y", "-f", "lavfi", "-i", `aevalsrc='${kicks}':s=48000:d=${seconds}`, path]);
    return path;
}

async function openWithSong(toml, song) {
    const page = await open(toml);
    await chooseFile(page, "#choose-song button", song);
    await stageHas(page, "song.wav");
    await page.locator("#readout", { hasText: "/ 5 s" }).waitFor();
    return page;
}

test("a video is as long as its song and in time with it, and repeats the loop exactly", async (t) => {
    const hits = [0.5, 2.5, 4.5];
    const page = await openWithSong(sky.replace(top, 'size = "320x180"\nfps = 30\n'), writeSong(5, hits));
    for (const format of ["mp4", "webm"]) {
        const file = await exported(site, page, format);
        assert.equal(probe(file).video.nb_read_packets, "150");
        const frames = decodeFrames(file, "yuv420p");
        const second = frames.length / 5;
        assert.ok(frames.subarray(0, 2 * second).equals(frames.subarray(2 * second, 4 * second)));
        const sound = decodeSound(file);
        const lateMs = hits.map((at) => (sound.findIndex((level, i) => i > 48000 * (at - 0.2) && Math.abs(level) > 0.1) / 48000 - at) * 1000);
        t.diagnostic(`${format}: the hits are late by ${lateMs.map((ms) => ms.toFixed(1))} ms`);
        assert.ok(lateMs.every((ms) => Math.abs(ms) < 1000 / 120), `${format}: ${lateMs}`);
    }
});

test("a scene that follows its song does so in the file, as in the program's", async () => {
    const toml = `size = "320x180"\nfps = 30\n[[layer]]\neffect = "gradient"\ncolors = ["white"]\nopacity = {audio = "bass", from = 0, to = 0.5}\n`;
    const song = writeSong(5, [0.5, 2.5, 4.5]);
    const frames = decodeFrames(await exported(site, await openWithSong(toml, song), "webm"));
    const exact = render(toml, "rgba", "--audio", song, "--duration", "5");
    const levels = [frames, exact].map((pixels) => Array.from({ length: 150 }, (_, i) => pixels[4 * 320 * 180 * i + 1]));
    assert.ok(levels[1][17] > levels[1][12] + 30);
    assert.ok(levels[0].every((level, i) => Math.abs(level - levels[1][i]) <= 3), `${levels[0]}\n${levels[1]}`);
});

test("flashing is refused in every format that moves, and nothing is saved", async () => {
    const page = await open(`size = "320x180"\n${flashingScene}`);
    page.on("download", () => page.faults.push("a download"));
    for (const format of ["mp4", "webm", "gif", "png-frames", "obs"]) {
        await planExport(page, format);
        await page.click("#export-start");
        await page.locator("#export-note.error", { hasText: /Nothing was saved.*seizures/ }).waitFor();
    }
    assert.deepEqual(page.faults, []);
});

test("an export shows its progress, and can be cancelled", async () => {
    const page = await open(sky.replace("loop = 1", "loop = 600"));
    page.on("download", () => page.faults.push("a download"));
    await planExport(page, "mp4");
    await page.click("#export-start");
    await page.locator("#export-status", { hasText: /Frame \d+ of 18000/ }).waitFor();
    assert.ok((await page.$eval("#export-progress", ({ value }) => value)) > 0);
    await page.click("#export-cancel");
    await page.locator("#export-status", { hasText: /18000 frames/ }).waitFor();
    assert.deepEqual(page.faults, []);
});

test("a codec that the browser lacks is said beforehand", async () => {
    // Every worker then starts without WebCodecs.
    const setUp = () => {
        globalThis.Blob = class extends Blob {
            constructor(parts, options) {
                super(options?.type === "text/javascript" ? ["delete self.VideoEncoder;", ...parts] : parts, options);
            }
            static [Symbol.hasInstance] = (value) => value instanceof Object.getPrototypeOf(globalThis.Blob);
        };
    };
    const page = await open(sky, "", { setUp });
    await planExport(page, "mp4");
    await page.locator("#export-note.error", { hasText: /cannot encode H.264/ }).waitFor();
    assert.ok(await page.isDisabled("#export-start"));
    assert.equal(await page.locator("#formats .unavailable").count(), 2);
    assert.match(await exported(site, page, "png"), /\.png$/);
});
