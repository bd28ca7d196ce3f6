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
    const { putImageData } = CanvasRenderingContext2D.prototype;
    globalThis.draws = 0;
    CanvasRenderingContext2D.prototype.putImageData = function (...args) {
        ++globalThis.draws;
        putImageData.apply(this, args);
    };
    const { requestAnimationFrame } = globalThis;
    globalThis.frameRequests = 0;
    globalThis.requestAnimationFrame = (callback) => {
        ++globalThis.frameRequests;
        return requestAnimationFrame(callback);
    };
    /** The element's next event: "load", or an error's fields. */
    globalThis.next = (element) =>
        new Promise((resolve) => {
            element.onload = () => resolve("load");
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
    /** How many pictures are drawn in that many of the browser's frames. */
    globalThis.drawsIn = async (count) => {
        const before = globalThis.draws;
        while (count-- > 0) await new Promise(requestAnimationFrame);
        return globalThis.draws - before;
    };
    globalThis.canvasOf = (element) => element.shadowRoot.querySelector("canvas");
    globalThis.pixelsOf = (element) => {
        const canvas = globalThis.canvasOf(element);
        return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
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
