import type { Core } from "./core.js";
import { StarwheelError } from "./error.js";
import { Handle } from "./handle.js";
import { mostSongMinutes } from "./limits.js";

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

/** Reads only the file's header, and refuses a song that is too long. NaN if it is no song. */
export async function songSeconds(file: Blob): Promise<number> {
    const audio = new Audio(URL.createObjectURL(file));
    audio.preload = "metadata";
    await new Promise((settled) => (audio.onloadedmetadata = audio.onerror = settled));
    const { duration } = audio;
    URL.revokeObjectURL(audio.src);
    if (Number.isFinite(duration) && duration > 60 * mostSongMinutes) {
        throw new StarwheelError("bad-input", `a song lasts at most ${mostSongMinutes} minutes here; the starwheel program takes longer ones`);
    }
    return duration;
}

/** Only the page's thread can do this. */
export async function decodeSound(file: ArrayBuffer): Promise<Samples> {
    await songSeconds(new Blob([file]));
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
