import { StarWheelElement } from "../../src/index.js";
import type { Files, Work } from "../model/work.js";
import { isHeld, SongPlayer } from "../player/song-player.js";
import { asLength, find, setIcon } from "./dom.js";

// How much of a scene that never repeats the slider spans.
const endlessSeconds = 60;
// How long the end of a scene that plays once is held, before the preview starts it again.
const endPauseSeconds = 1;

function areSameFiles(a: Files, b: Files): boolean {
    return a.size === b.size && [...a].every(([path, file]) => b.get(path) === file);
}

/** The picture and its song, with the play button and the slider of time. */
export class Preview {
    readonly stage = find("stage", StarWheelElement);
    readonly #song = new SongPlayer(this.stage);
    readonly #slider = find("time", HTMLInputElement);
    readonly #play = find("play", HTMLButtonElement);
    readonly #mute = find("mute", HTMLButtonElement);

    constructor() {
        const { stage } = this;
        this.#play.addEventListener("click", () => {
            const paused = !this.paused;
            // Pressing Play asks for motion, whatever the system's setting.
            stage.setAttribute("motion", "always");
            stage.paused = paused;
            this.#follow();
        });
        this.#slider.addEventListener("input", () => {
            stage.pause();
            this.seek(Math.min(this.#slider.valueAsNumber, 0.9999) * this.#span);
        });
        this.#mute.addEventListener("click", () => {
            this.#song.muted = !this.#song.muted;
            setIcon(this.#mute, this.#song.muted ? "muted" : "sound", this.#song.muted ? "Unmute" : "Mute");
        });
        const fullScreen = find("full-screen", HTMLButtonElement);
        fullScreen.hidden = !document.fullscreenEnabled;
        fullScreen.addEventListener("click", () => void stage.requestFullscreen());
        setInterval(() => {
            if (!document.hidden) this.#showTime();
        }, 100);
    }

    get songSeconds(): number {
        return this.#song.seconds;
    }

    /** Within what the slider spans. */
    get seconds(): number {
        const { currentTime, info } = this.stage;
        return info?.durationSeconds ? Math.min(currentTime, this.#span) : currentTime % this.#span;
    }

    get paused(): boolean {
        return isHeld(this.stage);
    }
    set paused(paused: boolean) {
        if (paused !== this.paused) this.stage.paused = paused;
        this.#follow();
    }

    #follow(): void {
        this.#song.follow();
        this.#showTime();
    }

    seek(seconds: number): void {
        this.stage.currentTime = seconds;
        this.#song.seek();
        this.#showTime();
    }

    show({ scene, transparent }: Work): void {
        const { stage } = this;
        if (!areSameFiles(stage.files, scene.files)) stage.files = scene.files;
        Object.assign(stage, { toml: scene.playableToml, transparent, hidden: false });
        const [width, height] = scene.outline.size;
        const screen = find("screen", HTMLElement);
        screen.style.setProperty("--aspect", String(width / height));
        screen.classList.toggle("upright", height >= width);
        const song = scene.files.get(scene.outline.value("audio"));
        this.#song.file = song;
        this.#mute.hidden = !song;
    }

    /** 0 for a scene that never ends or repeats. */
    get #length(): number {
        const { loopSeconds = 0, durationSeconds = 0 } = this.stage.info ?? {};
        return durationSeconds || this.#song.seconds || loopSeconds;
    }

    get #span(): number {
        return this.#length || endlessSeconds;
    }

    #showTime(): void {
        const { stage, seconds, paused } = this;
        if (!paused && stage.currentTime > this.#span + (stage.info?.durationSeconds ? endPauseSeconds : 0) && (stage.info?.durationSeconds || this.#song.seconds)) {
            this.seek(0);
            return;
        }
        const now = this.#span < 60 ? seconds.toFixed(1) : `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
        const text = `${now} / ${this.#length ? asLength(this.#length) : "∞"}`;
        const readout = find("readout", HTMLElement);
        if (readout.textContent !== text) readout.textContent = text;
        this.#slider.value = String(seconds / this.#span);
        setIcon(this.#play, paused ? "play" : "pause", paused ? "Play" : "Pause");
    }
}
