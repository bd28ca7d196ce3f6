import type { Renderer } from "./renderer.js";

const trialSize = [320, 180] as const;
// A scene that never ends has settled by then.
const settledSeconds = 10;

function edgesAt(renderer: Renderer, seconds: number): number {
    const pixels = renderer.draw(seconds, ...trialSize);
    // Each edge counts by its contrast, or stars that are still fading in would pass for a picture.
    return pixels.reduce((edges, level, at) => {
        const step = Math.abs(level - (pixels[at - 4] ?? level));
        return edges + (step > 8 ? step : 0);
    }, 0);
}

/** The time whose frame stands for the whole scene: its start, unless that is much emptier than its middle. */
export function stillSeconds(unguarded: Renderer): number {
    const { durationSeconds, loopSeconds } = unguarded.info;
    const middle = (durationSeconds || loopSeconds) / 2 || settledSeconds;
    return edgesAt(unguarded, 0) < edgesAt(unguarded, middle) / 2 ? middle : 0;
}
