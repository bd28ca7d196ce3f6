// Times the packed package in one Chromium, and prints Markdown tables. Arguments name the tables.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { gzippedSizes, inRepository, startSite } from "../../web/test/browser.js";
import { pageHelpers } from "../../web/test/helpers.js";
import { pastLimits, writeOversized } from "../../web/test/past-limits.js";
import { wideScenes } from "./wide.js";

const stars = 20_000;
const target = 4;
const leastLit = 0.9;

const tables = {
    async canvas(inPage) {
        console.log("| Workload (N) | Ours, ms | Canvas 2D, ms | Against canvas 2D | Target | Pixels lit | Verdict |");
        console.log("|---|--:|--:|--:|--:|--:|---|");
        for (const workload of ["discs", "streaks"]) {
            const toml = readFileSync(inRepository(`bench/scenes/${workload}.toml`), "utf8");
            const { ourMs, rivalMs, lit, pictures } = await inPage("compareWorkload", workload, toml, stars);
            const ratio = rivalMs / ourMs;
            const verdict = ratio >= target && lit >= leastLit ? "met" : "MISSED";
            const figures = [ourMs.toFixed(2), rivalMs.toFixed(2), `${ratio.toFixed(2)}x`, `${target}x`, `${(100 * lit).toFixed(1)}%`];
            console.log(`| ${workload} ${stars} | ${figures.join(" | ")} | ${verdict} |`);
            for (const [side, address] of Object.entries(pictures)) {
                writeFileSync(inRepository(`build/web/${workload}-${side}.png`), address.split(",")[1], "base64");
            }
        }
    },

    async presets(inPage) {
        console.log("| Preset | ms |\n|---|--:|");
        const presets = readdirSync(inRepository("presets")).filter((file) => file.endsWith(".toml"));
        for (const name of presets.map((file) => basename(file, ".toml"))) {
            console.log(`| ${name} | ${(await inPage("timePreset", name)).toFixed(1)} |`);
        }
    },

    /** By Chromium's own count of the processor time of the page's thread. */
    async page(_inPage, site) {
        console.log("| An element with warp at 1920x1080 | The page's thread, ms a frame at 60 Hz |\n|---|--:|");
        const page = await site.open("", { setUp: pageHelpers, viewport: { width: 1920, height: 1080 } });
        await page.evaluate(() => globalThis.mount({ scene: "warp" }, "height: 1080px"));
        const session = await page.context().newCDPSession(page);
        await session.send("Performance.enable", { timeDomain: "threadTicks" });
        const busyMs = async () => 1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
        const seconds = 5;
        for (const [name, changes] of [["Playing", false], ["A new speed 60 times a second", true]]) {
            if (changes) await page.evaluate(() => setInterval(() => (globalThis.wheel.set = `speed=${1 + Math.sin(performance.now() / 500) / 2}`), 1000 / 60));
            const before = await busyMs();
            await page.waitForTimeout(1000 * seconds);
            console.log(`| ${name} | ${(((await busyMs()) - before) / (60 * seconds)).toFixed(2)} |`);
        }
        await page.close();
    },

    async wide(inPage) {
        console.log("| Scene | Size | Loading and first frame, ms | A frame, ms | The copy alone, ms |\n|---|---|--:|--:|--:|");
        for (const { name, size, toml } of wideScenes) {
            const { firstMs, ms, copyMs } = await inPage("timeWide", toml, size.split("x").map(Number));
            console.log(`| ${name} | ${size} | ${firstMs.toFixed(0)} | ${ms.toFixed(2)} | ${copyMs.toFixed(2)} |`);
        }
    },

    async refusals(_inPage, site) {
        console.log("| Past the limit on | Refused in, ms |\n|---|--:|");
        writeOversized(site);
        const page = await site.open("", { setUp: pageHelpers });
        for (const [name, attributes] of pastLimits) {
            const start = performance.now();
            await page.evaluate((own) => globalThis.mount(own).finally(() => globalThis.wheel.remove()), attributes);
            console.log(`| ${name} | ${(performance.now() - start).toFixed(0)} |`);
        }
    },

    size(_inPage, site) {
        console.log("| File | Gzipped, kB |\n|---|--:|");
        for (const [file, bytes] of gzippedSizes(site.folder)) console.log(`| ${file} | ${(bytes / 1000).toFixed(1)} |`);
    },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(tables);
if (!names.every((name) => Object.hasOwn(tables, name))) {
    console.error(`The tables are: ${Object.keys(tables).join(", ")}`);
    process.exit(2);
}

const site = await startSite();
try {
    for (const file of ["in-page.js", "canvas-rival.js"]) {
        copyFileSync(inRepository(`bench/web/${file}`), join(site.folder, file));
    }
    const page = await site.open();
    const inPage = (...call) => page.evaluate(async ([name, ...rest]) => (await import("./in-page.js"))[name](...rest), call);
    console.log(`Chromium ${site.browser.version()} without a graphics card. Times count the copy to the canvas.`);
    for (const name of names) {
        console.log();
        await tables[name](inPage, site);
    }
} finally {
    await site.stop();
}
