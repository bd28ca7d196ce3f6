// The core borrows the browser's conversions between numbers and text.

/** NaN unless all of it is a number that C++'s from_chars takes. */
export function readDecimal(text: string): number {
    return /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
}

/** As fmt writes it. A negative precision is the shortest that reads back the same. */
export function writeNumber(number: number, precision: number, type: string): string {
    if (!Number.isFinite(number)) return String(number).slice(0, number < 0 ? 4 : 3).toLowerCase();
    if (type === "x") return number.toString(16);
    if (type === "f") return number.toFixed(precision);
    const rounded = precision < 0 ? number : Number(number.toPrecision(precision));
    const scientific = rounded.toExponential();
    const exponent = Number(scientific.split("e")[1]);
    const isPlain = exponent >= -4 && exponent < (precision < 0 ? 16 : precision);
    return isPlain ? String(rounded) : scientific.replace(/(?<=e.)\d$/, "0$&");
}
