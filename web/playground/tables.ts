// What an editor needs of the C API. Only the playground's module has it.
import type { Api } from "../src/core.js";
import type { Engine, Scene } from "../src/index.js";
import type { Struct } from "../src/structs.js";

interface EditorApi extends Api {
    starwheel_preset_at(index: number): number;
    starwheel_scene_toml(scene: number): number;
    starwheel_scene_parameter_at(scene: number, index: number): number;
}

// See starwheel.h.
const presetLayout = { name: "text", kind: "text", description: "text", hasStripes: "flag" } as const;
const parameterLayout = {
    key: "text",
    name: "text",
    layer: "int",
    type: "int",
    value: "text",
    moves: "flag",
    least: "double",
    most: "double",
    choices: "int",
    unit: "text",
    section: "text",
    help: "text",
} as const;
const parameterTypes = ["boolean", "integer", "number", "choice", "color", "colors", "text", "file", "other"] as const;

export type Preset = Struct<typeof presetLayout>;
export interface Parameter extends Omit<Struct<typeof parameterLayout>, "type" | "choices"> {
    type: (typeof parameterTypes)[number];
    choices: string[];
}

/** The addresses that `at` gives for 0, 1, 2 and so on, up to its first null. */
function untilNull(at: (index: number) => number): number[] {
    const addresses = [];
    for (let address = at(0); address !== 0; address = at(addresses.length)) addresses.push(address);
    return addresses;
}

export function presetsOf({ core }: Engine): Preset[] {
    return core.call((api, heap) =>
        untilNull((i) => (api as EditorApi).starwheel_preset_at(i)).map((row) => heap.struct(presetLayout, row)),
    );
}

/** With its comments, and with what has been set. */
export function tomlOf({ core, address }: Scene): string {
    return core.call((api, heap) => heap.text((api as EditorApi).starwheel_scene_toml(address)));
}

export function parametersOf({ core, address }: Scene): Parameter[] {
    return core.call((api, heap) =>
        untilNull((i) => (api as EditorApi).starwheel_scene_parameter_at(address, i))
            .map((row) => heap.struct(parameterLayout, row))
            .map((row) => ({
                ...row,
                type: parameterTypes[row.type] ?? "other",
                choices: untilNull((i) => heap.int(row.choices + 4 * i)).map((text) => heap.text(text)),
            })),
    );
}
