import type { Engine, Scene } from "../../src/index.js";
import type { Override } from "../../src/overrides.js";

/** A scene as a link or a snippet names it: a preset or a text, and values to set in it. */
export interface SceneRequest {
    base: { preset: string } | { toml: string };
    overrides: readonly Override[];
}

export function requestForPreset(preset: string): SceneRequest {
    return { base: { preset }, overrides: [] };
}

export function requestForToml(toml: string): SceneRequest {
    return { base: { toml }, overrides: [] };
}

export function presetOf({ base }: SceneRequest): string | undefined {
    return "preset" in base ? base.preset : undefined;
}

export function sceneOf({ base, overrides }: SceneRequest, engine: Engine): Scene {
    const scene = "preset" in base ? engine.open(base.preset) : engine.parse(base.toml);
    try {
        for (const [key, value] of overrides) scene.set(key, value);
        return scene;
    } catch (thrown) {
        scene.free();
        throw thrown;
    }
}

/** Does some work with a scene, and then frees it. */
export function consume<T>(scene: Scene, work: (scene: Scene) => T): T {
    try {
        return work(scene);
    } finally {
        scene.free();
    }
}
