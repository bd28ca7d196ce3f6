import type { Engine, Scene } from "../../src/index.js";
import { attempt } from "../api.js";
import { Outline } from "./outline.js";
import { consume, presetOf, requestForToml, sceneOf, type SceneRequest } from "./request.js";
import { addableEffectsOf, parametersOf, tomlOf } from "./tables.js";

/** Changes a scene through the core. A change that throws changes nothing. Layers count from 1. */
export class SceneEditor {
    /** While a preset and overrides can name the scene, which makes a short link. */
    #shortRequest: SceneRequest | undefined;
    #outline: Outline | undefined;

    constructor(readonly scene: Scene, request: SceneRequest) {
        if (presetOf(request) !== undefined) this.#shortRequest = request;
    }

    /** Does some work on a scene of its own, outside any document. */
    static with<T>(engine: Engine, request: SceneRequest, work: (editor: SceneEditor) => T): T {
        return consume(sceneOf(request, engine), (scene) => work(new SceneEditor(scene, request)));
    }

    get toml(): string {
        return tomlOf(this.scene);
    }

    get request(): SceneRequest {
        return this.#shortRequest ?? requestForToml(this.toml);
    }

    get outline(): Outline {
        return (this.#outline ??= new Outline(parametersOf(this.scene)));
    }

    get addableEffects(): string[] {
        return addableEffectsOf(this.scene);
    }

    /** As `--set`. */
    set(key: string, value: string): void {
        // A preset's layers keep their names from one version to the next, but not their numbers.
        const lasting = key.replace(/^\d+(?=\.)/, (number) => this.outline.value(`${number}.name`) || number);
        this.scene.set(key, value);
        this.#outline = undefined;
        if (key.endsWith(".name")) this.#shortRequest = undefined;
        this.#shortRequest &&= {
            base: this.#shortRequest.base,
            overrides: [...this.#shortRequest.overrides.filter(([other]) => other !== lasting), [lasting, value]],
        };
    }

    reset(key: string): void {
        this.#rewrite((api, heap) => api.starwheel_scene_reset(this.scene.address, heap.lend(key)));
    }

    /** Sets one of a `Motion`'s values, and keeps the rest of it. */
    setMotionValue(key: string, index: number, value: string): void {
        this.#rewrite((api, heap) => api.studio_motion_set(this.scene.address, heap.lend(key), index, heap.lend(value)));
    }

    /** Gives the new layer's number. The core decides where it goes, and gives it a name that no other has. */
    addLayer(effect: string): number {
        const names = new Set(this.outline.layers.map(({ name }) => name));
        this.#rewrite((api, heap) => api.starwheel_scene_add_layer(this.scene.address, heap.lend(effect)));
        return this.outline.layers.findIndex(({ name }) => !names.has(name)) + 1;
    }

    duplicateLayer(layer: number): void {
        this.#rewrite((api) => api.starwheel_scene_duplicate_layer(this.scene.address, layer));
    }

    moveLayer(layer: number, to: number): void {
        this.#rewrite((api) => api.starwheel_scene_move_layer(this.scene.address, layer, to));
    }

    removeLayer(layer: number): void {
        this.#rewrite((api) => api.starwheel_scene_remove_layer(this.scene.address, layer));
    }

    #rewrite(work: Parameters<typeof attempt>[1]): void {
        attempt(this.scene.core, work);
        this.#outline = this.#shortRequest = undefined;
    }
}
