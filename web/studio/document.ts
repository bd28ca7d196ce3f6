import { Handle } from "../src/handle.js";
import type { Engine } from "../src/index.js";
import { Scene } from "../src/scene.js";
import { consume, presetOf, requestForToml, sceneOf, type SceneRequest } from "./request.js";
import { tomlOf } from "./tables.js";

/** Layers count from 1. */
export type LayerEdit =
    | { action: "add"; effect: string }
    | { action: "duplicate" | "remove"; layer: number }
    | { action: "move"; layer: number; to: number };

/** The core's document, which keeps the scene and its history. A change that throws changes nothing. */
export class SceneDocument extends Handle {
    readonly #engine: Engine;
    /** By their text, the scenes that a preset and overrides can name, which makes a short link. */
    readonly #requests = new Map<string, SceneRequest>();
    /** The key that is being dragged or typed in. */
    #gestureKey: string | undefined;

    constructor(engine: Engine, request: SceneRequest) {
        const { core } = engine;
        const create = ({ address }: Scene) => core.attempt((api, _heap, out) => api.starwheel_document_new(address, out));
        super(core, consume(sceneOf(request, engine), create), (api, address) => {
            api.starwheel_document_free(address);
        });
        this.#engine = engine;
        this.#remember(request);
    }

    /** Lends the work a copy of the scene. */
    read<T>(work: (scene: Scene) => T): T {
        const address = this.core.attempt((api, _heap, out) => api.starwheel_document_scene(this.address, out));
        return consume(new Scene(this.core, address), work);
    }

    get request(): SceneRequest {
        const toml = this.read(tomlOf);
        return this.#requests.get(toml) ?? requestForToml(toml);
    }

    get canUndo(): boolean {
        return this.core.call((api) => api.starwheel_document_can_undo(this.address) !== 0);
    }

    get canRedo(): boolean {
        return this.core.call((api) => api.starwheel_document_can_redo(this.address) !== 0);
    }

    undo(): void {
        this.core.attempt((api) => api.starwheel_document_undo(this.address));
    }

    redo(): void {
        this.core.attempt((api) => api.starwheel_document_redo(this.address));
    }

    replace(request: SceneRequest): void {
        consume(sceneOf(request, this.#engine), (scene) => {
            this.#change(scene);
        });
        this.#remember(request);
    }

    /** Values set for one key before `endGesture` are undone together. */
    set(key: string, value: string): void {
        const { base, overrides } = this.request;
        this.read((scene) => {
            scene.set(key, value);
            this.#change(scene, key);
        });
        this.#remember({ base, overrides: [...overrides.filter(([other]) => other !== key), [key, value]] });
    }

    endGesture(): void {
        this.#gestureKey = undefined;
    }

    editLayers(edit: LayerEdit): void {
        this.read((scene) => {
            this.core.attempt((api, heap) => {
                if (edit.action === "add") return api.starwheel_scene_add_layer(scene.address, heap.lend(edit.effect));
                if (edit.action === "move") return api.starwheel_scene_move_layer(scene.address, edit.layer, edit.to);
                return api[`starwheel_scene_${edit.action}_layer`](scene.address, edit.layer);
            });
            this.#change(scene);
        });
    }

    #change(scene: Scene, gestureKey?: string): void {
        const continues = gestureKey !== undefined && gestureKey === this.#gestureKey;
        this.core.attempt((api) => api.starwheel_document_change(this.address, scene.address, Number(continues)));
        this.#gestureKey = gestureKey;
    }

    #remember(request: SceneRequest): void {
        if (presetOf(request) !== undefined) this.#requests.set(this.read(tomlOf), request);
    }
}
