import type { Engine } from "../../src/index.js";
import { isBareLink } from "./bare-link.js";
import { type Branding, brandedLook, lookOf, needsAlpha, ownBranding, titleLayer } from "./branding.js";
import { fragmentOf, readLink } from "./link.js";
import { SceneEditor } from "./scene-editor.js";
import { loadWork, newId, type StoredWork, storedWorkAt, storedWorks, storeWork } from "./storage.js";
import { type Preset, presetsOf } from "./tables.js";
import { Work, type WorkState } from "./work.js";

// Browsers limit how often a page may change its address.
const addressPauseMs = 300;

interface Arrival {
    state: WorkState;
    faults: string[];
    /** Set if the history's entry had work of its own. */
    stored?: StoredWork;
    unplaced?: Branding;
}

/** The work of the history's present entry; or else its link's; or else, without a link, the last work of any visit. */
async function arrive(engine: Engine): Promise<Arrival> {
    const own = storedWorks().find(({ id }) => id === (history.state as { id?: string } | null)?.id);
    const stored = own ?? (location.hash === "" ? storedWorks()[0] : storedWorkAt(location.hash));
    if (!stored) return readLink(location.hash, engine);
    const state = await loadWork(stored);
    try {
        // Only what this very entry allowed may flash.
        const isAllowed = SceneEditor.with(engine, state.request, ({ scene }) => own !== undefined || !scene.allowsFlashing);
        if (isAllowed) return { state, faults: [], unplaced: stored.unplaced ?? {}, ...(own && { stored: own }) };
    } catch {
        // Another version of the studio stored it. As a link, whatever still reads is kept.
    }
    const link = readLink(fragmentOf(state.request, state.transparent), engine);
    return { ...link, state: { ...state, ...link.state, files: state.files } };
}

/** Ties the work to the browser's history and storage. Each scene that is opened has an entry, so Back returns to the last. */
export class Session {
    readonly work: Work;
    readonly presets: Preset[];
    readonly #cannotStore: () => void;
    #opened: (faults: string[]) => void = () => undefined;
    #faults: string[] = [];
    #id = "";
    #isEdited = false;
    #isOpening = true;
    #addressTimer = 0;
    #storedLook: Preset | undefined;
    #unplaced: Branding = {};

    static async start(engine: Engine, cannotStore: () => void): Promise<Session> {
        return new Session(engine, await arrive(engine), cannotStore);
    }

    private constructor(engine: Engine, arrival: Arrival, cannotStore: () => void) {
        this.#cannotStore = cannotStore;
        this.presets = presetsOf(engine);
        this.work = new Work(engine, arrival.state);
        this.work.watch(() => {
            if (this.#isOpening) return;
            // Undo has gone back to an earlier look. This one's record stays, among the recent work.
            if (this.look !== this.#storedLook) history.replaceState({ id: (this.#id = newId()) }, "");
            this.#isEdited = true;
            this.#store();
        });
        this.#enter(arrival);
        addEventListener("popstate", () => {
            clearTimeout(this.#addressTimer);
            if (isBareLink(location.hash)) location.reload();
            else void this.#follow(engine);
        });
    }

    get look(): Preset | undefined {
        return lookOf(this.work.scene.toml, this.presets);
    }

    /** Calls the listener now, and whenever another scene is opened. `faults` says what of it was left out. */
    watchOpening(listener: (faults: string[]) => void): void {
        (this.#opened = listener)(this.#faults);
    }

    /** The work must have adopted the state's files. */
    open(state: WorkState, faults: string[] = [], unplaced: Branding = {}): void {
        this.#writeAddress();
        history.pushState(null, "");
        this.#enter({ state, faults, unplaced });
    }

    /** Gives what the look has no room for. That is kept for the next look. */
    chooseLook(preset: string): Branding {
        const { engine, scene } = this.work;
        const transparent = needsAlpha(this.presets.find(({ name }) => name === preset)) || (this.work.transparent && !needsAlpha(this.look));
        const branding = { ...this.#unplaced, ...ownBranding(engine, scene.toml, scene.outline) };
        const { request, unplaced } = brandedLook(engine, preset, branding);
        this.open({ request, transparent, files: new Map() }, [], unplaced);
        return unplaced;
    }

    async #follow(engine: Engine): Promise<void> {
        const arrival = await arrive(engine);
        this.#enter({ ...arrival, state: await this.work.adopt(arrival.state) });
    }

    #enter({ state, faults, stored, unplaced = {} }: Arrival): void {
        this.#isOpening = true;
        // After Back or Forward, undo would put another entry's scene into this one.
        this.work.restore(state, stored === undefined);
        this.#isOpening = false;
        this.#unplaced = unplaced;
        this.#id = stored?.id ?? newId();
        this.#isEdited = stored?.isEdited ?? false;
        history.replaceState({ id: this.#id }, "");
        this.#store();
        this.#opened((this.#faults = faults));
    }

    #store(): void {
        const { scene, state } = this.work;
        const words = scene.outline.value(`${titleLayer(scene.outline) ?? 0}.text`);
        const title = [this.look?.name ?? "scene", words.slice(0, 60)].filter(Boolean).join(": ");
        const files = new Map([...state.files, ...this.work.filesAt(Object.values(this.#unplaced))]);
        this.#storedLook = this.look;
        storeWork({ id: this.#id, title, isEdited: this.#isEdited, unplaced: this.#unplaced }, { ...state, files }).catch(this.#cannotStore);
        clearTimeout(this.#addressTimer);
        this.#addressTimer = setTimeout(() => {
            this.#writeAddress();
        }, addressPauseMs);
    }

    #writeAddress(): void {
        clearTimeout(this.#addressTimer);
        history.replaceState({ id: this.#id }, "", fragmentOf(this.work.scene.request, this.work.transparent));
    }
}
