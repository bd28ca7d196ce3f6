// Frames slower than the first are drawn smaller, so that they take about the second.
const slowMs = 25;
const aimMs = 16;
// A size is judged by this many frames, or by at least three that took this long together.
const framesJudged = 15;
const longestJudgingMs = 500;
// Each step halves the pixels.
const stepShare = 0.5;

/** Chooses how far to lower the resolution, from the time that frames take. */
export class AdaptiveResolution {
    #steps = 0;
    #timesMs: number[] = [];
    /** A frame's time before the last step down, until that step has been judged. */
    #beforeMs: number | undefined;
    #mostSteps = Infinity;
    /** A new size makes a scene paint its backdrops again, so each step up waits twice as long as the last. */
    #quickRoundsNeeded = 4;
    #quickRounds = 0;

    size(width: number, height: number, leastPixels: number): [width: number, height: number] {
        const shrink = Math.sqrt(Math.min(Math.max(stepShare ** this.#steps, leastPixels / (width * height)), 1));
        return [Math.max(Math.round(width * shrink), 1), Math.max(Math.round(height * shrink), 1)];
    }

    /** `canShrink` is false once the picture has its least pixels. */
    addFrame(timeMs: number, canShrink: boolean): void {
        const times = this.#timesMs;
        times.push(timeMs);
        const isEnough = times.length >= 3 && times.reduce((sum, ms) => sum + ms, -Math.max(...times)) > longestJudgingMs;
        if (!isEnough && times.length < framesJudged) return;
        this.#judge(times.sort((a, b) => a - b)[times.length >> 1] ?? 0, canShrink);
        this.#timesMs = [];
    }

    #judge(medianMs: number, canShrink: boolean): void {
        const beforeMs = this.#beforeMs;
        this.#beforeMs = undefined;
        this.#quickRounds = medianMs < aimMs * stepShare ? this.#quickRounds + 1 : 0;
        if (beforeMs !== undefined && medianMs > 0.9 * beforeMs) {
            // The time goes to the stars and not to the pixels, so a blurred picture gains nothing.
            this.#mostSteps = --this.#steps;
        } else if (medianMs > slowMs && canShrink && this.#steps < this.#mostSteps) {
            this.#beforeMs = medianMs;
            ++this.#steps;
        } else if (this.#steps > 0 && this.#quickRounds >= this.#quickRoundsNeeded) {
            --this.#steps;
            this.#quickRounds = 0;
            this.#quickRoundsNeeded *= 2;
        }
    }
}
