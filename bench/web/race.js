// Races the packed package against canvas 2D in one Chromium, and prints Markdown tables.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { gzippedSizes, inRepository, startSite } from "../../web/test/browser.js";

const stars = 20_000;
const target = 4;
const leastLit = 0.9;

const site = await startSite();
try {
    for (const file of ["in-page.js", "canvas-rival.js"]) {
        copyFileSync(inRepository(`bench/web/${file}`), join(site.folder, file));
    }
    const page = await site.open();
    const inPage = (...call) => page.evaluate(async ([name, ...rest]) => (await import("./in-page.js"))[name](...rest), call);

    console.log(`Chromium ${site.browser.version()} without a graphics card, at 1920x1080, with the copy to the canvas.\n`);
    console.log("| Workload (N) | Ours, ms | Canvas 2D, ms | Against canvas 2D | Target | Pixels lit | Verdict |");
    console.log("|---|--:|--:|--:|--:|--:|---|");
    for (const workload of ["discs", "streaks"]) {
        const toml = readFileSync(inRepository(`bench/scenes/${workload}.toml`), "utf8");
        const { ourMs, rivalMs, lit, pictures } = await inPage("raceWorkload", workload, toml, stars);
        const ratio = rivalMs / ourMs;
        const verdict = ratio >= target && lit >= leastLit ? "met" : "MISSED";
        const figures = [ourMs.toFixed(2), rivalMs.toFixed(2), `${ratio.toFixed(2)}x`, `${target}x`, `${Math.round(100 * lit)}%`];
        console.log(`| ${workload} ${stars} | ${figures.join(" | ")} | ${verdict} |`);
        for (const [side, address] of Object.entries(pictures)) {
            writeFileSync(inRepository(`build/web/${workload}-${side}.png`), address.split(",")[1], "base64");
        }
    }

    console.log("\n| Preset | ms |\n|---|--:|");
    for (const { name, ms } of await inPage("timePresets")) console.log(`| ${name} | ${ms.toFixed(1)} |`);

    console.log("\n| File | Gzipped, kB |\n|---|--:|");
    for (const [file, bytes] of gzippedSizes(site.folder)) console.log(`| ${file} | ${(bytes / 1000).toFixed(1)} |`);
} finally {
    await site.stop();
}
