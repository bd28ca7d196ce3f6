// Chromium, and a server whose site has the packed tarball installed, as a user's would.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const contentTypes = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };

/** A new folder with the package in its node_modules. */
export function installPackage() {
    const folder = mkdtempSync(join(tmpdir(), "starwheel-web-"));
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    const flags = ["--offline", "--silent", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", ...flags, inRepository("build/web/starwheel.tgz")], { cwd: folder });
    return folder;
}

/** The name and size of each file that a page downloads from the package in that folder. */
export function gzippedSizes(folder) {
    const installed = join(folder, "node_modules/starwheel");
    return readdirSync(installed)
        .filter((file) => /\.(js|wasm)$/.test(file))
        .map((file) => [file, gzipSync(readFileSync(join(installed, file)), { level: 9 }).length]);
}

export function launchChromium() {
    const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
    if (!executablePath) throw new Error("chromium is not on PATH");
    return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--js-flags=--expose-gc"] });
}

export function sendFile(folder, request, response) {
    const file = join(folder, decodeURIComponent(new URL(request.url, "http://localhost").pathname));
    const isThere = existsSync(file) && statSync(file).isFile();
    response.writeHead(isThere ? 200 : 404, { "content-type": contentTypes[extname(file)] ?? "text/plain" });
    response.end(isThere ? readFileSync(file) : "");
}

export async function startSite() {
    const folder = installPackage();
    const requests = [];
    const server = createServer((request, response) => {
        requests.push(new URL(request.url, "http://localhost").pathname);
        sendFile(folder, request, response);
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    const address = `http://127.0.0.1:${server.address().port}`;
    const browser = await launchChromium();
    let pages = 0;
    return {
        folder,
        address,
        requests,
        browser,

        /** A page with this body, in which `starwheel` is the package. `setUp` runs before that is imported. */
        async open(body = "", { setUp, ...options } = {}) {
            const name = `page-${++pages}.html`;
            writeFileSync(join(folder, name), `<!doctype html><body style="margin: 0">${body}`);
            const page = await browser.newPage({ viewport: { width: 640, height: 480 }, ...options });
            await page.goto(`${address}/${name}`);
            if (setUp) await page.evaluate(setUp);
            await page.evaluate(async () => {
                globalThis.starwheel = await import("./node_modules/starwheel/starwheel.js");
            });
            return page;
        },

        async stop() {
            await browser.close();
            server.close();
            rmSync(folder, { recursive: true });
        },
    };
}
