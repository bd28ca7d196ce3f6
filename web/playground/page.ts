import { asStarwheelError } from "../src/error.js";
import { type Engine, type Scene, StarWheelElement } from "../src/index.js";
import { Controls } from "./controls.js";
import { copyOnClick, find, make } from "./dom.js";
import { type Draft, presetOf, sceneOf, withOverride, withToml } from "./draft.js";
import { Gallery } from "./gallery.js";
import { addressOf, readLink } from "./link.js";
import { snippetOf } from "./snippet.js";
import { parametersOf, presetsOf, tomlOf } from "./tables.js";

const firstPreset = "warp";
const typingPauseMs = 250;

export function tell(text: string, kind: "error" | "note" = "error"): void {
    Object.assign(find("message", HTMLElement), { textContent: text, className: kind, hidden: text === "" });
}

/** Holds the draft, and keeps every view of it in step. */
export class Page {
    readonly #engine: Engine;
    readonly #stage = find("stage", StarWheelElement);
    readonly #toml = find("toml", HTMLTextAreaElement);
    readonly #transparent = find("transparent", HTMLInputElement);
    readonly #snippet = find("snippet", HTMLElement);
    readonly #controls: Controls;
    #gallery: Gallery | undefined;
    #draft: Draft = { base: { preset: firstPreset }, overrides: [], transparent: false };
    #remark = "";
    #addressTimer = 0;

    constructor(engine: Engine) {
        this.#engine = engine;
        this.#controls = new Controls(find("controls", HTMLElement), {
            set: (key, value) => {
                this.#apply(withOverride(this.#draft, key, value));
            },
            addFile: (file) => (this.#stage.files = new Map([...this.#stage.files, [file.name, file]])),
        });
        let typing = 0;
        this.#toml.addEventListener("input", () => {
            clearTimeout(typing);
            typing = setTimeout(() => {
                this.#apply(withToml(this.#draft, this.#toml.value));
            }, typingPauseMs);
        });
        this.#transparent.addEventListener("change", () => {
            this.#apply({ ...this.#draft, transparent: this.#transparent.checked });
        });
        this.#stage.addEventListener("load", () => {
            this.#tellNotes();
        });
        this.#stage.addEventListener("error", (event) => {
            event.preventDefault();
            tell(event.message);
        });
        const link = (isBare: boolean) => () => addressOf({ draft: this.#draft, isBare });
        copyOnClick(find("copy-link", HTMLButtonElement), link(false));
        copyOnClick(find("copy-bare-link", HTMLButtonElement), link(true));
        copyOnClick(find("copy-snippet", HTMLButtonElement), () => this.#snippet.textContent);
        find("save", HTMLButtonElement).addEventListener("click", () => {
            const href = `data:application/toml,${encodeURIComponent(this.#toml.value)}`;
            make("a", { href, download: `${presetOf(this.#draft) ?? "scene"}.toml` }).click();
        });
    }

    /** Shows what the page's address carries. */
    follow(): void {
        clearTimeout(this.#addressTimer);
        let isBare = false;
        try {
            const link = readLink(location.hash, firstPreset);
            isBare = link.isBare;
            const draft = this.#withoutFlashing(link.draft);
            this.#stage.currentTime = 0;
            this.#apply(draft, draft === link.draft ? "" : "This link allowed flashing, which has been turned off.");
        } catch (thrown) {
            tell(asStarwheelError(thrown).message);
        }
        document.documentElement.classList.toggle("bare", isBare);
        if (!isBare) this.#gallery ??= this.#makeGallery();
        this.#gallery?.mark(presetOf(this.#draft));
        document.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "center" });
    }

    #makeGallery(): Gallery {
        return new Gallery(find("gallery", HTMLElement), this.#engine, (preset) => {
            this.#stage.currentTime = 0;
            this.#apply({ ...this.#draft, base: { preset }, overrides: [] });
        });
    }

    /** The result keeps no trace of the permission, so nor will a link or a snippet made from it. */
    #withoutFlashing(draft: Draft): Draft {
        const scene = sceneOf(draft, this.#engine);
        try {
            if (!scene.allowsFlashing) return draft;
            scene.set("allow_flashing", "false");
            return withToml(draft, tomlOf(scene));
        } finally {
            scene.free();
        }
    }

    #apply(draft: Draft, remark = ""): void {
        let scene: Scene | undefined;
        try {
            scene = sceneOf(draft, this.#engine);
            this.#draft = draft;
            this.#remark = remark;
            this.#showDraft(scene);
            const { transparent } = draft;
            Object.assign(this.#stage, { toml: tomlOf(scene), transparent, hidden: false });
            if (this.#stage.error) tell(this.#stage.error.message);
            else this.#tellNotes();
        } catch (thrown) {
            tell(asStarwheelError(thrown).message);
        } finally {
            scene?.free();
        }
    }

    #showDraft(scene: Scene): void {
        const draft = this.#draft;
        const preset = presetsOf(this.#engine).find(({ name }) => name === presetOf(draft));
        find("title", HTMLElement).textContent = preset?.name ?? "Your scene";
        find("description", HTMLElement).textContent = preset?.description ?? "";
        this.#gallery?.mark(preset?.name);
        this.#controls.show(parametersOf(scene));
        const toml = tomlOf(scene);
        if (this.#toml.value !== toml) this.#toml.value = toml;
        this.#transparent.checked = draft.transparent;
        this.#snippet.textContent = snippetOf(draft, toml);
        // Browsers limit how often a page may change its address.
        clearTimeout(this.#addressTimer);
        this.#addressTimer = setTimeout(() => {
            history.replaceState(null, "", addressOf({ draft, isBare: document.documentElement.classList.contains("bare") }));
        }, typingPauseMs);
    }

    #tellNotes(): void {
        tell(`${this.#remark}\n${this.#stage.info?.notes ?? ""}`.trim(), "note");
    }
}
