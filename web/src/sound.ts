import type { Core } from "./core.js";
import { Handle } from "./handle.js";

/** A whole recording, with a list of samples from -1 to 1 for each channel. */
export interface Samples {
    sampleRate: number;
    channels: Float32Array[];
}

const framesInPiece = 1 << 16;

export function samplesOf(buffer: AudioBuffer): Samples {
    const channels = Array.from({ length: buffer.numberOfChannels }, (_, channel) => buffer.getChannelData(channel));
    return { sampleRate: buffer.sampleRate, channels };
}

/** Only the page's thread can do this. */
export async function decodeSound(file: ArrayBuffer): Promise<Samples> {
    const decoding = new OfflineAudioContext(1, 1, 48_000).decodeAudioData(file);
    return samplesOf(await decoding.catch(() => Promise.reject(new Error("it is not a sound that this browser can decode"))));
}

/** The core's analysis of a recording. Only the module for sound has it. */
export class Sound extends Handle {
    constructor(core: Core, { sampleRate, channels }: Samples) {
        const address = core.attempt((api, _heap, out) => api.starwheel_sound_new(sampleRate, channels.length, out));
        super(core, address, (api, sound) => {
            api.starwheel_sound_free(sound);
        });
        try {
            const length = channels[0]?.length ?? 0;
            for (let first = 0; first < length; first += framesInPiece) this.#push(channels, first, Math.min(framesInPiece, length - first));
            core.attempt((api) => api.starwheel_sound_finish(address));
        } catch (thrown) {
            this.free();
            throw thrown;
        }
    }

    #push(channels: Float32Array[], first: number, frames: number): void {
        const { address } = this;
        const piece = new Float32Array(frames * channels.length);
        channels.forEach((samples, channel) => {
            for (let frame = 0; frame < frames; ++frame) piece[frame * channels.length + channel] = samples[first + frame] ?? 0;
        });
        this.core.attempt((api, heap) => api.starwheel_sound_push(address, heap.lend(piece), frames));
    }
}
