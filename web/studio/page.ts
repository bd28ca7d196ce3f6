import { asStarwheelError } from "../src/error.js";
import { type Engine, StarWheelElement } from "../src/index.js";
import { Controls } from "./controls.js";
import { SceneDocument } from "./document.js";
import { copyOnClick, find, make } from "./dom.js";
import { Gallery } from "./gallery.js";
import { addressOf, readLink } from "./link.js";
import { consume, presetOf, requestForToml, sceneOf, type SceneRequest } from "./request.js";
import { snippetOf } from "./snippet.js";
import { addableEffectsOf, parametersOf, presetsOf, tomlOf } from "./tables.js";

const firstPreset = "warp";
const typingPauseMs = 250;

export function tell(text: string, kind: "error" | "note" = "error"): void {
    Object.assign(find("message", HTMLElement), { textContent: text, className: kind, hidden: text === "" });
}

/** Holds the document, and keeps every view of it in step. */
export class Page {
    readonly #engine: Engine;
    readonly #stage = find("stage", StarWheelElement);
    readonly #toml = find("toml", HTMLTextAreaElement);
    readonly #transparent = find("transparent", HTMLInputElement);
    readonly #snippet = find("snippet", HTMLElement);
    readonly #controls: Controls;
    #gallery: Gallery | undefined;
    /** There is none until a scene has been read. */
    #document: SceneDocument | undefined;
    #remark = "";
    #addressTimer = 0;

    constructor(engine: Engine) {
        this.#engine = engine;
        this.#controls = new Controls(find("controls", HTMLElement), {
            set: (key, value) => {
                this.#apply(() => this.#document?.set(key, value));
            },
            endGesture: () => this.#document?.endGesture(),
            editLayers: (edit) => {
                this.#apply(() => this.#document?.editLayers(edit));
            },
            addFile: (file) => (this.#stage.files = new Map([...this.#stage.files, [file.name, file]])),
        });
        let typing = 0;
        this.#toml.addEventListener("input", () => {
            clearTimeout(typing);
            typing = setTimeout(() => {
                this.#open(requestForToml(this.#toml.value));
            }, typingPauseMs);
        });
        this.#transparent.addEventListener("change", () => {
            this.#apply(() => undefined);
        });
        this.#connectHistory();
        this.#stage.addEventListener("load", () => {
            this.#tellNotes();
        });
        this.#stage.addEventListener("error", (event) => {
            event.preventDefault();
            tell(event.message);
        });
        const link = (isBare: boolean) => () => this.#address(isBare);
        copyOnClick(find("copy-link", HTMLButtonElement), link(false));
        copyOnClick(find("copy-bare-link", HTMLButtonElement), link(true));
        copyOnClick(find("copy-snippet", HTMLButtonElement), () => this.#snippet.textContent);
        find("save", HTMLButtonElement).addEventListener("click", () => {
            const href = `data:application/toml,${encodeURIComponent(this.#toml.value)}`;
            make("a", { href, download: `${presetOf(this.#request) ?? "scene"}.toml` }).click();
        });
    }

    /** Shows what the page's address carries. */
    follow(): void {
        clearTimeout(this.#addressTimer);
        let isBare = false;
        try {
            const link = readLink(location.hash, firstPreset);
            isBare = link.isBare;
            const request = this.#withoutFlashing(link.request);
            this.#transparent.checked = link.transparent;
            this.#stage.currentTime = 0;
            this.#open(request, request === link.request ? "" : "This link allowed flashing, which has been turned off.");
        } catch (thrown) {
            tell(asStarwheelError(thrown).message);
        }
        document.documentElement.classList.toggle("bare", isBare);
        if (!isBare) this.#gallery ??= this.#makeGallery();
        this.#gallery?.mark(presetOf(this.#request));
        document.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "center" });
    }

    get #request(): SceneRequest {
        return this.#document?.request ?? { base: { preset: firstPreset }, overrides: [] };
    }

    #address(isBare: boolean): string {
        return addressOf({ request: this.#request, transparent: this.#transparent.checked, isBare });
    }

    #connectHistory(): void {
        for (const step of ["undo", "redo"] as const) {
            find(step, HTMLButtonElement).addEventListener("click", () => {
                this.#apply(() => this.#document?.[step]());
            });
        }
        addEventListener("keydown", (event) => {
            // A field of text has an undo of its own.
            const isTyping = document.activeElement?.matches('textarea, [type="text"]') ?? false;
            const key = event.key.toLowerCase();
            if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
            event.preventDefault();
            find(key === "y" || event.shiftKey ? "redo" : "undo", HTMLButtonElement).click();
        });
    }

    #makeGallery(): Gallery {
        return new Gallery(find("gallery", HTMLElement), this.#engine, (preset) => {
            this.#stage.currentTime = 0;
            this.#open({ base: { preset }, overrides: [] });
        });
    }

    /** The result keeps no trace of the permission, so nor will a link or a snippet made from it. */
    #withoutFlashing(request: SceneRequest): SceneRequest {
        return consume(sceneOf(request, this.#engine), (scene) => {
            if (!scene.allowsFlashing) return request;
            scene.set("allow_flashing", "false");
            return requestForToml(tomlOf(scene));
        });
    }

    #open(request: SceneRequest, remark = ""): void {
        this.#apply(() => {
            if (this.#document) this.#document.replace(request);
            else this.#document = new SceneDocument(this.#engine, request);
        }, remark);
    }

    /** Makes a change, and shows its result or why it was refused. */
    #apply(change: () => void, remark = ""): void {
        try {
            change();
            this.#remark = remark;
            if (this.#document) this.#show(this.#document);
        } catch (thrown) {
            tell(asStarwheelError(thrown).message);
        }
    }

    #show(edited: SceneDocument): void {
        const { request } = edited;
        const transparent = this.#transparent.checked;
        const preset = presetsOf(this.#engine).find(({ name }) => name === presetOf(request));
        find("title", HTMLElement).textContent = preset?.name ?? "Your scene";
        find("description", HTMLElement).textContent = preset?.description ?? "";
        find("undo", HTMLButtonElement).disabled = !edited.canUndo;
        find("redo", HTMLButtonElement).disabled = !edited.canRedo;
        this.#gallery?.mark(preset?.name);
        const toml = edited.read((scene) => {
            this.#controls.show(parametersOf(scene), addableEffectsOf(scene));
            return tomlOf(scene);
        });
        if (this.#toml.value !== toml) this.#toml.value = toml;
        this.#snippet.textContent = snippetOf(request, toml, transparent);
        // Browsers limit how often a page may change its address.
        clearTimeout(this.#addressTimer);
        this.#addressTimer = setTimeout(() => {
            history.replaceState(null, "", this.#address(document.documentElement.classList.contains("bare")));
        }, typingPauseMs);
        Object.assign(this.#stage, { toml, transparent, hidden: false });
        if (this.#stage.error) tell(this.#stage.error.message);
        else this.#tellNotes();
    }

    #tellNotes(): void {
        tell(`${this.#remark}\n${this.#stage.info?.notes ?? ""}`.trim(), "note");
    }
}
