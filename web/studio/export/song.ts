import type { Samples } from "../../src/sound.js";

/**
 * `count` samples from `first` on, of a track of `total`: the left channel and then the right. A short song repeats.
 * Wherever the song is cut or starts again, it fades for a moment, so that there is no click.
 */
export function trackSamples({ sampleRate, channels }: Samples, first: number, count: number, total: number): Float32Array<ArrayBuffer> {
    const fade = 0.005 * sampleRate;
    const planes = new Float32Array(2 * count);
    // Files order their surround channels in several ways, so more than two are mixed alike into both sides.
    const sides = channels.length === 2 ? channels.map((own) => [own]) : [channels, channels];
    sides.forEach((sources, side) => {
        for (const samples of sources) {
            for (let i = 0; i < count; ++i) {
                const at = first + i;
                const within = at % samples.length;
                const gain = Math.min(1, at < samples.length ? 1 : within / fade, (samples.length - within) / fade, (total - at) / fade);
                planes[side * count + i] = (planes[side * count + i] ?? 0) + (gain * (samples[within] ?? 0)) / sources.length;
            }
        }
    });
    return planes;
}
