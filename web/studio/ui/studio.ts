import type { Engine } from "../../src/index.js";
import { Spool } from "../export/spool.js";
import { titleLayer } from "../model/branding.js";
import { isSceneFile, sceneFileOf } from "../model/scene-file.js";
import { Session } from "../model/session.js";
import { pruneStorage } from "../model/storage.js";
import type { Work } from "../model/work.js";
import { StudioWorker } from "../worker/client.js";
import { DesignPanel, placeFile } from "./design-panel.js";
import { find, select, titled } from "./dom.js";
import { ExportDialog } from "./export-dialog.js";
import { askForFile, download, kindOfFile, kindOfKey, takeFile } from "./files.js";
import { Gallery } from "./gallery.js";
import { LayersPanel } from "./layers-panel.js";
import { orTell, showError, toast } from "./messages.js";
import { connectOpenDialog, openFiles } from "./open-dialog.js";
import { Preview } from "./preview.js";
import { connectShareDialog } from "./share-dialog.js";
import { SourcePanel } from "./source-panel.js";
import { Tabs } from "./tabs.js";

const bodyOf = (panel: string) => select(`#${panel} > fieldset`, HTMLFieldSetElement);

/** Keeps every view of the work in step, and connects the header, the keys and dropped files. */
class Studio {
    readonly #session: Session;
    readonly #work: Work;
    readonly #preview = new Preview();
    readonly #tabs = new Tabs(find("tabs", HTMLElement), () => { this.#showPanel(); });
    readonly #gallery: Gallery;
    readonly #design: DesignPanel;
    readonly #layers: LayersPanel;
    readonly #source: SourcePanel;
    /** What was left out of the link or file that was last opened. */
    #faults: string[] = [];

    constructor(session: Session) {
        this.#session = session;
        const work = (this.#work = session.work);
        this.#gallery = new Gallery(bodyOf("gallery"), session.presets, new StudioWorker(new Map()), (preset) => {
            orTell(() => { this.#chooseLook(preset); });
        });
        this.#design = new DesignPanel(bodyOf("design"), work);
        this.#layers = new LayersPanel(bodyOf("layers"), work);
        this.#source = new SourcePanel(find("source", HTMLElement), work);
        this.#connectHeader();
        this.#connectKeys();
        this.#connectDrop();
        // A drag ends with "change", and typing when the focus moves on.
        for (const event of ["change", "click", "focusout"]) {
            select("aside", HTMLElement).addEventListener(event, () => { work.endGesture(); });
        }
        for (const event of ["load", "update", "error"]) {
            this.#preview.stage.addEventListener(event, (fired) => {
                fired.preventDefault();
                this.#showProblem();
            });
        }
        this.#tabs.showFirst();
        work.watch(() => {
            this.#faults = [];
            this.#show();
        });
        session.watchOpening((faults) => {
            this.#faults = faults;
            this.#layers.forgetChoice();
            this.#preview.seek(0);
            this.#show();
        });
        document.querySelector('#gallery [aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
    }

    get #fileStem(): string {
        const { outline } = this.#work.scene;
        const words = outline.value(`${titleLayer(outline) ?? 0}.text`).replace("{time}", "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
        return words.slice(0, 4).join("-").slice(0, 40) || (this.#session.look?.name ?? "scene");
    }

    #chooseLook(preset: string): void {
        const unplaced = Object.keys(this.#session.chooseLook(preset)).map((part) => (part === "channel" ? "channel's name" : part));
        if (unplaced.length > 0) toast(`This look has no place for your ${new Intl.ListFormat("en-GB").format(unplaced)}. Nothing is lost for the next look.`);
    }

    #connectHeader(): void {
        const work = this.#work;
        const exportDialog = new ExportDialog({ work, preview: this.#preview, fileStem: () => this.#fileStem });
        // These would otherwise hand out an older scene than the one that the user has typed.
        const ifWhole = (action: () => unknown) => () => {
            if (!work.draft) return action();
            this.#goToMistake();
            throw new Error("Fix the mistake in the TOML first, or undo your typing.");
        };
        const actions = {
            undo: () => { work.take("undo"); },
            redo: () => { work.take("redo"); },
            open: connectOpenDialog(this.#session),
            save: async () => {
                const file = await sceneFileOf(work, this.#fileStem);
                download(file, file.name);
                toast(`Saved the scene as ${file.name}. For a video or a picture, use Export.`);
            },
            share: ifWhole(connectShareDialog(work)),
            export: ifWhole(() => {
                const [missing] = work.scene.missingFiles;
                if (missing !== undefined) throw new Error(`The scene needs ${missing} first.`);
                exportDialog.open();
            }),
        };
        for (const [id, action] of Object.entries(actions)) find(id, HTMLButtonElement).addEventListener("click", () => { orTell(action); });
    }

    #connectKeys(): void {
        addEventListener("keydown", (event) => {
            const key = event.key.toLowerCase();
            if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
            const id = { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save", o: "open" }[key];
            // A one-line field changes the scene only on Enter, and until then has an undo of its own.
            if (id === undefined || (id.endsWith("do") && document.activeElement?.matches('[type="text"].typing'))) return;
            event.preventDefault();
            find(id, HTMLButtonElement).click();
        });
        for (const event of ["input", "change", "focusout"]) {
            addEventListener(event, ({ target }) => {
                if (target instanceof HTMLInputElement) target.classList.toggle("typing", event === "input");
            });
        }
    }

    #connectDrop(): void {
        addEventListener("dragover", (event) => {
            if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
        });
        addEventListener("drop", (event) => {
            const files = Array.from(event.dataTransfer?.files ?? []);
            if (files.length === 0) return;
            event.preventDefault();
            if (!document.querySelector("dialog[open]")) orTell(() => this.#takeDropped(files));
        }, { capture: true });
    }

    async #takeDropped(files: File[]): Promise<void> {
        if (files.some(({ name }) => isSceneFile(name))) return openFiles(this.#session, files);
        for (const file of files) {
            const kind = kindOfFile(file.name);
            if (!kind) throw new Error(`${file.name} is not a scene, a picture, a font or a song.`);
            const missing = this.#work.scene.missingFiles.find((path) => `/${path}`.endsWith(`/${file.name}`));
            const path = await takeFile(this.#work, file, kind, missing);
            if (missing === undefined) this.#work.edit((editor) => { placeFile(editor, kind, path); });
        }
    }

    #show(): void {
        const work = this.#work;
        const { look } = this.#session;
        find("title", HTMLElement).textContent = look ? titled(look.name) : "Your scene";
        // What follows the first sentence is advice for the command line.
        find("description", HTMLElement).textContent = look?.description.replace(/\. [^.]*--.*/, ".") ?? "";
        for (const step of ["undo", "redo"] as const) find(step, HTMLButtonElement).disabled = !work.can(step);
        // While the text has a mistake, any other change would have to drop it.
        for (const panel of ["gallery", "design", "layers"]) bodyOf(panel).disabled = work.draft !== undefined;
        this.#gallery.mark(look?.name);
        this.#preview.show(work);
        this.#showPanel();
    }

    #showPanel(): void {
        if (this.#tabs.current === "design") this.#design.show();
        if (this.#tabs.current === "layers") this.#layers.show();
        this.#showProblem();
    }

    #goToMistake(): void {
        this.#tabs.current = "source";
        this.#source.goToError();
    }

    #showProblem(): void {
        const work = this.#work;
        const { draft, scene } = work;
        const { error, info } = this.#preview.stage;
        const [missing] = scene.missingFiles;
        this.#layers.notes = info?.notes ?? "";
        this.#source.show(draft?.error ?? (scene.playableToml === scene.toml ? error : undefined));
        const undo = { label: "Undo", run: () => { work.take("undo"); } };
        if (draft) {
            showError(draft.error.message, { label: "Show me", run: () => { this.#goToMistake(); } }, { ...undo, label: "Undo my typing" });
        } else if (error) {
            showError(error.message, ...(work.can("undo") ? [undo] : []));
        } else if (missing !== undefined) {
            const kind = kindOfKey(scene.outline.fileParameters.find(({ value }) => value === missing)?.name ?? "");
            showError(`This scene needs ${missing}, and plays without it for now.`, { label: "Choose it…", run: () => { orTell(() => askForFile(work, kind, missing)); } });
        } else {
            showError(this.#faults.join("\n"), { label: "OK", run: () => { this.#faults = []; this.#showProblem(); } });
        }
    }
}

export async function startStudio(engine: Engine): Promise<void> {
    let hasWarned = false;
    const session = await Session.start(engine, () => {
        if (!hasWarned) toast("This browser cannot keep your work for later. Use Save before you leave.", "error");
        hasWarned = true;
    });
    new Studio(session);
    await Promise.allSettled([pruneStorage(), Spool.clear()]);
}
