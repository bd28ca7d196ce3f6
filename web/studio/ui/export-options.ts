import { type ExportSettings, type FileFormat, isVideo, type QualityLevel } from "../export/settings.js";
import type { Work } from "../model/work.js";
import { asLength, find, select } from "./dom.js";
import type { Preview } from "./preview.js";

export type ExportFormat = FileFormat | "obs";

const shortSides = [240, 360, 480, 720, 1080, 1440, 2160];
const gifShortSide = 360;
const videoLengths = [10, 30, 60, 600, 3600];
const pictureLengths = [5, 10, 30];

/** The export dialog's controls. */
export class ExportOptions {
    readonly #work: Work;
    readonly #preview: Preview;
    readonly #size = find("export-size", HTMLSelectElement);
    readonly #length = find("export-length", HTMLSelectElement);
    readonly #fps = find("export-fps", HTMLSelectElement);
    readonly #quality = find("export-quality", HTMLSelectElement);
    readonly #transparent = find("export-transparent", HTMLInputElement);
    #offered = "";

    constructor(work: Work, preview: Preview, changed: () => void) {
        this.#work = work;
        this.#preview = preview;
        find("export-options", HTMLElement).addEventListener("change", ({ target }) => {
            if (target === this.#transparent) work.transparent = this.#transparent.checked;
            this.#offer();
            changed();
        });
    }

    get format(): ExportFormat {
        return select("#formats :checked", HTMLInputElement).value as ExportFormat;
    }
    set format(format: ExportFormat) {
        select(`#formats [value="${format}"]`, HTMLInputElement).checked = true;
        this.#offer();
    }

    get endsWithSong(): boolean {
        return this.#length.value === String(this.#preview.songSeconds) && Boolean(this.#preview.stage.info?.loopSeconds);
    }

    get settings(): ExportSettings {
        const { format } = this;
        const [width = 0, height = 0] = this.#size.value.split("x").map(Number);
        return {
            format: format === "obs" ? "png" : format,
            width,
            height,
            isSizeDefault: this.#size.selectedOptions[0]?.dataset.fits !== undefined,
            fps: format === "png" ? "" : this.#fps.value,
            seconds: Number(this.#length.value),
            stillSeconds: this.#preview.seconds,
            transparent: this.#transparent.checked,
            quality: this.#quality.value as QualityLevel,
        };
    }

    /** Call it as the dialog opens. */
    follow(): void {
        this.format = this.#work.transparent && this.format === "mp4" ? "webm" : this.format;
    }

    /** Shows the controls that the format has. What the user chose stays until the scene or the kind of format changes. */
    #offer(): void {
        const { format } = this;
        const show = (control: HTMLElement, isShown: boolean) => control.parentElement?.toggleAttribute("hidden", !isShown);
        const moves = format !== "png" && format !== "obs";
        show(this.#size, format !== "obs");
        show(this.#length, moves);
        show(this.#fps, moves);
        show(this.#quality, isVideo(format));
        show(this.#transparent, format !== "mp4");
        this.#transparent.checked = this.#work.transparent && format !== "mp4";
        const sizes = this.#sizes(format);
        const lengths = this.#lengths(format);
        const offered = JSON.stringify([...sizes, ...lengths].map(({ text, selected }) => [text, selected]));
        if (offered === this.#offered) return;
        this.#offered = offered;
        this.#size.replaceChildren(...sizes);
        this.#length.replaceChildren(...lengths);
    }

    #sizes(format: ExportFormat): HTMLOptionElement[] {
        const { size } = this.#work.scene.outline;
        const own = Math.min(...size);
        // A video's colour is kept for pairs of pixels.
        const multiple = isVideo(format) ? 2 : 1;
        const optionFor = (side: number) => {
            const [width, height] = size.map((length) => multiple * Math.max(Math.round((length * side) / own / multiple), 1));
            return new Option(`${width ?? 0} × ${height ?? 0}`, `${width ?? 0}x${height ?? 0}`, false, format !== "gif" && side === own);
        };
        const exact = [...new Set([...shortSides, own])].sort((a, b) => a - b).map(optionFor);
        if (format !== "gif") return exact;
        const postable = new Option("Small enough to post", optionFor(Math.min(gifShortSide, own)).value, false, true);
        postable.dataset.fits = "";
        return [postable, ...exact];
    }

    #lengths(format: ExportFormat): HTMLOptionElement[] {
        const { songSeconds, stage } = this.#preview;
        const { loopSeconds = 0, durationSeconds = 0 } = stage.info ?? {};
        if (durationSeconds > 0) return [new Option(`All of it, ${asLength(durationSeconds)}`, "0")];
        const song = songSeconds > 0 ? [new Option(`The song, ${asLength(songSeconds)}`, String(songSeconds), false, isVideo(format))] : [];
        const lengths = isVideo(format) ? videoLengths : pictureLengths;
        if (loopSeconds === 0) return [...lengths.map((seconds) => new Option(asLength(seconds), String(seconds))), ...song];
        // Whole loops, so that the file loops too.
        const counts = new Set(isVideo(format) ? lengths.map((seconds) => Math.round(seconds / loopSeconds)).filter((count) => count > 1) : []);
        const repeats = [...counts].map((count) => new Option(`${count} loops, ${asLength(count * loopSeconds)}`, String(count * loopSeconds)));
        return [new Option(`One loop, ${asLength(loopSeconds)}`, "0"), ...song, ...repeats];
    }
}
