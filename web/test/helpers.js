import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";

import { inRepository, startSite } from "./browser.js";

const program = inRepository("build/release/bin/starwheel");

/** One site for the file's tests, each of which starts without pages. */
export function siteForTests() {
    const site = {};
    before(async () => Object.assign(site, await startSite()));
    afterEach(() => Promise.all(site.browser.contexts().map((context) => context.close())));
    after(() => site.stop());
    site.write = (name, content) => writeFileSync(join(site.folder, name), content);
    return site;
}

export function runProgram(args, cwd) {
    return execFileSync(program, args, { cwd, maxBuffer: Infinity, stdio: "pipe" });
}

export function programMessage(args, cwd) {
    return spawnSync(program, args, { cwd, encoding: "utf8" }).stderr.trim();
}

/** What `starwheel render` draws, as RGBA. */
export function programFrame({ scene, time, width, height, transparent, set = {} }, cwd) {
    const flags = Object.entries(set).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
    if (transparent) flags.push("--alpha");
    return runProgram(["render", scene, "--time", time, "--size", `${width}x${height}`, ...flags, "--format", "rgba", "-o", "-"], cwd);
}

/** Runs in the page. */
export function pageHelpers() {
    // Each worker's script gets a preface, by which it reports every picture that it draws and the memory that it then has.
    const preface = () => {
        const reports = new BroadcastChannel("draws");
        const { putImageData } = OffscreenCanvasRenderingContext2D.prototype;
        OffscreenCanvasRenderingContext2D.prototype.putImageData = function (image, ...rest) {
            putImageData.call(this, image, ...rest);
            // It stands for a slow device.
            for (const end = performance.now() + (globalThis.msPerMegapixel * image.data.length) / 4e6; performance.now() < end; );
            reports.postMessage(image.data.buffer.byteLength);
        };
    };
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => {
        const start = `globalThis.msPerMegapixel = ${globalThis.msPerMegapixel ?? 0}; (${preface})();`;
        return createObjectURL(blob.type === "text/javascript" ? new Blob([start, blob], { type: blob.type }) : blob);
    };
    globalThis.draws = 0;
    globalThis.drawReports = new BroadcastChannel("draws");
    globalThis.drawReports.onmessage = ({ data }) => {
        ++globalThis.draws;
        globalThis.workerBytes = data;
    };
    /** The element's next event: "load", "update", or an error's fields. */
    globalThis.next = (element) =>
        new Promise((resolve) => {
            element.onload = () => resolve("load");
            element.addEventListener("update", () => resolve("update"), { once: true });
            element.onerror = (event) => {
                event.preventDefault();
                resolve({ code: event.error.code, message: event.message, line: event.lineno });
            };
        });
    /** Adds an element as `wheel`, and gives its first event. */
    globalThis.mount = (attributes, size = "width: 320px; height: 180px") => {
        const element = (globalThis.wheel = document.createElement("star-wheel"));
        for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
        element.style.cssText = size;
        document.body.append(element);
        return globalThis.next(element);
    };
    globalThis.browserFrames = async (count) => {
        while (count-- > 0) await new Promise(requestAnimationFrame);
    };
    /** Whether, within some seconds, ten of the browser's frames pass with no picture drawn. */
    globalThis.comesToRest = async () => {
        for (const end = performance.now() + 10_000; performance.now() < end; ) {
            const before = globalThis.draws;
            await globalThis.browserFrames(10);
            if (globalThis.draws === before) return true;
        }
        return false;
    };
    /** Whether several more pictures are drawn within some seconds. */
    globalThis.goesOn = async () => {
        const [wanted, end] = [globalThis.draws + 5, performance.now() + 20_000];
        while (globalThis.draws < wanted && performance.now() < end) await globalThis.browserFrames(1);
        return globalThis.draws >= wanted;
    };
    globalThis.canvasOf = (element) => element.shadowRoot.querySelector("canvas");
    globalThis.pixelsOf = (element) => {
        const canvas = globalThis.canvasOf(element);
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
        copy.drawImage(canvas, 0, 0);
        return copy.getImageData(0, 0, canvas.width, canvas.height).data;
    };
}

export async function shownPixels(page) {
    return Buffer.from(await page.$eval("star-wheel", (element) => new Uint8Array(globalThis.pixelsOf(element).buffer)));
}

/** Colours are weighed by their alpha, as they show. */
export function worstDifference(a, b) {
    if (a.length !== b.length) return Infinity;
    let worst = 0;
    for (let i = 0; i < a.length; ++i) {
        const shown = (pixels) => (i % 4 === 3 ? pixels[i] : Math.round((pixels[i] * pixels[i | 3]) / 255));
        if (a[i] !== b[i] || a[i | 3] !== b[i | 3]) worst = Math.max(worst, Math.abs(shown(a) - shown(b)));
    }
    return worst;
}

export function hasPicture(pixels) {
    return pixels.some((level, i) => level !== pixels[i % 4]);
}

/** Each layer alone blinks slowly enough to pass, but together they flash. */
export const flashingScene = `loop = 2
${[0, 0.25, 0.5, 0.75].map((phase) => {
    const at = (share) => (phase + share) / 2;
    const keys = [[0, 0], [0.01, 1], [0.12, 1], [0.13, 0]];
    const blinks = [0, 0.5, 1, 1.5].flatMap((start) => keys.map(([share, value]) => `{ at = ${start + at(share)}, value = ${value} }`));
    return `[[layer]]\neffect = "gradient"\ncolors = ["white"]\nopacity = [${blinks.join(", ")}]\n`;
}).join("")}`;
