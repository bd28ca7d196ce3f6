// Firefox and WebKit, which need no driver: their page asks the test's server what to run, and posts back the result.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

import { sendFile } from "../browser.js";

// No telemetry, updates or other background networking.
const firefoxPreferences = {
    "app.normandy.enabled": false,
    "app.update.disabledForTesting": true,
    "browser.aboutwelcome.enabled": false,
    "browser.newtabpage.enabled": false,
    "browser.preonboarding.enabled": false,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": false,
    "browser.safebrowsing.malware.enabled": false,
    "browser.safebrowsing.phishing.enabled": false,
    "browser.safebrowsing.update.enabled": false,
    "browser.search.update": false,
    "browser.shell.checkDefaultBrowser": false,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.topsites.contile.enabled": false,
    "datareporting.healthreport.uploadEnabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "datareporting.usage.uploadEnabled": false,
    "dom.push.connection.enabled": false,
    "extensions.getAddons.cache.enabled": false,
    "extensions.systemAddon.update.enabled": false,
    "extensions.update.enabled": false,
    "media.gmp-manager.updateEnabled": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": false,
};

/** Each gives the command that opens an address, with its settings in the folder `home`. */
const commands = {
    Firefox(address, home) {
        // What has no switch, such as remote settings, goes to the test's own server as a proxy, and ends there.
        const { hostname, port } = new URL(address);
        const proxy = ["http", "ssl"].flatMap((kind) => [[`network.proxy.${kind}`, hostname], [`network.proxy.${kind}_port`, Number(port)]]);
        const all = [...Object.entries(firefoxPreferences), ...proxy, ["network.proxy.type", 1], ["network.proxy.failover_direct", false], ["network.proxy.allow_bypass", false]];
        writeFileSync(join(home, "user.js"), all.map((pair) => `user_pref(${pair.map((part) => JSON.stringify(part)).join(", ")});\n`).join(""));
        return ["firefox-esr", "--headless", "--no-remote", "--profile", home, address];
    },
    WebKit(address) {
        const program = readdirSync("/usr/lib").flatMap((folder) => ["4.1", "4.0"].map((version) => `/usr/lib/${folder}/webkit2gtk-${version}/MiniBrowser`)).find(existsSync);
        return ["xvfb-run", "-a", "-s", "-screen 0 1280x900x24", program, "--geometry=1240x800", address];
    },
};
export const browserNames = Object.keys(commands);

/** Runs in the page. */
async function followOrders() {
    for (let outcome = {}; ; ) {
        const order = await (await fetch("/order", { method: "POST", body: JSON.stringify(outcome) })).text();
        outcome = await (0, eval)(`(async () => ${order})()`).then((value) => ({ value }), (error) => ({ error: `${error}\n${error.stack}` }));
    }
}

/** Serves `folder`, and opens an empty page of it. `evaluate` runs a function there; its argument and result are JSON. */
export async function openBrowser(name, folder) {
    writeFileSync(join(folder, "orders.html"), `<!doctype html><body style="margin: 0"><script>(${followOrders})()</script>`);
    const server = createServer((request, response) => {
        if (request.url === "/order") void text(request).then((outcome) => server.emit("outcome", JSON.parse(outcome), response));
        else sendFile(folder, request, response);
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    const home = mkdtempSync(join(tmpdir(), "starwheel-browser-"));
    const [program, ...args] = commands[name](`http://127.0.0.1:${server.address().port}/orders.html`, home);
    const child = spawn(program, args, { detached: true, stdio: "ignore", env: { ...process.env, HOME: home } });
    const nextOutcome = () => once(server, "outcome", { signal: AbortSignal.timeout(180_000) });
    const close = async () => {
        process.kill(-child.pid);
        await once(child, "exit");
        server.closeAllConnections();
        server.close();
        rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    };
    let [, waiting] = await nextOutcome().catch((error) => close().then(() => Promise.reject(error)));
    return {
        close,
        async evaluate(work, argument) {
            waiting.end(`(${work})(${JSON.stringify(argument)})`);
            const [{ value, error }, response] = await nextOutcome();
            waiting = response;
            if (error) throw new Error(error);
            return value;
        },
    };
}
