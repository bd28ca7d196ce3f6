import { bytesOf, toBase64 } from "../base64.js";
import { embeddedText } from "../embedded.js";
import type { Files } from "../model/work.js";
import type { Show } from "../player/play.js";

const policy =
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; " +
    "img-src data:; font-src data:; media-src blob:; connect-src data:; worker-src blob:";

/** One page that holds the scene, its files and the player. It has no background and no text of its own. */
export async function obsFileOf(show: Show, files: Files): Promise<Blob> {
    const encoded = await Promise.all([...files].map(async ([path, file]) => [path, toBase64(await bytesOf(file))]));
    // Without a "<", nothing that the user wrote can end its element.
    const json = JSON.stringify({ ...show, files: encoded }).replaceAll("<", "\\u003c");
    const script = (attributes: string, text: string) => `<script ${attributes}>${text}</script>\n`;
    const parts = [
        `<!doctype html>\n<meta charset="utf-8">\n<meta http-equiv="Content-Security-Policy" content="${policy}">\n<title>Starwheel</title>\n`,
        `<style>${embeddedText("font")}</style>\n<body>\n`,
        script('type="application/json" id="show"', json),
        script('type="text/plain" id="wasm"', embeddedText("wasm")),
        script('type="module"', embeddedText("player")),
    ];
    return new Blob(parts, { type: "text/html" });
}
