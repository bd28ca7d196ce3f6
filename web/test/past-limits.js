// Input past each limit, as an element's attributes, with what its refusal says.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { runProgram } from "./helpers.js";

const layer = (keys) => `[[layer]]\n${keys}\n`;
const stars = (keys) => layer(`effect = "starfield"\n${keys}`);
const picture = (file) => layer(`effect = "image"\nfile = "${file}"`);

export function writeOversized(site) {
    writeFileSync(join(site.folder, "huge.toml"), Buffer.alloc(50e6, "#"));
    writeFileSync(join(site.folder, "huge.png"), Buffer.alloc(70e6));
    runProgram(["render", "rays", "--size", "8193x8", "--time", "0", "-o", "wide.png"], site.folder);
    // Only its header is read.
    const vast = readFileSync(join(site.folder, "wide.png"));
    vast.writeUInt32BE(1e6, 20);
    writeFileSync(join(site.folder, "vast.png"), vast);

    const writeSvg = (name, content) => writeFileSync(join(site.folder, name), `<svg xmlns="http://www.w3.org/2000/svg">${content}</svg>`);
    writeSvg("deep.svg", "<g>".repeat(200) + "</g>".repeat(200));
    writeSvg("blurs.svg", `<filter id="f">${"<feGaussianBlur/>".repeat(50)}</filter>${'<g filter="url(#f)"/>'.repeat(50)}`);
    writeSvg("vast.svg", `<image href="data:image/png;base64,${vast.toString("base64")}"/>`);
    execFileSync("ffmpeg", ["-v", "error", "-y", "-f", "lavfi", "-i", "anullsrc=r=8000:cl=mono:d=1300", join(site.folder, "long.flac")]);
}

export const pastLimits = [
    ["stars", { set: "count=2000000000" }, /count takes/],
    ["layers", { toml: stars("").repeat(10_000) }, /at most \d+ layers/],
    ["keyframes", { toml: stars(`speed = [${"{at = 1, value = 1},\n".repeat(20_000)}]`) }, /keyframes, not 20000/],
    ["nesting", { toml: `loop = ${"[".repeat(500_000)}` }, /nest/],
    ["dotted keys", { toml: `${"a.".repeat(200_000)}a = 1` }, /dots/],
    ["a scene's text", { toml: "#".repeat(2e6) }, /at most 524288 bytes/],
    ["a scene's file", { scene: "huge.toml" }, /limit of 524288 bytes/],
    ["a picture's sides", { toml: picture("vast.png") }, /8193x1000000, and a picture has at most 8192/],
    ["a picture's file", { toml: picture("huge.png") }, /over the limit/],
    ["an SVG's depth", { toml: picture("deep.svg") }, /more than 100 deep/],
    ["an SVG's filters", { toml: picture("blurs.svg") }, /2000 filter steps/],
    ["an SVG's pictures", { toml: picture("vast.svg") }, /67 million pixels/],
    ["a song", { scene: "pulse", set: "audio=long.flac" }, /at most 20 minutes/],
    ["text", { scene: "starting-soon", set: `text=${"a ".repeat(50_000)}${"\n".repeat(50_000)}a` }, /at most 2000 characters/],
    ["the work in a frame", { toml: stars("count = 10000000\nshape = 'glow'\nstar_size = 100\ntrail = 2").repeat(32) }, /a frame would/],
    ["the canvas", { set: "canvas=100000x100000" }, /16384/],
];
