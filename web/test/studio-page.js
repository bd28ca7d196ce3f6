// Opens the studio as a user does: as a file, with nothing beside it.
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { inRepository } from "./browser.js";

export const linkTo = (toml) => `#toml=${Buffer.from(toml).toString("base64url")}`;
export const stageToml = (page) => page.$eval("#stage", (stage) => stage.toml);
export const stageHas = (page, text) => page.waitForFunction((part) => document.querySelector("#stage").toml?.includes(part), text);
export const isPlaying = (page) => page.waitForFunction(() => document.querySelector("star-wheel")?.info);
export const showTab = (page, name) => page.getByRole("tab", { name }).click();

/** A page in a browser profile of its own. Its `faults` are whatever it throws, or fetches. */
export async function openFile(site, address, { setUp, ...options } = {}) {
    const usual = { viewport: { width: 1240, height: 700 }, reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] };
    const page = await (await site.browser.newContext({ ...usual, ...options })).newPage();
    page.faults = [];
    page.on("pageerror", (error) => page.faults.push(error.message));
    page.on("requestfinished", (request) => request.isNavigationRequest() || /^(blob|data):/.test(request.url()) || page.faults.push(request.url()));
    if (setUp) await page.addInitScript(setUp);
    await page.goto(address);
    return page;
}

export function studioAddress(site) {
    const file = join(site.folder, "playground.html");
    if (!existsSync(file)) copyFileSync(inRepository("build/web/playground.html"), file);
    return pathToFileURL(file).href;
}

export async function openStudio(site, fragment = "", options = {}) {
    const page = await openFile(site, studioAddress(site) + fragment, options);
    if (!fragment.includes("bare=1")) await stageHas(page, "");
    return page;
}

export async function chooseFile(page, selector, ...files) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.locator(selector).first().click()]);
    await chooser.setFiles(files);
}

/** Clicks, and gives the path of the file that is downloaded. */
export async function downloaded(site, page, selector) {
    const [download] = await Promise.all([page.waitForEvent("download", { timeout: 60_000 }), page.click(selector, { timeout: 60_000 })]);
    const path = join(site.folder, `studio-${download.suggestedFilename()}`);
    await download.saveAs(path);
    return path;
}

/** Opens the export dialog, and sets its options, such as `{ size: "640x360" }`. */
export async function planExport(page, format, options = {}) {
    await isPlaying(page);
    if (!(await page.isVisible("#export-dialog"))) await page.click("#export");
    await page.check(`#formats [value="${format}"]`);
    for (const [name, value] of Object.entries(options)) await page.selectOption(`#export-${name}`, value);
}

export async function exported(site, page, format, options = {}) {
    await planExport(page, format, options);
    return downloaded(site, page, "#export-start");
}
