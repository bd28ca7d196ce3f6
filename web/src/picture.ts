import { decode as decodePng } from "fast-png";
import { imageMeta } from "image-meta";

import { longestPictureSide } from "./limits.js";
import { type VectorPicture, openSvg } from "./svg.js";

/** With a palette of RGBA, one index a pixel; otherwise RGBA with straight alpha. */
export interface RasterPicture {
    width: number;
    height: number;
    pixels: Uint8Array;
    palette?: Uint8Array;
}
export type Picture = RasterPicture | VectorPicture;

const damaged = "the file is cut short or damaged";
const unknown = "it is not a PNG, JPEG, WebP or SVG";

/** Refuses a picture by its header, before the browser spends memory on it. */
function checkedType(file: Uint8Array): string {
    let header;
    try {
        header = imageMeta(file);
    } catch (thrown) {
        throw new Error(String(thrown).includes("Unsupported") ? unknown : damaged);
    }
    const { type = "", width, height } = header;
    if (!["png", "jpg", "webp"].includes(type)) throw new Error(unknown);
    if (Math.max(width, height) > longestPictureSide) {
        throw new Error(`it is ${width}x${height}, and a picture has at most ${longestPictureSide} pixels a side`);
    }
    return type;
}

/** The browser applies its orientation and its colour profile. */
async function decodeInBrowser(file: ArrayBuffer): Promise<RasterPicture> {
    const bitmap = await createImageBitmap(new Blob([file])).catch(() => Promise.reject(new Error(damaged)));
    const { width, height } = bitmap;
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("the browser has no room for it");
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    return { width, height, pixels: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
}

/**
 * Adds what cycling needs, and a browser hides: an indexed PNG's indices. The palette takes the colours that
 * the browser showed. There is no result if the indices do not account for those, as in a picture that was turned.
 */
function withIndices(shown: RasterPicture, file: Uint8Array): RasterPicture | undefined {
    const { width, height, depth, data, palette: stored = [] } = decodePng(file);
    const palette = Uint8Array.from(stored.flatMap(([red = 0, green = 0, blue = 0, alpha = 255]) => [red, green, blue, alpha]));
    const [entries, colors] = [new Uint32Array(palette.buffer), new Uint32Array(shown.pixels.buffer)];
    const rowBits = 8 * Math.ceil((width * depth) / 8);
    const pixels = new Uint8Array(width * height);
    for (let i = 0; i < pixels.length; ++i) {
        const bit = Math.floor(i / width) * rowBits + (i % width) * depth;
        const index = ((data[bit >> 3] ?? 0) >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
        pixels[i] = index;
        entries[index] = colors[i] ?? 0;
    }
    const agrees = width === shown.width && pixels.every((index, i) => entries[index] === colors[i]);
    return agrees ? { width, height, pixels, palette } : undefined;
}

/** A PNG, JPEG, WebP or SVG, told by its content. */
export async function decodePicture(buffer: ArrayBuffer): Promise<Picture> {
    const file = new Uint8Array(buffer);
    if (/^\s*</.test(new TextDecoder().decode(file.subarray(0, 1024)))) return openSvg(file);
    const colorTypeAt = 25;
    const isIndexed = checkedType(file) === "png" && file[colorTypeAt] === 3;
    const shown = await decodeInBrowser(buffer);
    try {
        return (isIndexed ? withIndices(shown, file) : undefined) ?? shown;
    } catch {
        // fast-png cannot read an interlaced file of under 8 bits. It still shows, but cannot cycle.
        return shown;
    }
}
