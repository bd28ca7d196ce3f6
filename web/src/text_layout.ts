import { contextFor, type CssFont } from "./fonts.js";
import type { Struct, textLayout } from "./structs.js";
import { piecesOf, startsRightToLeft } from "./text_runs.js";

type TextSpec = Struct<typeof textLayout>;

/** What one call of the canvas draws, and where its baseline starts. */
interface Piece {
    text: string;
    letterSpacing: string;
    wordSpacing: string;
    direction: CanvasDirection;
    x: number;
    y: number;
}

export interface TextBlock {
    spec: TextSpec;
    font: CssFont;
    width: number;
    height: number;
    lines: number;
    /** Placed from the block's corner. */
    pieces: Piece[];
}

// A line may end after spaces, a hyphen or an ideograph.
const breaks = /(?<=[ \t])(?![ \t])|(?<=\p{L}-)(?=\p{L})|(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])(?=\p{L})/u;
// A scroller may be wider than a canvas can be.
const stripWidth = 4096;
// STARWHEEL_JUSTIFY. Left, centre and right are 0, 1 and 2.
const justify = 3;

function wrap(paragraph: string, fits: (line: string) => boolean, breaksWords: boolean): string[] {
    if (fits(paragraph)) return [paragraph];
    const lines: string[] = [];
    let line = "";
    const add = (part: string) => {
        if (line !== "" && !fits(line + part)) {
            lines.push(line.trimEnd());
            line = "";
        }
        line += part;
    };
    for (const word of paragraph.split(breaks)) {
        if (!breaksWords || fits(word)) add(word);
        else for (const { segment } of new Intl.Segmenter().segment(word)) add(segment);
    }
    return [...lines, line];
}

function prepare(context: OffscreenCanvasRenderingContext2D, piece: Pick<Piece, "letterSpacing" | "wordSpacing" | "direction">): void {
    context.wordSpacing = piece.wordSpacing;
    context.letterSpacing = piece.letterSpacing;
    context.direction = piece.direction;
}

function measureLine(context: OffscreenCanvasRenderingContext2D, line: string, spacing: number, isRightToLeft: boolean, wordSpacing = 0) {
    const runs = spacing === 0 ? [{ text: line, isJoined: false }] : piecesOf(line, isRightToLeft);
    let width = 0;
    const pieces = runs.map(({ text, isJoined }) => {
        const piece = { text, letterSpacing: `${isJoined ? 0 : spacing}px`, wordSpacing: `${wordSpacing}px`, direction: isRightToLeft ? "rtl" : "ltr", x: width } as const;
        prepare(context, piece);
        const metrics = context.measureText(text);
        width += metrics.width;
        return { piece, metrics };
    });
    // A canvas also spaces after the last letter.
    return { pieces, width, trailing: runs.at(-1)?.isJoined ? 0 : spacing };
}

/** Widens a line's spaces until it is `mostWidth` wide. A line without any has its letters spread. */
function justifyLine(context: OffscreenCanvasRenderingContext2D, line: string, spec: TextSpec, isRightToLeft: boolean) {
    const { width, trailing } = measureLine(context, line, spec.letterSpacing, isRightToLeft);
    const spare = Math.max(spec.mostWidth - (width - trailing), 0);
    const spaces = line.split(/[ \u00a0]/).length - 1;
    if (spaces > 0) return measureLine(context, line, spec.letterSpacing, isRightToLeft, spare / spaces);
    const gaps = Math.max([...new Intl.Segmenter().segment(line)].length - 1, 1);
    return measureLine(context, line, spec.letterSpacing + spare / gaps, isRightToLeft);
}

/** As the program does, the block is as wide as the glyphs, and as tall as the lines or the glyphs. */
export function layOut(spec: TextSpec, font: CssFont): TextBlock {
    const context = contextFor(font, spec.size);
    const lines = spec.text.split(/\r\n?|\n/).flatMap((paragraph) => {
        const isRightToLeft = startsRightToLeft(paragraph);
        const measure = (line: string) => measureLine(context, line, spec.letterSpacing, isRightToLeft);
        const fits = (line: string) => {
            if (spec.mostWidth <= 0) return true;
            const { width, trailing } = measure(line.trimEnd());
            return width - trailing <= spec.mostWidth;
        };
        return wrap(paragraph, fits, spec.breaksWords).map((line, index, all) => {
            const justifies = spec.align === justify;
            const measured = justifies && index < all.length - 1 ? justifyLine(context, line, spec, isRightToLeft) : measure(line);
            if (!justifies) return { ...measured, left: (-measured.width * spec.align) / 2 };
            return { ...measured, left: isRightToLeft ? spec.mostWidth - measured.width : 0 };
        });
    });

    const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = context.measureText("");
    const box = { left: Infinity, right: -Infinity, top: 0, bottom: lines.length * (ascent + descent) };
    const pieces = lines.flatMap((line, index) =>
        line.pieces.map(({ piece, metrics }) => {
            const placed = { ...piece, x: piece.x + line.left, y: ascent + index * (ascent + descent) };
            if (piece.text.trim() === "") return placed;
            box.left = Math.min(box.left, placed.x - metrics.actualBoundingBoxLeft);
            box.right = Math.max(box.right, placed.x + metrics.actualBoundingBoxRight);
            box.top = Math.min(box.top, placed.y - metrics.actualBoundingBoxAscent);
            box.bottom = Math.max(box.bottom, placed.y + metrics.actualBoundingBoxDescent);
            return placed;
        }),
    );
    const left = box.left < box.right ? Math.floor(box.left) : 0;
    const top = Math.floor(box.top);
    return {
        spec,
        font,
        width: Math.max(Math.ceil(box.right) - left, 0),
        height: Math.ceil(box.bottom) - top,
        lines: lines.length,
        pieces: pieces.map((piece) => ({ ...piece, x: piece.x - left, y: piece.y - top })),
    };
}

interface Target {
    margin: number;
    width: number;
    height: number;
}

/** `take` gets each pixel's index in the target, and its place in RGBA data with straight alpha. */
function drawInStrips(block: TextBlock, target: Target, level: number, take: (index: number, data: Uint8ClampedArray, at: number) => void): void {
    const { spec, font, pieces } = block;
    const { margin, width, height } = target;
    for (let left = 0; left < width; left += stripWidth) {
        const columns = Math.min(stripWidth, width - left);
        const context = contextFor(font, spec.size, columns, height);
        context.translate(margin - left, margin);
        context.fillStyle = `rgb(${level} ${level} ${level})`;
        context.lineWidth = 2 * spec.outline;
        context.lineJoin = "round";
        for (const piece of pieces) {
            prepare(context, piece);
            context.fillText(piece.text, piece.x, piece.y);
            if (spec.outline > 0) context.strokeText(piece.text, piece.x, piece.y);
        }
        const { data } = context.getImageData(0, 0, columns, height);
        for (let y = 0; y < height; ++y) {
            for (let x = 0; x < columns; ++x) take(y * width + left + x, data, 4 * (y * columns + x));
        }
    }
}

export function drawCoverage(block: TextBlock, target: Target, coverage: Uint8ClampedArray): void {
    drawInStrips(block, target, 0, (index, data, at) => {
        coverage[index] = data[at + 3] ?? 0;
    });
}

/** With premultiplied alpha. Glyphs without colours of their own are the grey `level`. */
export function drawInColor(block: TextBlock, target: Target, level: number, pixels: Uint8ClampedArray): void {
    drawInStrips(block, target, level, (index, data, at) => {
        const alpha = data[at + 3] ?? 0;
        for (let channel = 0; channel < 3; ++channel) pixels[4 * index + channel] = ((data[at + channel] ?? 0) * alpha) / 255;
        pixels[4 * index + 3] = alpha;
    });
}
