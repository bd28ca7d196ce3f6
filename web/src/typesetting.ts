import type { CssFont } from "./fonts.js";
import type { Struct, textLayout } from "./structs.js";

type Setting = Struct<typeof textLayout>;

export interface Block {
    setting: Setting;
    font: CssFont;
    width: number;
    height: number;
    /** Where each baseline starts, from the block's corner. */
    lines: { text: string; x: number; y: number }[];
}

// A line may end after spaces, a hyphen or an ideograph.
const breaks = /(?<=[ \t])(?![ \t])|(?<=\p{L}-)(?=\p{L})|(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])(?=\p{L})/u;
// A scroller may be wider than a canvas can be.
const stripWidth = 4096;

function penFor(setting: Setting, font: CssFont, width: number, height: number): OffscreenCanvasRenderingContext2D {
    const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!pen) throw new Error("the browser has no canvas to set text on");
    pen.font = `${font.style} ${Math.max(setting.size, 0.5)}px ${font.families}`;
    pen.letterSpacing = `${setting.letterSpacing}px`;
    // Without hinting, a scene has one composition at every size.
    pen.textRendering = "geometricPrecision";
    pen.textAlign = "left";
    return pen;
}

function wrap(paragraph: string, fits: (line: string) => boolean, breaksWords: boolean): string[] {
    if (fits(paragraph)) return [paragraph];
    const lines: string[] = [];
    let line = "";
    const add = (piece: string) => {
        if (line !== "" && !fits(line + piece)) {
            lines.push(line.trimEnd());
            line = "";
        }
        line += piece;
    };
    for (const word of paragraph.split(breaks)) {
        if (!breaksWords || fits(word)) add(word);
        else for (const { segment } of new Intl.Segmenter().segment(word)) add(segment);
    }
    return [...lines, line];
}

/** As the program does, the block is as wide as the ink, and as tall as the lines or the ink. */
export function layOut(setting: Setting, font: CssFont): Block {
    const pen = penFor(setting, font, 1, 1);
    const fits = (line: string) =>
        setting.mostWidth <= 0 || pen.measureText(line.trimEnd()).width - setting.letterSpacing <= setting.mostWidth;
    const texts = setting.text.split(/\r\n?|\n/).flatMap((paragraph) => wrap(paragraph, fits, setting.breaksWords));

    const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = pen.measureText("");
    const box = { left: Infinity, right: -Infinity, top: 0, bottom: texts.length * (ascent + descent) };
    const lines = texts.map((text, index) => {
        const ink = pen.measureText(text);
        // Left, centre and right are 0, 1 and 2.
        const line = { text, x: (-ink.width * setting.align) / 2, y: ascent + index * (ascent + descent) };
        if (text.trim() === "") return line;
        box.left = Math.min(box.left, line.x - ink.actualBoundingBoxLeft);
        box.right = Math.max(box.right, line.x + ink.actualBoundingBoxRight);
        box.top = Math.min(box.top, line.y - ink.actualBoundingBoxAscent);
        box.bottom = Math.max(box.bottom, line.y + ink.actualBoundingBoxDescent);
        return line;
    });
    const left = box.left < box.right ? Math.floor(box.left) : 0;
    const top = Math.floor(box.top);
    return {
        setting,
        font,
        width: Math.max(Math.ceil(box.right) - left, 0),
        height: Math.ceil(box.bottom) - top,
        lines: lines.map(({ text, x, y }) => ({ text, x: x - left, y: y - top })),
    };
}

export function drawText(block: Block, margin: number, coverage: Uint8ClampedArray, width: number, height: number): void {
    const { setting, font, lines } = block;
    for (let left = 0; left < width; left += stripWidth) {
        const columns = Math.min(stripWidth, width - left);
        const pen = penFor(setting, font, columns, height);
        pen.translate(margin - left, margin);
        pen.lineWidth = 2 * setting.outline;
        pen.lineJoin = "round";
        for (const { text, x, y } of lines) {
            pen.fillText(text, x, y);
            if (setting.outline > 0) pen.strokeText(text, x, y);
        }
        const { data } = pen.getImageData(0, 0, columns, height);
        for (let y = 0; y < height; ++y) {
            for (let x = 0; x < columns; ++x) coverage[y * width + left + x] = data[4 * (y * columns + x) + 3] ?? 0;
        }
    }
}
