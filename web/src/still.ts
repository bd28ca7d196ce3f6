import type { Renderer } from "./renderer.js";

const trialSize = [320, 180] as const;
// A scene that never ends has settled by then.
const settledSeconds = 10;

function edgesAt(renderer: Renderer, seconds: number): number {
    const pixels = renderer.draw(seconds, ...trialSize);
    return pixels.reduce((edges, level, at) => edges + Number(Math.abs(level - (pixels[at - 4] ?? level)) > 8), 0);
}

/** The time whose frame stands for the whole scene: its start, unless that is much emptier than its middle. */
export function stillSeconds(unguarded: Renderer): number {
    const { durationSeconds, loopSeconds } = unguarded.info;
    const middle = (durationSeconds || loopSeconds) / 2 || settledSeconds;
    return edgesAt(unguarded, 0) < edgesAt(unguarded, middle) / 2 ? middle : 0;
}
