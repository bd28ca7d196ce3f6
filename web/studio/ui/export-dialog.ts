import { asStarwheelError } from "../../src/error.js";
import { obsFileOf } from "../export/obs-file.js";
import { type ExportPlan, type FileFormat, isVideo } from "../export/settings.js";
import { Spool } from "../export/spool.js";
import type { Work } from "../model/work.js";
import { StudioWorker } from "../worker/client.js";
import { asLength, connectDialog, find, select } from "./dom.js";
import { type ExportFormat, ExportOptions } from "./export-options.js";
import { download } from "./files.js";
import type { Preview } from "./preview.js";

const fileTypes: Record<ExportFormat, { name: string; extension: string; type: string }> = {
    mp4: { name: "MP4", extension: "mp4", type: "video/mp4" },
    webm: { name: "WebM", extension: "webm", type: "video/webm" },
    gif: { name: "GIF", extension: "gif", type: "image/gif" },
    png: { name: "PNG", extension: "png", type: "image/png" },
    "png-frames": { name: "frames", extension: "zip", type: "application/zip" },
    obs: { name: "OBS file", extension: "html", type: "text/html" },
};

const obsSteps = "In OBS, add a Browser source, tick Local file, choose this file, and set the width and height to those of your canvas.";

function asBytes(bytes: number): string {
    return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

function summaryOf({ width, height, frames, seconds }: ExportPlan): string {
    const size = `${width} × ${height}`;
    return frames === 1 ? size : `${size} · ${asLength(seconds)} · ${frames} frames at ${Number((frames / seconds).toFixed(2))} fps`;
}

interface Exported {
    file: Blob;
    /** How to use it, or "". */
    advice: string;
}

export interface ExportContext {
    work: Work;
    preview: Preview;
    fileStem(): string;
}

/** Plans an export as its options change, and then runs it in a worker. */
export class ExportDialog {
    readonly #context: ExportContext;
    readonly #dialog = find("export-dialog", HTMLDialogElement);
    readonly #start = find("export-start", HTMLButtonElement);
    readonly #cancel = find("export-cancel", HTMLButtonElement);
    readonly #link = find("export-download", HTMLAnchorElement);
    readonly #progress = find("export-progress", HTMLProgressElement);
    readonly #status = find("export-status", HTMLElement);
    readonly #options: ExportOptions;
    #worker: StudioWorker | undefined;
    /** Goes up whenever an answer that is still to come would be out of date. */
    #turn = 0;
    #isRunning = false;
    #wasPaused = false;

    constructor(context: ExportContext) {
        this.#context = context;
        this.#options = new ExportOptions(context.work, context.preview, () => void this.#replan());
        connectDialog(this.#dialog, () => !this.#isRunning);
        this.#start.addEventListener("click", () => void this.#run());
        this.#cancel.addEventListener("click", () => {
            this.#stop();
            void this.#replan();
        });
        // A stray Esc should not end a long export.
        this.#dialog.addEventListener("cancel", (event) => {
            if (this.#isRunning) event.preventDefault();
        });
        this.#dialog.addEventListener("close", () => {
            this.#stop();
            context.preview.paused = this.#wasPaused;
        });
        addEventListener("beforeunload", (event) => {
            if (this.#isRunning) event.preventDefault();
        });
    }

    open(): void {
        const { preview } = this.#context;
        // The export needs the processor, and a still shows the moment at which the dialog opened.
        this.#wasPaused = preview.paused;
        preview.paused = true;
        // Edits continue from the picture as it was. A seek gives the scene's own frame, which is what a file has.
        preview.seek(preview.seconds);
        this.#options.follow();
        this.#dialog.showModal();
        select("#formats :checked", HTMLInputElement).focus();
        void this.#replan();
    }

    #tell(text: string, kind: "" | "error" | "success" = ""): void {
        Object.assign(find("export-note", HTMLElement), { textContent: text, className: `notice ${kind}`, hidden: text === "" });
    }

    /** The core's notes on where the file cannot be just as asked. */
    #showFitting(notes: string): void {
        const count = notes.split("\n").filter(Boolean).length;
        find("export-notes", HTMLElement).hidden = count === 0;
        select("#export-notes summary", HTMLElement).textContent = `${count} ${count === 1 ? "note" : "notes"} on this file`;
        select("#export-notes p", HTMLElement).textContent = notes.replaceAll("--alpha", "a transparent background");
    }

    #tellFailure(thrown: unknown): void {
        const { code, reason } = asStarwheelError(thrown);
        const advice = code === "flashing" ? "\nSlow it down, or lower its contrast." : "";
        this.#tell(`${this.#isRunning ? "Nothing was saved" : "This cannot be exported"}: ${reason}.${advice}`, "error");
    }

    #setRunning(isRunning: boolean): void {
        const hadFocus = this.#dialog.contains(document.activeElement) && this.#isRunning !== isRunning;
        this.#isRunning = find("export-options", HTMLFieldSetElement).disabled = this.#start.hidden = isRunning;
        this.#progress.hidden = this.#cancel.hidden = !isRunning;
        this.#progress.removeAttribute("value");
        if (hadFocus) (isRunning ? this.#cancel : this.#start).focus();
    }

    #stop(): void {
        ++this.#turn;
        this.#worker?.stop();
        this.#worker = undefined;
        this.#setRunning(false);
    }

    async #replan(): Promise<void> {
        const turn = ++this.#turn;
        const { format, settings } = this.#options;
        const { work } = this.#context;
        this.#start.textContent = `Export ${fileTypes[format].name}`;
        // Unlike `disabled`, this leaves it the focus.
        this.#start.ariaDisabled = String(format !== "obs");
        this.#link.hidden = true;
        this.#status.textContent = format === "obs" ? "One HTML file, with the scene and its files" : "…";
        this.#showFitting("");
        this.#tell(format === "obs" ? obsSteps : "");
        if (format === "obs") return;
        try {
            const hasSong = work.scene.outline.value("audio") !== "";
            this.#worker ??= new StudioWorker(work.scene.files);
            const plan = await this.#worker.run((jobs) => jobs.plan(work.scene.playableToml, settings));
            if (turn !== this.#turn) return;
            const { refusal, note } = isVideo(format) ? plan.support[format] : {};
            for (const [name, support] of Object.entries(plan.support)) {
                select(`#formats label:has([value="${name}"])`, HTMLElement).classList.toggle("unavailable", support.refusal !== undefined);
            }
            const notes = [
                note,
                hasSong && !isVideo(format) && format !== "png" && "This format has no sound.",
                hasSong && isVideo(format) && this.#options.endsWithSong && "It ends with the song, wherever the picture then is. For a file that loops, choose whole loops as its length.",
                work.transparent && format === "mp4" && "MP4 cannot be transparent, so it will have the background. WebM can.",
                settings.isSizeDefault && "If it would pass 10 MB, the GIF is made smaller or gets fewer frames.",
                settings.transparent && format === "gif" && "A GIF's pixels are clear or solid, so soft glows are cut off. WebM keeps them.",
            ];
            this.#showFitting(plan.notes);
            this.#status.textContent = summaryOf(plan);
            this.#tell(refusal ?? notes.filter(Boolean).join("\n"), refusal === undefined ? "" : "error");
            this.#start.ariaDisabled = String(refusal !== undefined);
        } catch (thrown) {
            if (turn !== this.#turn) return;
            this.#status.textContent = "";
            this.#tellFailure(thrown);
        }
    }

    async #run(): Promise<void> {
        if (this.#start.ariaDisabled === "true") return;
        const turn = ++this.#turn;
        const { format } = this.#options;
        const worker = (this.#worker ??= new StudioWorker(this.#context.work.scene.files));
        const summary = this.#status.textContent;
        this.#setRunning(true);
        this.#link.hidden = true;
        this.#tell("");
        this.#status.textContent = format === "obs" ? "Checking for flashing…" : "Starting…";
        try {
            const { file, advice } = await (format === "obs" ? this.#writeObsFile(worker) : this.#write(worker, format));
            if (turn !== this.#turn) return;
            const name = `${this.#context.fileStem()}.${fileTypes[format].extension}`;
            download(file, name, this.#link);
            this.#link.hidden = false;
            this.#tell(`Saved ${name}, ${asBytes(file.size)}.\n${advice}`.trim(), "success");
            find("export-note", HTMLElement).scrollIntoView({ block: "nearest" });
        } catch (thrown) {
            if (turn !== this.#turn) return;
            this.#tellFailure(thrown);
        }
        // The worker's memory goes with it.
        this.#stop();
        this.#status.textContent = summary;
    }

    async #writeObsFile(worker: StudioWorker): Promise<Exported> {
        const { scene, transparent } = this.#context.work;
        await worker.run((jobs) => jobs.check(scene.playableToml, transparent));
        const file = await obsFileOf({ toml: scene.playableToml, transparent, song: scene.outline.value("audio") }, scene.files);
        return { file, advice: obsSteps };
    }

    async #write(worker: StudioWorker, format: FileFormat): Promise<Exported> {
        const { settings } = this.#options;
        await Spool.clear();
        const spool = new Spool();
        const startMs = performance.now();
        const progress = (done: number, { frames, drawnFrames }: ExportPlan) => {
            // A frame that is copied takes a small part of the time of one that is drawn.
            const cost = (count: number) => Math.min(count, drawnFrames) + count / 50;
            const share = (this.#progress.value = cost(done) / cost(frames));
            const spentSeconds = (performance.now() - startMs) / 1000;
            const left = spentSeconds > 2 ? `, about ${asLength(Math.ceil((spentSeconds * (1 - share)) / share))} left` : "";
            this.#status.textContent = `Frame ${done} of ${frames}${left}`;
            return Promise.resolve();
        };
        worker.service.output = { write: (bytes, position) => spool.write(bytes, position), progress };
        const { cutSeconds, fitting } = await worker.run((jobs) => jobs.write(this.#context.work.scene.playableToml, settings));
        const advice = [
            fitting && `${fitting.charAt(0).toUpperCase()}${fitting.slice(1)}.`,
            cutSeconds > 0 && `As a stinger in OBS, its Transition Point is ${Math.round(1000 * cutSeconds)} ms.`,
        ].filter(Boolean).join("\n");
        return { file: spool.file(fileTypes[format].type), advice };
    }
}
