/** A scene's time in seconds. While it runs it follows real time, however many frames are drawn. */
export class Clock {
    #seconds = 0;
    #runningSinceMs: number | undefined;

    at(nowMs = performance.now()): number {
        // A frame's time stamp may be from just before the clock was started.
        return this.#seconds + Math.max(nowMs - (this.#runningSinceMs ?? nowMs), 0) / 1000;
    }

    get isRunning(): boolean {
        return this.#runningSinceMs !== undefined;
    }

    seek(seconds: number): void {
        this.#seconds = seconds;
        if (this.isRunning) this.#runningSinceMs = performance.now();
    }

    run(isRunning: boolean): void {
        if (isRunning === this.isRunning) return;
        this.#seconds = this.at();
        this.#runningSinceMs = isRunning ? performance.now() : undefined;
    }
}
