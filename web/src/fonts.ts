import { longestSilenceMs } from "./limits.js";

/** In CSS's terms. What a name does not ask for is left out. */
export interface FontStyle {
    weight?: string;
    width?: string;
    slant?: string;
}

export interface CssFont {
    style: FontStyle;
    /** Each family that the name may mean, the likeliest first and the plainest last. */
    families: string[];
    /** Where the browser finds the characters that they lack. */
    fallback: string;
}

// The words that Pango takes from the end of a font's name, without their hyphens.
const weights = new Map(
    Object.entries({
        thin: 100, ultralight: 200, extralight: 200, light: 300, semilight: 350, demilight: 350, book: 380,
        regular: 400, normal: 400, medium: 500, semibold: 600, demibold: 600, bold: 700,
        ultrabold: 800, extrabold: 800, heavy: 900, black: 900, extrablack: 1000, ultrablack: 1000,
    }),
);
const widthWord = /^(ultra|extra|semi)?(condensed|expanded)$/;
const genericFamilies = new Map(
    Object.entries({
        sans: "sans-serif", "sans-serif": "sans-serif", serif: "serif", monospace: "monospace",
        "system-ui": "system-ui", cursive: "cursive", fantasy: "fantasy",
    }),
);
const fallback = "system-ui, sans-serif";

function styleOf(word: string): FontStyle | undefined {
    const key = word.toLowerCase().replace(/[- ]/g, "");
    const weight = /^([1-9]\d\d|1000)$/.test(key) ? key : weights.get(key);
    if (weight !== undefined) return { weight: String(weight) };
    if (widthWord.test(key)) return { width: key.replace(/^(ultra|extra|semi)/, "$1-") };
    return key === "italic" || key === "oblique" ? { slant: key } : undefined;
}

/** "Inter Semi-Bold" is the family Inter at weight 600. A name of style words alone has the family "". */
export function parseFontName(name: string): { family: string; style: FontStyle; styleWords: string[] } {
    const words: string[] = name.match(/(?:(?:ultra|extra|semi|demi) )?[^\s,]+/gi) ?? [];
    const styleWords: string[] = [];
    const style: FontStyle = {};
    for (let own = styleOf(words.at(-1) ?? ""); own; own = styleOf(words.at(-1) ?? "")) {
        Object.assign(style, own);
        styleWords.unshift(...words.splice(-1));
    }
    return { family: words.join(" "), style, styleWords };
}

export function isGeneric(font: CssFont): boolean {
    return genericFamilies.has(font.families.at(-1) ?? "");
}

// In a worker, Chromium remembers what a font's name came to, even after more of its files have loaded. So the name
// ends in a family that does not exist, and that changes with each arrival.
let arrivals = 0;

function shorthandOf({ style, families, fallback }: CssFont, size: number): string {
    return `${Object.values(style).join(" ")} ${Math.max(size, 0.5)}px ${[...families, fallback, `starwheel-${arrivals}`].join(", ")}`;
}

export function contextFor(font: CssFont, size: number, width = 1, height = 1): OffscreenCanvasRenderingContext2D {
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("the browser has no canvas to draw text on");
    context.font = shorthandOf(font, size);
    context.fontStretch = (font.style.width ?? "normal") as CanvasFontStretch;
    // Without hinting, a scene has one composition at every size.
    context.textRendering = "geometricPrecision";
    context.textAlign = "left";
    return context;
}

export function namedFont(name: string): CssFont {
    const { family, style, styleWords } = parseFontName(name);
    // A family's own last words may pass for a style, as in Arial Black or Roboto Condensed.
    const endings = styleWords.map((_, index) => styleWords.slice(0, styleWords.length - index).join(" "));
    endings.push(...styleWords.filter((word) => styleOf(word)?.width), "");
    const families = endings
        .map((ending) => `${family} ${ending}`.trim())
        .map((whole) => genericFamilies.get(whole.toLowerCase()) ?? `"${whole.replace(/["\\]/g, "\\$&")}"`);
    return { style, families, fallback };
}

const triedCharacters = new WeakMap<CssFont, Set<string>>();

/**
 * A canvas does not wait for a web font, which may be split into a file for each script. This loads those that the
 * text needs, and returns their arrival if any is missing. One that fails or hangs leaves the fallback.
 */
export function loadGlyphs(font: CssFont, text: string): Promise<void> | undefined {
    const tried = triedCharacters.get(font) ?? new Set();
    triedCharacters.set(font, tried);
    // The space decides which face gives the lines their height.
    const characters = [...new Set(` ${text}`)].filter((character) => !tried.has(character));
    const markTried = () => {
        for (const character of characters) tried.add(character);
    };
    const wanted = [shorthandOf(font, 16), characters.join("")] as const;
    if (characters.length === 0 || threadFonts().check(...wanted)) {
        markTried();
        return undefined;
    }
    const timeLimit = new Promise((resume) => setTimeout(resume, longestSilenceMs));
    return Promise.race([threadFonts().load(...wanted), timeLimit]).catch(() => undefined).then(() => {
        ++arrivals;
        markTried();
    });
}

let filesLoaded = 0;
// The page holds a face for as long as it is listed.
const facesInUse = new FinalizationRegistry<FontFace>((face) => threadFonts().delete(face));

export async function loadFontFile(file: ArrayBuffer): Promise<CssFont> {
    const family = `starwheel-font-${++filesLoaded}`;
    // These ranges let a variable font take any style, and keep the browser from thickening a fixed one.
    const face = await new FontFace(family, file, { weight: "1 1000", stretch: "50% 200%" }).load().catch(() => {
        throw new Error("it is not a font file");
    });
    threadFonts().add(face);
    const font = { style: {}, families: [family], fallback };
    facesInUse.register(font, face);
    return font;
}

/** A worker has its fonts on the global object. */
export function threadFonts(): FontFaceSet {
    return (typeof document === "undefined" ? (globalThis as unknown as Document) : document).fonts;
}
