import { StarwheelError } from "./error.js";

export type Override = readonly [key: string, value: string];

// A semicolon or a line break ends a value only before another key, so text may have both.
const separator = /[;\n]\s*(?=[^\s;=]+\s*=)/;

/** The value is taken as it is. */
export function parseOverride(pair: string): Override {
    const equals = pair.indexOf("=");
    if (equals < 0) throw new StarwheelError("bad-input", `set takes KEY=VALUE, not "${pair}"`);
    return [pair.slice(0, equals), pair.slice(equals + 1)];
}

/** Reads a `set` attribute: "speed=2; colors=gold,orange". */
export function parseOverrides(text: string): Override[] {
    return text
        .replace(/;\s*$/, "")
        .split(separator)
        .filter((pair) => pair.trim() !== "")
        .map((pair) => parseOverride(pair.trim().replace(/\s*=\s*/, "=")));
}
