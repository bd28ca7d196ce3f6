// The settings of each codec, and whether this browser has it.
import { type AudioCodec, canEncodeVideo, getFirstEncodableAudioCodec, Quality, type VideoEncodingConfig } from "mediabunny";

import type { ExportPlan, ExportSettings, VideoFormat } from "./settings.js";

// Stars are fine detail that moves every way, and dark gradients band, so these are far above what film needs.
const levels = {
    good: { avc: 24, vp9: 24, bitsPerPixel: 0.12 },
    high: { avc: 17, vp9: 12, bitsPerPixel: 0.25 },
    best: { avc: 11, vp9: 4, bitsPerPixel: 0.5 },
};
// A small frame has as many stars as a large one.
const leastPixelRate = 1280 * 720 * 30;
const mostBitrate = 160e6;

export const soundQuality = new Quality({ bitrate: 192_000 });

/** A constant quantiser where the encoder takes one, and otherwise a bit rate. */
export function videoConfig(format: VideoFormat, { quality, transparent }: ExportSettings, plan: ExportPlan): VideoEncodingConfig {
    const codec = format === "mp4" ? "avc" : "vp9";
    const pixelRate = (plan.width * plan.height * plan.frames) / plan.seconds;
    const bitrate = Math.round(Math.min(levels[quality].bitsPerPixel * Math.max(pixelRate, leastPixelRate), mostBitrate));
    return {
        codec,
        quality: new Quality({ quantizer: levels[quality][codec], bitrate }),
        keyFrameInterval: 4,
        alpha: transparent && format === "webm" ? "keep" : "discard",
    };
}

export function soundCodec(format: VideoFormat): Promise<AudioCodec | null> {
    const options = { numberOfChannels: 2, sampleRate: 48_000, quality: soundQuality };
    return getFirstEncodableAudioCodec(format === "mp4" ? ["aac", "opus"] : ["opus", "vorbis"], options);
}

export interface CodecSupport {
    /** Why this browser cannot write the file. */
    refusal?: string;
    note?: string;
}

export async function codecSupport(format: VideoFormat, settings: ExportSettings, plan: ExportPlan, hasSong: boolean): Promise<CodecSupport> {
    const { codec, ...config } = videoConfig(format, settings, plan);
    const name = format === "mp4" ? "H.264, which MP4 needs" : "VP9, which WebM needs";
    if (!(await canEncodeVideo(codec, { ...config, width: plan.width, height: plan.height, frameRate: plan.frames / plan.seconds }))) {
        const hasAny = await canEncodeVideo(codec, { width: 640, height: 360 });
        return {
            refusal: hasAny
                ? `This browser cannot encode ${name}, at this size and rate. Choose a smaller size.`
                : `This browser cannot encode ${name}. Choose another format, or use Chrome or Edge.`,
        };
    }
    const sound = hasSong ? await soundCodec(format) : undefined;
    if (sound === null) return { refusal: "This browser cannot encode sound for this format. Remove the song, or choose another format." };
    if (format !== "mp4") return {};
    // The encoder that Chromium falls back on skips faint changes, at any bit rate.
    const isCoarse = !(await canEncodeVideo(codec, { width: plan.width, height: plan.height, hardwareAcceleration: "prefer-hardware" }));
    const notes = [
        isCoarse && "Without a graphics card's encoder, this browser's MP4 blurs the faintest stars and haze. WebM is sharper.",
        sound === "opus" && "This browser cannot encode AAC, so the song will be in Opus. Browsers, OBS and YouTube play that; some editors do not.",
    ];
    return { note: notes.filter(Boolean).join("\n") };
}
