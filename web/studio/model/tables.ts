// The C API's tables of presets and parameters.
import { untilNull } from "../../src/heap.js";
import type { Engine, Scene } from "../../src/index.js";
import { parameterHints, parameterLayout, parameterTypes, presetLayout, type Struct } from "../../src/structs.js";
import { call } from "../api.js";

export type Preset = Struct<typeof presetLayout>;

export interface Parameter extends Omit<Struct<typeof parameterLayout>, "type" | "choices" | "hint"> {
    type: (typeof parameterTypes)[number];
    choices: string[];
    hint: (typeof parameterHints)[number];
    /** A number's place on its slider, from 0 to 1, and the number at a place. */
    positionOf(value: number): number;
    valueAt(position: number): number;
}

/** How an animatable value moves. One that is constant has no `values`. */
export interface Motion {
    toml: string;
    /** Each keyframe's value, or the two ends of a wave or of a value that follows the sound. */
    values: { label: string; value: string }[];
}

export function presetsOf({ core }: Engine): Preset[] {
    return call(core, (api, heap) => untilNull((i) => api.starwheel_preset_at(i)).map((row) => heap.struct(presetLayout, row)));
}

/** With its comments, and with what has been set. */
export function tomlOf({ core, address }: Scene): string {
    return call(core, (api, heap) => heap.text(api.starwheel_scene_toml(address)));
}

export function parametersOf({ core, address }: Scene): Parameter[] {
    return call(core, (api, heap) =>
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

/** There is none for a value that cannot move. */
export function motionOf({ core, address }: Scene, key: string): Motion | undefined {
    const [toml, ...lines] = call(core, (api, heap) => heap.text(api.studio_motion(address, heap.lend(key)))).split("\n");
    if (!toml) return undefined;
    return { toml, values: lines.map((line) => line.split("\t")).map(([label = "", value = ""]) => ({ label, value })) };
}

export function addableEffectsOf({ core, address }: Scene): string[] {
    return call(core, (api, heap) => untilNull((i) => api.starwheel_scene_addable_effect_at(address, i)).map((name) => heap.text(name)));
}
