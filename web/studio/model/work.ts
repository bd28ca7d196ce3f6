import { asStarwheelError } from "../../src/error.js";
import type { Engine, StarwheelError } from "../../src/index.js";
import { bytesOf } from "../base64.js";
import { SceneDocument } from "./document.js";
import { refuseFlashing } from "./link.js";
import { leaveOutMissingFiles } from "./missing-files.js";
import type { Outline } from "./outline.js";
import { requestForToml, type SceneRequest } from "./request.js";
import { SceneEditor } from "./scene-editor.js";
import { type Motion, motionOf } from "./tables.js";

/** Pictures, fonts and songs, by the paths that a scene gives them. */
export type Files = ReadonlyMap<string, Blob>;

/** All that must outlast a reload. */
export interface WorkState {
    request: SceneRequest;
    transparent: boolean;
    files: Files;
    /** TOML that does not parse yet. */
    draft?: string;
    /** The draft came from a link or a file, so it may not allow flashing once it parses. */
    isDraftForeign?: boolean;
}

/** The last scene that parsed. */
export interface Snapshot {
    toml: string;
    request: SceneRequest;
    outline: Outline;
    addableEffects: string[];
    followsSound: boolean;
    transparent: boolean;
    /** Those that it names, and the paths of those that are not here. */
    files: Files;
    missingFiles: string[];
    /** Its text without what needs those. */
    playableToml: string;
}

interface Draft {
    text: string;
    error: StarwheelError;
    isForeign: boolean;
}

async function haveSameBytes(a: Blob, b: Blob): Promise<boolean> {
    if (a === b || a.size !== b.size) return a === b;
    const [first, second] = await Promise.all([bytesOf(a), bytesOf(b)]);
    return first.every((byte, i) => byte === second[i]);
}

/** What the user is making: the core's document, the files that it names, and any TOML that does not parse yet. */
export class Work {
    readonly engine: Engine;
    #document: SceneDocument;
    /** Every file of this visit, since undo may ask for one again. */
    readonly #files = new Map<string, Blob>();
    readonly #listeners: (() => void)[] = [];
    #snapshot: Snapshot;
    #draft: Draft | undefined;
    /** What undo took away, for redo. */
    #undoneDraft: Draft | undefined;

    constructor(engine: Engine, state: WorkState) {
        this.engine = engine;
        this.#document = new SceneDocument(engine, state.request, state.transparent);
        this.#snapshot = this.#takeSnapshot();
        this.restore(state);
    }

    get scene(): Snapshot {
        return this.#snapshot;
    }

    get draft(): Readonly<Draft> | undefined {
        return this.#draft;
    }

    get state(): WorkState {
        const { request, files, transparent } = this.#snapshot;
        // A draft may name a file that the last good scene does not.
        const drafted = [...this.#files].filter(([name]) => this.#draft?.text.includes(name));
        const draft = this.#draft && { draft: this.#draft.text, isDraftForeign: this.#draft.isForeign };
        return { request, transparent, files: new Map([...files, ...drafted]), ...draft };
    }

    get transparent(): boolean {
        return this.#snapshot.transparent;
    }
    set transparent(transparent: boolean) {
        this.#document.replace(this.#snapshot.request, transparent);
        this.#changed();
    }

    /** Those of these paths that it has. */
    filesAt(paths: string[]): Files {
        return new Map([...this.#files].filter(([path]) => paths.includes(path)));
    }

    /** Calls the listener now, and after each change. */
    watch(listener: () => void): void {
        this.#listeners.push(listener);
        listener();
    }

    /** The motions of those keys. A key that cannot move has none. */
    motions(keys: string[]): (Motion | undefined)[] {
        return this.#document.read(({ scene }) => keys.map((key) => motionOf(scene, key)));
    }

    edit(change: (editor: SceneEditor) => void, gesture?: string): void {
        // Either of the two would be lost.
        if (this.#draft) throw new Error("Fix the mistake in the TOML first, or undo your typing.");
        this.#document.edit(change, gesture);
        this.#undoneDraft = undefined;
        this.#changed();
    }

    endGesture(): void {
        this.#document.endGesture();
    }

    /** Takes what the TOML editor holds, whether or not it parses. */
    type(text: string): void {
        this.#takeText(text, this.#draft?.isForeign ?? false);
        this.#changed();
    }

    /** Gives other work's files paths that no different file has here, so that undo still finds the earlier ones. */
    async adopt(state: WorkState): Promise<WorkState> {
        const paths = new Map<string, string>();
        for (const [path, file] of state.files) paths.set(path, await this.addFile(path, file));
        const request = SceneEditor.with(this.engine, state.request, (editor) => {
            for (const { key, value } of editor.outline.fileParameters) {
                const path = paths.get(value) ?? value;
                if (path !== value) editor.set(key, path);
            }
            return editor.request;
        });
        return { ...state, request, files: new Map() };
    }

    /** Shows other work, in a step that can be undone, or else with no steps behind it. `adopt` its files first. */
    restore({ request, transparent, files, draft, isDraftForeign = false }: WorkState, keepsSteps = true): void {
        if (keepsSteps) {
            this.#document.replace(request, transparent);
        } else {
            this.#document.free();
            this.#document = new SceneDocument(this.engine, request, transparent);
        }
        for (const [name, file] of files) this.#files.set(name, file);
        this.#snapshot = this.#takeSnapshot();
        this.#draft = this.#undoneDraft = undefined;
        if (draft !== undefined) this.#takeText(draft, isDraftForeign);
        this.#changed();
    }

    can(step: "undo" | "redo"): boolean {
        if (this.#draft) return step === "undo";
        return (step === "redo" && this.#undoneDraft !== undefined) || this.#document.can(step);
    }

    take(step: "undo" | "redo"): void {
        if (!this.can(step)) return;
        if (this.#draft || (step === "redo" && this.#undoneDraft)) {
            [this.#draft, this.#undoneDraft] = [this.#undoneDraft, this.#draft];
        } else {
            this.#undoneDraft = undefined;
            this.#document.take(step);
        }
        this.#changed();
    }

    /** Gives the path by which a scene can name the file: its own name, unless another file has that. */
    async addFile(name: string, file: Blob): Promise<string> {
        for (let copy = 1; ; ++copy) {
            const path = copy === 1 ? name : name.replace(/(\.[^./]*)?$/, `-${copy}$1`);
            const other = this.#files.get(path);
            if (other && !(await haveSameBytes(other, file))) continue;
            if (other) return path;
            this.#files.set(path, file);
            if (this.#snapshot.missingFiles.includes(path)) this.#changed();
            return path;
        }
    }

    #takeText(text: string, isForeign: boolean): void {
        this.#draft = this.#undoneDraft = undefined;
        try {
            const typed = text === this.#snapshot.toml ? this.#snapshot.request : requestForToml(text);
            const request = isForeign ? SceneEditor.with(this.engine, typed, (editor) => refuseFlashing(editor, [])) : typed;
            this.#document.replace(request, this.transparent, "typing");
        } catch (thrown) {
            this.#draft = { text, error: asStarwheelError(thrown), isForeign };
        }
    }

    #takeSnapshot(): Snapshot {
        return this.#document.read((editor, transparent) => {
            const { toml, request, outline, addableEffects } = editor;
            const paths = new Set(outline.fileParameters.map(({ value }) => value));
            const files = this.filesAt([...paths]);
            const missingFiles = [...paths].filter((path) => !files.has(path));
            leaveOutMissingFiles(editor, files);
            return { toml, request, transparent, outline, addableEffects, followsSound: editor.scene.followsSound, files, missingFiles, playableToml: editor.toml };
        });
    }

    #changed(): void {
        this.#snapshot = this.#takeSnapshot();
        for (const listener of this.#listeners) listener();
    }
}
