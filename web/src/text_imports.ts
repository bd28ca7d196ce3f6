// The text functions of starwheel_assets and starwheel_font_extras, which wasm/assets.cpp imports.
import type { AssetCache } from "./asset_cache.js";
import { inspectText, isVariable } from "./font_notes.js";
import { parseFontName } from "./fonts.js";
import type { Heap } from "./heap.js";
import { textBlockLayout, textLayout } from "./structs.js";
import { drawCoverage, drawInColor, layOut } from "./text_layout.js";

// Joins a font file's path to the style chosen in it.
const styleMark = "\u001f";
// A browser draws such an emoji from a text font that has it, unless a selector after it asks for colour.
const loneEmoji = /(?<!\u200d)(?![\p{RI}\p{EMod}])\p{EPres}(?!\ufe0e|\ufe0f|\u200d|\p{EMod}|[\u{e0020}-\u{e007f}])/gu;

export function textImports(heap: () => Heap, assets: () => AssetCache): WebAssembly.ModuleImports {
    const read = (address: number) => {
        const spec = heap().struct(textLayout, address);
        spec.text = spec.text.replace(loneEmoji, "$&\ufe0f");
        const [name = "", styleName = ""] = spec.font.split(styleMark);
        const whole = assets().cssFont(name, spec.fontIsFile, spec.text);
        // A page cannot read a file's own family, so a name that has one is taken for another font's.
        const { family, style } = parseFontName(styleName);
        if (styleName === "" || family !== "") return { spec, font: whole, name, ignoredStyle: styleName };
        return { spec, font: { ...whole, style }, name: `${name} ${styleName}`, ignoredStyle: "" };
    };
    const block = (address: number) => {
        const { spec, font } = read(address);
        return layOut(spec, font);
    };
    return {
        check_font: (_user: number, font: number, isFile: number) => {
            const fault = assets().checkFont(heap().text(font), isFile !== 0);
            return fault === undefined ? 0 : heap().lend(fault);
        },
        choose_style: (_user: number, file: number, style: number) => heap().lend(heap().text(file) + styleMark + heap().text(style)),
        inspect_text: (_user: number, text: number, hasColor: number) => {
            const { spec, font, name, ignoredStyle } = read(text);
            const { hasColorGlyphs, notes } = inspectText(font, name, spec.text);
            if (ignoredStyle !== "" && isVariable(font, spec.text)) {
                notes.push(`the font file is drawn in its regular style, since ${JSON.stringify(ignoredStyle)} is not a style alone, such as "Black"`);
            }
            heap().bytes(hasColor, 1)[0] = Number(hasColorGlyphs);
            return heap().lend(notes.join("\n"));
        },
        measure_text: (_user: number, text: number, out: number) => {
            const { width, height, lines } = block(text);
            heap().writeStruct(textBlockLayout, out, { width, height, lines });
        },
        draw_text: (_user: number, text: number, margin: number, out: number, width: number, height: number) => {
            drawCoverage(block(text), { margin, width, height }, heap().bytes(out, width * height));
        },
        draw_color_text: (_user: number, text: number, margin: number, level: number, out: number, width: number, height: number) => {
            drawInColor(block(text), { margin, width, height }, level, heap().bytes(out, 4 * width * height));
        },
    };
}
