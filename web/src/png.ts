// A browser's own decoder hides the palette that cycling needs, and its canvas rounds away the colour
// of faint pixels, so frames would differ from the program's. The browser does the inflating.
import { longestPictureSide } from "./limits.js";

/** With a palette of RGBA, one index a pixel; otherwise RGBA with straight alpha. */
export interface Picture {
    width: number;
    height: number;
    pixels: Uint8Array;
    palette?: Uint8Array;
}

type Chunks = Map<string, Uint8Array<ArrayBuffer>[]>;
interface Header {
    width: number;
    height: number;
    depth: number;
    channels: number;
    isIndexed: boolean;
    isInterlaced: boolean;
}

const damaged = "the file is cut short or damaged";
const channelsOfType = [1, 0, 3, 1, 2, 0, 4];
// Each pass has its first column and row, and its steps across and down.
const wholePass = [[0, 0, 1, 1]] as const;
const adam7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]] as const;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function chunksOf(file: ArrayBuffer): Chunks {
    const view = new DataView(file);
    const signature = view.getUint32(0);
    if (signature >>> 8 === 0xffd8ff) throw new Error("it is a JPEG; convert it to PNG");
    if (signature !== 0x89504e47) throw new Error("it is not a PNG file");
    const chunks: Chunks = new Map();
    for (let at = 8; !chunks.has("IEND") && at < file.byteLength; at += view.getUint32(at) + 12) {
        const name = String.fromCharCode(...new Uint8Array(file, at + 4, 4));
        const parts = chunks.get(name) ?? [];
        parts.push(new Uint8Array(file, at + 8, view.getUint32(at)));
        chunks.set(name, parts);
    }
    return chunks;
}

function headerOf(chunks: Chunks): Header {
    const view = viewOf(chunks.get("IHDR")?.[0] ?? new Uint8Array());
    const [width, height, depth, type] = [view.getUint32(0), view.getUint32(4), view.getUint8(8), view.getUint8(9)];
    const channels = channelsOfType[type];
    if (!channels || width * height === 0 || ![1, 2, 4, 8, 16].includes(depth)) throw new Error(damaged);
    if (Math.max(width, height) > longestPictureSide) {
        throw new Error(`it is ${width}x${height}, and a picture has at most ${longestPictureSide} pixels a side`);
    }
    return { width, height, depth, channels, isIndexed: type === 3, isInterlaced: view.getUint8(12) !== 0 };
}

/** Stops at `length`, whatever the data would grow to. */
async function inflate(parts: BlobPart[], length: number): Promise<Uint8Array> {
    const reader = new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const bytes = new Uint8Array(length);
    for (let at = 0; at < length; ) {
        const { value } = await reader.read();
        if (!value) throw new Error(damaged);
        bytes.set(value.subarray(0, length - at), at);
        at += value.length;
    }
    return bytes;
}

function paeth(left: number, up: number, corner: number): number {
    const fromLeft = Math.abs(up - corner);
    const fromUp = Math.abs(left - corner);
    const fromCorner = Math.abs(left + up - 2 * corner);
    if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
    return fromUp <= fromCorner ? up : corner;
}

function unfilter(filter: number | undefined, row: Uint8Array, above: Uint8Array, pixelBytes: number): void {
    if (filter === undefined || filter > 4) throw new Error(damaged);
    for (let i = 0; filter > 0 && i < row.length; ++i) {
        const left = i < pixelBytes ? 0 : (row[i - pixelBytes] ?? 0);
        const up = above[i] ?? 0;
        let guess = filter === 1 ? left : up;
        if (filter === 3) guess = (left + up) >> 1;
        if (filter === 4) guess = paeth(left, up, i < pixelBytes ? 0 : (above[i - pixelBytes] ?? 0));
        row[i] = (row[i] ?? 0) + guess;
    }
}

/** Every channel of every pixel, in order, at the file's own depth. */
async function samplesOf(chunks: Chunks, header: Header): Promise<Uint16Array> {
    const { width, height, depth, channels } = header;
    const passes = (header.isInterlaced ? adam7 : wholePass).map(([left, top, across, down]) => {
        const columns = Math.ceil((width - left) / across);
        const rows = columns > 0 ? Math.ceil((height - top) / down) : 0;
        return { left, top, across, down, columns, rows, rowBytes: Math.ceil((columns * channels * depth) / 8) };
    });
    const length = passes.reduce((sum, pass) => sum + pass.rows * (pass.rowBytes + 1), 0);
    const data = await inflate(chunks.get("IDAT") ?? [], length);
    const samples = new Uint16Array(width * height * channels);
    let at = 0;
    for (const { left, top, across, down, columns, rows, rowBytes } of passes) {
        let above: Uint8Array = new Uint8Array(rowBytes);
        for (let y = 0; y < rows; ++y, at += rowBytes + 1) {
            const row = data.subarray(at + 1, at + 1 + rowBytes);
            unfilter(data[at], row, above, Math.ceil((channels * depth) / 8));
            above = row;
            for (let x = 0, bit = 0; x < columns; ++x) {
                const pixel = ((top + y * down) * width + left + x * across) * channels;
                for (let channel = 0; channel < channels; ++channel, bit += depth) {
                    const pair = ((row[bit >> 3] ?? 0) << 8) | (row[(bit >> 3) + 1] ?? 0);
                    samples[pixel + channel] = (pair >> (16 - depth - (bit & 7))) & ((1 << depth) - 1);
                }
            }
        }
    }
    return samples;
}

/** From a sample to its level in sRGB. A gamma within `slack` of sRGB's counts as that. */
function levelsOf(chunks: Chunks, depth: number, slack: number): Uint8Array {
    const stated = chunks.has("sRGB") ? undefined : chunks.get("gAMA")?.[0];
    const gamma = stated ? (2.2 * viewOf(stated).getUint32(0)) / 1e5 : 1;
    const power = gamma > 0 && Math.abs(gamma - 1) > slack ? 1 / gamma : 1;
    const most = (1 << depth) - 1;
    return Uint8Array.from({ length: most + 1 }, (_, sample) => Math.round(255 * (sample / most) ** power));
}

function paletteOf(chunks: Chunks): Uint8Array {
    const colors = chunks.get("PLTE")?.[0];
    if (!colors || colors.length < 3 || colors.length > 3 * 256) throw new Error(damaged);
    const alphas = chunks.get("tRNS")?.[0];
    const levels = levelsOf(chunks, 8, 0);
    return Uint8Array.from({ length: 4 * Math.floor(colors.length / 3) }, (_, i) =>
        i % 4 === 3 ? (alphas?.[i >> 2] ?? 255) : (levels[colors[i - (i >> 2)] ?? 0] ?? 0),
    );
}

function rgbaOf(chunks: Chunks, { width, height, depth, channels }: Header, samples: Uint16Array): Uint8Array {
    // As in libpng.
    const levels = levelsOf(chunks, depth, 0.05);
    const clearColor = chunks.get("tRNS")?.map(viewOf)[0];
    const pixels = new Uint8Array(4 * width * height);
    for (let from = 0, to = 0; to < pixels.length; from += channels, to += 4) {
        let isClear = clearColor !== undefined;
        for (let c = 0; c < 3; ++c) {
            const channel = channels < 3 ? 0 : c;
            const sample = samples[from + channel] ?? 0;
            pixels[to + c] = levels[sample] ?? 0;
            isClear &&= clearColor?.getUint16(2 * channel) === sample;
        }
        const alpha = channels % 2 === 0 ? (samples[from + channels - 1] ?? 0) / ((1 << depth) - 1) : Number(!isClear);
        pixels[to + 3] = Math.round(255 * alpha);
    }
    return pixels;
}

export async function decodePng(file: ArrayBuffer): Promise<Picture> {
    try {
        const chunks = chunksOf(file);
        const header = headerOf(chunks);
        const samples = await samplesOf(chunks, header);
        const { width, height } = header;
        return header.isIndexed
            ? { width, height, pixels: new Uint8Array(samples), palette: paletteOf(chunks) }
            : { width, height, pixels: rgbaOf(chunks, header, samples) };
    } catch (thrown) {
        // Reading past an end and bad compression throw errors of the browser's own kinds.
        throw thrown instanceof Error && thrown.name === "Error" ? thrown : new Error(damaged);
    }
}
