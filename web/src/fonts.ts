export interface CssFont {
    /** What goes before the size in CSS's `font`. */
    style: string;
    families: string;
}

// The words that Pango takes from the end of a font's name.
const styleWords = new Map(
    Object.entries({
        thin: "100", ultralight: "200", extralight: "200", light: "300", semilight: "350", book: "380",
        regular: "400", normal: "400", medium: "500", semibold: "600", demibold: "600", bold: "700",
        ultrabold: "800", extrabold: "800", heavy: "900", black: "900",
        italic: "italic", oblique: "oblique", condensed: "condensed", expanded: "expanded",
    }),
);
const genericFamilies = new Map(
    Object.entries({ sans: "sans-serif", "sans-serif": "sans-serif", serif: "serif", monospace: "monospace" }),
);
const fallback = "system-ui, sans-serif";

/** "Inter Semi-Bold" is the family Inter at weight 600. */
export async function loadNamedFont(name: string): Promise<CssFont> {
    const words = name.trim().split(/\s+/);
    const whole = words.join(" ");
    // CSS takes one weight, one slant and one width.
    const styles = new Map<string, string>();
    while (words.length > 1) {
        const style = styleWords.get(words.at(-1)?.toLowerCase().replace("-", "") ?? "");
        if (style === undefined) break;
        styles.set(/\d/.test(style) ? "weight" : style.endsWith("ed") ? "width" : "slant", style);
        words.pop();
    }
    // The whole may be a family whose last word passes for a style, as in Arial Black.
    const families = [whole, words.join(" ")].map(
        (family) => genericFamilies.get(family.toLowerCase()) ?? `"${family.replace(/["\\]/g, "\\$&")}"`,
    );
    const font = { style: [...styles.values()].join(" "), families: [...families, fallback].join(", ") };
    // A canvas does not wait for the page's own @font-face rules. One that fails leaves the fallback.
    await pageFonts().load(`${font.style} 16px ${font.families}`).catch(() => undefined);
    return font;
}

let filesLoaded = 0;
// The page holds a face for as long as it is listed.
const facesInUse = new FinalizationRegistry<FontFace>((face) => pageFonts().delete(face));

export async function loadFontFile(file: ArrayBuffer): Promise<CssFont> {
    const family = `starwheel-font-${++filesLoaded}`;
    const face = await new FontFace(family, file).load().catch(() => {
        throw new Error("it is not a font file");
    });
    pageFonts().add(face);
    const font = { style: "", families: `${family}, ${fallback}` };
    facesInUse.register(font, face);
    return font;
}

/** A worker has its fonts on the global object. */
function pageFonts(): FontFaceSet {
    return (typeof document === "undefined" ? (globalThis as unknown as Document) : document).fonts;
}
