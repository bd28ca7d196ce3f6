import { StarwheelError } from "./error.js";

export type Override = readonly [key: string, value: string];

// A semicolon or a line break ends a value only before another key, so text may have both.
const separator = /[;\n](?=[ \t]*[^\s;=]+[ \t]*=)/;

/** Splits one KEY=VALUE, leaving the value unparsed. */
export function parseOverride(pair: string): Override {
    const equals = pair.indexOf("=");
    if (equals < 0) throw new StarwheelError("bad-input", `set takes KEY=VALUE, not "${pair}"`);
    return [pair.slice(0, equals), pair.slice(equals + 1)];
}

/** Reads a `set` attribute: "speed=2; colors=gold,orange". */
export function parseOverrides(text: string): Override[] {
    return text
        .split(separator)
        .map((pair) => pair.trim().replace(/;$/, ""))
        .filter((pair) => pair !== "")
        .map((pair) => {
            const [key, value] = parseOverride(pair);
            return [key.trim(), value.trim()];
        });
}
