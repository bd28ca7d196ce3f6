// The C API's tables of presets and parameters, for the editors.
import { untilNull } from "../src/heap.js";
import type { Engine, Scene } from "../src/index.js";
import { parameterHints, parameterLayout, parameterTypes, presetLayout, type Struct } from "../src/structs.js";

export type Preset = Struct<typeof presetLayout>;
export interface Parameter extends Omit<Struct<typeof parameterLayout>, "type" | "choices" | "hint"> {
    type: (typeof parameterTypes)[number];
    choices: string[];
    hint: (typeof parameterHints)[number];
    /** A number's place on its slider, from 0 to 1, and the number at a place. */
    positionOf(value: number): number;
    valueAt(position: number): number;
}

export function presetsOf({ core }: Engine): Preset[] {
    return core.call((api, heap) =>
        untilNull((i) => api.starwheel_preset_at(i)).map((row) => heap.struct(presetLayout, row)),
    );
}

/** With its comments, and with what has been set. */
export function tomlOf({ core, address }: Scene): string {
    return core.call((api, heap) => heap.text(api.starwheel_scene_toml(address)));
}

export function parametersOf({ core, address }: Scene): Parameter[] {
    return core.call((api, heap) =>
        untilNull((i) => api.starwheel_scene_parameter_at(address, i))
            .map((row) => heap.struct(parameterLayout, row))
            .map((row): Parameter => ({
                ...row,
                type: parameterTypes[row.type] ?? "other",
                hint: parameterHints[row.hint] ?? "none",
                positionOf: (value) => core.call(() => api.starwheel_slider_position(heap.lendStruct(parameterLayout, row), value)),
                valueAt: (position) => core.call(() => api.starwheel_slider_value(heap.lendStruct(parameterLayout, row), position)),
                choices: untilNull((i) => heap.int(row.choices + 4 * i)).map((text) => heap.text(text)),
            })),
    );
}

export function addableEffectsOf({ core, address }: Scene): string[] {
    return core.call((api, heap) => untilNull((i) => api.starwheel_scene_addable_effect_at(address, i)).map((name) => heap.text(name)));
}
