import { Handle } from "../../src/handle.js";
import type { Engine } from "../../src/index.js";
import { Scene } from "../../src/scene.js";
import { attempt, call, type StudioApi } from "../api.js";
import { consume, presetOf, requestForToml, type SceneRequest } from "./request.js";
import { SceneEditor } from "./scene-editor.js";
import { tomlOf } from "./tables.js";
import { splitTransparency, withTransparency } from "./transparency.js";

/** The core's document, which keeps the scene and its history. A change that throws changes nothing. */
export class SceneDocument extends Handle {
    readonly #engine: Engine;
    /** By their text, the scenes that a preset and overrides can name. */
    readonly #shortRequests = new Map<string, SceneRequest>();
    #gesture: string | undefined;

    constructor(engine: Engine, request: SceneRequest, transparent: boolean) {
        const { core } = engine;
        const create = ({ address }: Scene) => attempt(core, (api, _heap, out) => api.starwheel_document_new(address, out));
        const text = SceneEditor.with(engine, request, ({ toml }) => withTransparency(toml, transparent));
        super(core, consume(engine.parse(text), create), (api, address) => {
            (api as StudioApi).starwheel_document_free(address);
        });
        this.#engine = engine;
        this.replace(request, transparent);
    }

    /** Lends the work a copy of the scene. */
    read<T>(work: (editor: SceneEditor, transparent: boolean) => T): T {
        const address = attempt(this.core, (api, _heap, out) => api.starwheel_document_scene(this.address, out));
        return consume(new Scene(this.core, address), (kept) => {
            const { toml, transparent } = splitTransparency(tomlOf(kept));
            const lend = (scene: Scene) => work(new SceneEditor(scene, this.#shortRequests.get(toml) ?? requestForToml(toml)), transparent);
            return transparent ? consume(this.#engine.parse(toml), lend) : lend(kept);
        });
    }

    /** Changes of one `gesture`, such as a drag, are undone together until `endGesture`. */
    edit(change: (editor: SceneEditor) => void, gesture?: string): void {
        this.read((editor, transparent) => {
            change(editor);
            this.#commit(editor, transparent, gesture);
        });
    }

    replace(request: SceneRequest, transparent: boolean, gesture?: string): void {
        SceneEditor.with(this.#engine, request, (editor) => {
            this.#commit(editor, transparent, gesture);
        });
    }

    endGesture(): void {
        this.#gesture = undefined;
    }

    can(step: "undo" | "redo"): boolean {
        return call(this.core, (api) => api[`starwheel_document_can_${step}`](this.address) !== 0);
    }

    take(step: "undo" | "redo"): void {
        attempt(this.core, (api) => api[`starwheel_document_${step}`](this.address));
        this.endGesture();
    }

    #commit({ toml, request }: SceneEditor, transparent: boolean, gesture: string | undefined): void {
        const continues = gesture !== undefined && gesture === this.#gesture;
        consume(this.#engine.parse(withTransparency(toml, transparent)), ({ address }) => {
            attempt(this.core, (api) => api.starwheel_document_change(this.address, address, Number(continues)));
        });
        this.#gesture = gesture;
        if (presetOf(request) !== undefined) this.#shortRequests.set(toml, request);
    }
}
