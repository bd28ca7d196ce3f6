// A browser does not say which font it used, so this compares how characters measure in several.
import { contextFor, type CssFont, isGeneric } from "./fonts.js";

function measurer(font: CssFont): (text: string) => string {
    const context = contextFor(font, 200);
    return (text) => {
        const metrics = context.measureText(text);
        const { width, actualBoundingBoxLeft: left, actualBoundingBoxRight: right } = metrics;
        return [width, left, right, metrics.actualBoundingBoxAscent, metrics.actualBoundingBoxDescent].join();
    };
}

/** A font has a character if it changes how that measures. The font may be one of the two fallbacks, but not both. */
function glyphTester(font: CssFont): (character: string) => boolean {
    const pairs = ["serif", "monospace"].map((fallback) => ({
        own: measurer({ ...font, fallback }),
        other: measurer({ ...font, families: [], fallback }),
    }));
    return (character) => pairs.some(({ own, other }) => own(character) !== other(character));
}

function colorTester(font: CssFont): (character: string) => boolean {
    const side = 32;
    const context = contextFor(font, 20, side, side);
    return (character) => {
        context.clearRect(0, 0, side, side);
        context.fillText(character, 4, 24);
        return context.getImageData(0, 0, side, side).data.some((level, index) => index % 4 !== 3 && level > 0);
    };
}

/** Whether a weight or a width that was asked for gives just the letters of a plainer one. */
function lacksStyle(font: CssFont, sample: string): boolean {
    const { weight = "400", width, ...slant } = font.style;
    const plainer: CssFont["style"][] = width ? [{ ...slant, weight }] : [];
    for (const usual of weight === "400" ? [] : ["400", "700"]) {
        if (usual !== weight) plainer.push({ ...font.style, weight: usual });
    }
    const asked = measurer(font)(sample);
    return plainer.some((style) => measurer({ ...font, style, families: font.families.slice(-1) })(sample) === asked);
}

export function isVariable(font: CssFont, text: string): boolean {
    const sample = [...new Set(text)].filter(glyphTester(font)).join("");
    const measured = (weight: string) => measurer({ ...font, style: { weight } })(sample);
    return measured("100") !== measured("900");
}

/** `fontName` is as the scene has it. */
export function inspectText(font: CssFont, fontName: string, text: string): { hasColorGlyphs: boolean; notes: string[] } {
    const graphemes = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
    const visible = [...new Set(graphemes)].filter((character) => /[^\s\p{C}]/u.test(character));
    const isColor = colorTester(font);
    // Emoji are expected to come from an emoji font.
    const letters = visible.filter((character) => !isColor(character));
    const notes: string[] = [];
    if (!isGeneric(font) && letters.length > 0) {
        const has = glyphTester(font);
        const name = JSON.stringify(fontName);
        const own = letters.filter(has);
        const lacking = letters.filter((character) => !own.includes(character)).map((character) => JSON.stringify(character));
        if (own.length === 0 && !["A", "a", "0", " "].some(has)) {
            notes.push(`this browser has no font ${name}, so another stands in`);
        } else if (lacking.length > 0) {
            notes.push(`the font ${name} lacks ${lacking.slice(0, 8).join(", ")}${lacking.length > 8 ? " and more" : ""}, for which another stands in`);
        }
        if (own.length > 0 && lacksStyle(font, own.join(""))) notes.push(`there is no font ${name}, so it is drawn from the nearest style of its family`);
    }
    return { hasColorGlyphs: letters.length < visible.length, notes };
}
