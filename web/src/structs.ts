// The structs of starwheel.h, field for field. A pointer is an "int" unless it is to text.

export interface FieldTypes {
    int: number;
    double: number;
    flag: boolean;
    text: string;
}
export type Layout = Record<string, keyof FieldTypes>;
export type Struct<L extends Layout> = { -readonly [Field in keyof L]: FieldTypes[L[Field]] };

export const errorLayout = {
    code: "int",
    message: "text",
    cause: "text",
    line: "int",
    column: "int",
} as const;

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

export const infoLayout = {
    width: "int",
    height: "int",
    framesPerSecond: "double",
    loopSeconds: "double",
    isStill: "flag",
    hasHardPixels: "flag",
    notes: "text",
} as const;
