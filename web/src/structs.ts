// `fooLayout` is the struct `starwheel_foo` of starwheel.h. The build fails if they differ: see check-structs.js.

export interface FieldTypes {
    int: number;
    double: number;
    flag: boolean;
    text: string;
    pointer: number;
}
export type Layout = Record<string, keyof FieldTypes>;
export type Struct<L extends Layout> = { -readonly [Field in keyof L]: FieldTypes[L[Field]] };

const bytesOf = (type: keyof FieldTypes) => (type === "double" ? 8 : 4);
const roundUp = (bytes: number, multiple: number) => Math.ceil(bytes / multiple) * multiple;

/** Where a C compiler for wasm32 puts each field. */
export function fieldsOf(layout: Layout): { name: string; type: keyof FieldTypes; offset: number }[] {
    let end = 0;
    return Object.entries(layout).map(([name, type]) => {
        const offset = roundUp(end, bytesOf(type));
        end = offset + bytesOf(type);
        return { name, type, offset };
    });
}

export function sizeOf(layout: Layout): number {
    const fields = fieldsOf(layout);
    const end = Math.max(...fields.map(({ type, offset }) => offset + bytesOf(type)));
    return roundUp(end, Math.max(...fields.map(({ type }) => bytesOf(type))));
}

export const errorLayout = {
    code: "int",
    message: "text",
    cause: "text",
    line: "int",
    column: "int",
} as const;

export const presetLayout = { name: "text", kind: "text", description: "text", hasStripes: "flag" } as const;

/** `starwheel_type`, in order. */
export const parameterTypes = ["boolean", "integer", "number", "choice", "color", "colors", "text", "file", "other"] as const;

/** `starwheel_hint`, in order. */
export const parameterHints = ["none", "code", "prose", "required_file"] as const;

export const parameterLayout = {
    key: "text",
    name: "text",
    layer: "int",
    type: "int",
    value: "text",
    moves: "flag",
    least: "double",
    most: "double",
    choices: "pointer",
    unit: "text",
    section: "text",
    help: "text",
    hint: "int",
    sliderKnee: "double",
} as const;

export const imageLayout = { width: "int", height: "int", pixels: "pointer", palette: "pointer", colors: "int" } as const;

export const placementLayout = { left: "double", top: "double", width: "double", height: "double" } as const;

export const textLayout = {
    font: "text",
    fontIsFile: "flag",
    text: "text",
    size: "double",
    letterSpacing: "double",
    mostWidth: "double",
    breaksWords: "flag",
    align: "int",
    outline: "double",
} as const;

export const textBlockLayout = { width: "int", height: "int", lines: "int" } as const;

export const optionsLayout = {
    transparent: "flag",
    guard: "flag",
    assets: "pointer",
    threads: "int",
    parallelFor: "pointer",
    user: "pointer",
} as const;

export const infoLayout = {
    width: "int",
    height: "int",
    framesPerSecond: "double",
    loopSeconds: "double",
    isStill: "flag",
    hasHardPixels: "flag",
    notes: "text",
} as const;
