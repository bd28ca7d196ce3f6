// A worker cannot see the page's @font-face rules, so it is told where their files are.
import { download } from "./download.js";
import { mostFileBytes } from "./limits.js";

export interface WebFontFace {
    family: string;
    /** As `src` in CSS, with whole addresses. */
    source: string;
    descriptors: FontFaceDescriptors;
}

export interface WebFonts {
    faces: WebFontFace[];
    /** False if the page has a face that no style sheet accounts for, such as one that a script made. */
    isComplete: boolean;
}

const descriptorNames = {
    weight: "font-weight",
    style: "font-style",
    stretch: "font-stretch",
    unicodeRange: "unicode-range",
    featureSettings: "font-feature-settings",
    variationSettings: "font-variation-settings",
    sizeAdjust: "size-adjust",
    ascentOverride: "ascent-override",
    descentOverride: "descent-override",
};

const plainName = (family: string) => family.replace(/^["']|["']$/g, "").toLowerCase();

/** Another site's sheet cannot be read in place, but a font service lets any page fetch it. */
async function rulesOf(sheet: CSSStyleSheet): Promise<CSSRule[]> {
    try {
        return [...sheet.cssRules];
    } catch {
        const copy = new CSSStyleSheet();
        const file = await download(sheet.href ?? "", mostFileBytes).catch(() => undefined);
        copy.replaceSync(new TextDecoder().decode(file?.bytes));
        return [...copy.cssRules];
    }
}

function faceOf({ style }: CSSFontFaceRule, base: string): WebFontFace {
    const whole = (_: string, address: string) => `url(${JSON.stringify(new URL(address.replace(/\\(.)/g, "$1"), base).href)})`;
    const descriptors = Object.entries(descriptorNames).map(([key, name]) => [key, style.getPropertyValue(name)]);
    return {
        family: plainName(style.getPropertyValue("font-family")),
        source: style.getPropertyValue("src").replace(/url\("([^"]*)"\)/g, whole),
        descriptors: Object.fromEntries(descriptors.filter(([, value]) => value)) as FontFaceDescriptors,
    };
}

async function facesInRules(rules: CSSRule[], base: string): Promise<WebFontFace[]> {
    const found = rules.map(async (rule) => {
        if (rule instanceof CSSFontFaceRule) return [faceOf(rule, base)];
        if (rule instanceof CSSImportRule && rule.styleSheet) return facesInSheet(rule.styleSheet);
        if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) return [];
        return rule instanceof CSSGroupingRule ? facesInRules([...rule.cssRules], base) : [];
    });
    return (await Promise.all(found)).flat();
}

async function facesInSheet(sheet: CSSStyleSheet): Promise<WebFontFace[]> {
    return sheet.disabled ? [] : facesInRules(await rulesOf(sheet), sheet.href ?? document.baseURI);
}

/** The page's faces of these families. */
export async function findWebFonts(families: string[]): Promise<WebFonts> {
    const names = families.map(plainName);
    const isWanted = ({ family }: { family: string }) => names.includes(plainName(family));
    const count = [...document.fonts].filter(isWanted).length;
    const sheets = count > 0 ? [...document.styleSheets, ...document.adoptedStyleSheets] : [];
    const faces = (await Promise.all(sheets.map(facesInSheet))).flat().filter(isWanted);
    return { faces, isComplete: faces.length >= count };
}
