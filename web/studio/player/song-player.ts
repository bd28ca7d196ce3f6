import type { StarWheelElement } from "../../src/index.js";

// Sound that is further than this from the picture is heard to be.
const mostDriftSeconds = 0.06;

/** For a viewer who wants less motion, an element that is not paused shows a still of its own choosing. */
export function isHeld(stage: StarWheelElement): boolean {
    return stage.paused || (stage.getAttribute("motion") !== "always" && matchMedia("(prefers-reduced-motion: reduce)").matches);
}

/** Plays a scene's song along with its picture. The sound card's clock leads, since a jump in sound is the worse. */
export class SongPlayer {
    readonly #stage: StarWheelElement;
    readonly #audio = new Audio();
    #file: Blob | undefined;
    #timer = 0;

    constructor(stage: StarWheelElement) {
        this.#stage = stage;
        this.#audio.loop = true;
        this.#audio.onloadedmetadata = () => {
            this.seek();
        };
    }

    /** 0 without a song. */
    get seconds(): number {
        return this.#file && Number.isFinite(this.#audio.duration) ? this.#audio.duration : 0;
    }

    get muted(): boolean {
        return this.#audio.muted;
    }
    set muted(muted: boolean) {
        this.#audio.muted = muted;
    }

    set file(file: Blob | undefined) {
        if (file === this.#file) return;
        this.#file = file;
        this.#audio.pause();
        URL.revokeObjectURL(this.#audio.src);
        clearInterval(this.#timer);
        if (!file) return;
        this.#audio.src = URL.createObjectURL(file);
        this.#timer = setInterval(() => {
            this.follow();
        }, 250);
    }

    /** Call it when the picture's time has jumped. */
    seek(): void {
        if (this.seconds > 0) this.#audio.currentTime = this.#stage.currentTime % this.seconds;
        this.follow();
    }

    /** Call it when the picture starts or stops. */
    follow(): void {
        const [audio, stage, { seconds }] = [this.#audio, this.#stage, this];
        if (seconds === 0) return;
        if (isHeld(stage) || !stage.info) {
            audio.pause();
        } else if (audio.paused) {
            audio.currentTime = stage.currentTime % seconds;
            // A browser may refuse until the page has been touched. The next call tries again.
            audio.play().catch(() => undefined);
        } else if (!audio.seeking) {
            const ahead = audio.currentTime - stage.currentTime;
            const drift = ahead - seconds * Math.round(ahead / seconds);
            if (Math.abs(drift) > mostDriftSeconds) stage.currentTime = Math.max(stage.currentTime + drift, 0);
        }
    }
}
