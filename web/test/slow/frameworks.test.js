// The packed tarball in new projects, whose tools come from npm.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { stripVTControlCharacters } from "node:util";

import { inRepository, launchChromium } from "../browser.js";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

// Each app has an element that plays until a button pauses it, and one that fails. It lists their events in `seen`.
const reactApp = `
import { StrictMode, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import "starwheel";
import type { StarWheelElement } from "starwheel";

const seen: string[] = Reflect.get(window, "seen");
function App() {
    const [paused, setPaused] = useState(false);
    const wheel = useRef<StarWheelElement>(null);
    return <>
        <star-wheel ref={wheel} scene="retro" set="speed=0.4" paused={paused} transparent={false} max-pixels={50000}
            style={{ height: 100 }} onLoad={() => seen.push("load")}><button onClick={() => setPaused(true)}>Pause</button></star-wheel>
        <star-wheel scene="wrap" style={{ height: 100 }} onError={(event) => { event.preventDefault(); seen.push(event.error.code); }} />
    </>;
}
// @ts-expect-error
export const wrong = <star-wheel paused="yes" />;
createRoot(document.getElementById("app")!).render(<StrictMode><App /></StrictMode>);`;

const vueApp = `
<script setup>
import { ref } from "vue";
import "starwheel";
const paused = ref(false);
const { seen } = window;
</script>
<template>
    <star-wheel scene="retro" set="speed=0.4" :paused="paused" :transparent="false" style="height: 100px" @load="seen.push('load')">
        <button @click="paused = true">Pause</button>
    </star-wheel>
    <star-wheel scene="wrap" style="height: 100px" @error.prevent="seen.push($event.error.code)" />
</template>`;

const tsconfig = { strict: true, noEmit: true, jsx: "react-jsx", target: "es2022", module: "esnext", moduleResolution: "bundler", types: [] };

const react = (version) => ({
    name: `React ${version}`,
    packages: ["typescript@5", ...["react", "react-dom", "@types/react", "@types/react-dom"].map((name) => `${name}@${version}`)],
    entry: "main.tsx",
    files: { "main.tsx": reactApp, "tsconfig.json": JSON.stringify({ compilerOptions: tsconfig }) },
});

const vue = {
    name: "Vue",
    packages: ["vue@3", "@vitejs/plugin-vue@6"],
    entry: "main.js",
    files: {
        "App.vue": vueApp,
        "main.js": 'import { createApp } from "vue"; import App from "./App.vue"; createApp(App).mount("#app");',
        "vite.config.js": `import vue from "@vitejs/plugin-vue";
            export default { plugins: [vue({ template: { compilerOptions: { isCustomElement: (tag) => tag === "star-wheel" } } })] };`,
    },
};

function run(folder, tool, ...args) {
    const { status, stdout, stderr } = spawnSync(join("node_modules/.bin", tool), args, { cwd: folder, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
}

async function assertPlays(folder, command) {
    const server = spawn("node_modules/.bin/vite", [command, "--host", "127.0.0.1"], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
    const page = await browser.newPage();
    try {
        let [printed, address] = [""];
        while (!address) [address] = /http:\S+\//.exec((printed += stripVTControlCharacters(String(await once(server.stdout, "data"))))) ?? [];
        page.setDefaultTimeout(120_000);
        await page.goto(address);
        await page.waitForFunction(() => globalThis.seen.length >= 2);
        await page.waitForFunction(() => document.querySelector("star-wheel").currentTime > 0.2);
        assert.deepEqual((await page.evaluate(() => globalThis.seen)).sort(), ["bad-input", "load"]);
        assert.equal(page.workers().length, 2);
        await page.click("button");
        await page.waitForFunction(() => document.querySelector("star-wheel").paused);
    } finally {
        await page.close();
        server.kill();
    }
}

for (const [vite, app] of [[5, react(18)], [6, vue], [7, react(19)], [8, react(19)], [8, vue]]) {
    test(`Vite ${vite} with ${app.name}: the development server, and a build`, async (context) => {
        const folder = mkdtempSync(join(tmpdir(), "starwheel-app-"));
        context.after(() => rmSync(folder, { recursive: true }));
        const page = `<!doctype html><div id="app"></div><script>seen = []</script><script type="module" src="/${app.entry}"></script>`;
        const files = { "package.json": '{ "type": "module" }', "index.html": page, ...app.files };
        for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
        const packages = [`vite@${vite}`, ...app.packages, inRepository("build/web/starwheel.tgz")];
        execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", ...packages], { cwd: folder });

        if ("tsconfig.json" in files) run(folder, "tsc");
        await assertPlays(folder, "dev");
        run(folder, "vite", "build");
        await assertPlays(folder, "preview");
    });
}
