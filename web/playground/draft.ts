import type { Engine, Scene } from "../src/index.js";
import type { Override } from "../src/overrides.js";

/** What is being made: a preset or a text, and the values that the controls have changed since. */
export interface Draft {
    base: { preset: string } | { toml: string };
    overrides: readonly Override[];
    transparent: boolean;
}

export function withOverride(draft: Draft, key: string, value: string): Draft {
    return { ...draft, overrides: [...draft.overrides.filter(([other]) => other !== key), [key, value]] };
}

export function withToml(draft: Draft, toml: string): Draft {
    return { ...draft, base: { toml }, overrides: [] };
}

export function presetOf(draft: Draft): string | undefined {
    return "preset" in draft.base ? draft.base.preset : undefined;
}

export function sceneOf({ base, overrides }: Draft, engine: Engine): Scene {
    const scene = "preset" in base ? engine.open(base.preset) : engine.parse(base.toml);
    try {
        for (const [key, value] of overrides) scene.set(key, value);
        return scene;
    } catch (thrown) {
        scene.free();
        throw thrown;
    }
}
