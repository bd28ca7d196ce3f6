// The colour that an element shows before the core has been downloaded, and so without its help.
import { parseOverrides } from "./overrides.js";

/** Each preset's line that sets its `background`. The build fills this in. */
declare const PRESET_BACKGROUNDS: Record<string, string>;

function writtenIn(toml: string): string | undefined {
    const [top = ""] = toml.split(/^\s*\[\[/m, 1);
    return /^\s*background\s*=\s*(\[[^\]]*\]|"[^"]*"|'[^']*')/m.exec(top)?.[1];
}

function overridden(set: string): string | undefined {
    try {
        return parseOverrides(set).findLast(([key]) => key === "background")?.[1];
    } catch {
        // The player reports it.
        return undefined;
    }
}

/** As CSS. Of keyframes, it takes the first colour. */
export function backgroundOf(preset: string, toml: string | undefined, set: string): string {
    const value = overridden(set) ?? writtenIn(toml ?? new Map(Object.entries(PRESET_BACKGROUNDS)).get(preset) ?? "");
    const words = value?.match(/#?\w+(\([^()]*\))?/g);
    const colors = words?.filter((word) => CSS.supports("color", word)) ?? [];
    return colors.length > 1 && !value?.includes("{") ? `linear-gradient(${colors.join()})` : (colors[0] ?? "black");
}
