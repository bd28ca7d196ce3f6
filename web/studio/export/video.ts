import {
    AudioSample, AudioSampleSource, type EncodedPacket, EncodedVideoPacketSource, Mp4OutputFormat, NullTarget, Output,
    StreamTarget, type StreamTargetChunk, VideoSample, VideoSampleSource, WebMOutputFormat,
} from "mediabunny";

import { StarwheelError } from "../../src/error.js";
import type { Samples } from "../../src/sound.js";
import type { Clip } from "./clip.js";
import { soundCodec, soundQuality, videoConfig } from "./codecs.js";
import type { ExportOutput, ExportSettings, VideoFormat } from "./settings.js";
import { trackSamples } from "./song.js";

// The core has converted the frames already, as it does for ffmpeg.
const colorSpace = { primaries: "bt709", transfer: "bt709", matrix: "bt709", fullRange: false } as const;

interface Encoded {
    packet: EncodedPacket;
    meta: EncodedVideoChunkMetadata | undefined;
}

/** The alpha of all the pixels, if that is 0 or 255. */
function flatAlpha(plane: Uint8Array): number | undefined {
    const first = plane[0];
    return (first === 0 || first === 255) && plane.every((alpha) => alpha === first) ? first : undefined;
}

/** Draws and encodes the frames that are not repeats. The packets come out here, so that they can be repeated. */
async function* encodeFrames(clip: Clip, format: VideoFormat, settings: ExportSettings): AsyncGenerator<Encoded> {
    const { width, height, frames, drawnFrames, seconds } = clip.plan;
    const ready: Encoded[] = [];
    const config = videoConfig(format, settings, clip.plan);
    const source = new VideoSampleSource({ ...config, onEncodedPacket: (packet, meta) => ready.push({ packet, meta }) });
    const output = new Output({ format: format === "mp4" ? new Mp4OutputFormat({ fastStart: false }) : new WebMOutputFormat(), target: new NullTarget() });
    output.addVideoTrack(source, { frameRate: frames / seconds });
    await output.start();
    const hasAlpha = config.alpha === "keep";
    const duration = seconds / frames;
    let lastFlat: number | undefined;
    for (let index = 0; index < drawnFrames; ++index) {
        const planes = await clip.next();
        // A stinger's alpha must be exact where it is flat, and a predicted frame keeps traces of the one before.
        const flat = hasAlpha ? flatAlpha(planes.subarray(-width * height)) : undefined;
        const options = flat !== undefined && flat !== lastFlat ? { keyFrame: true } : {};
        lastFlat = flat;
        const shape = { format: hasAlpha ? "I420A" : "I420", codedWidth: width, codedHeight: height, colorSpace } as const;
        const sample = new VideoSample(new VideoFrame(planes, { ...shape, timestamp: 0 }), { timestamp: index * duration, duration });
        await source.add(sample, options);
        sample.close();
        yield* ready.splice(0);
    }
    await output.finalize();
    yield* ready;
}

/** Encodes one loop and copies it to fill the length, as the program does. */
async function* allPackets(clip: Clip, format: VideoFormat, settings: ExportSettings): AsyncGenerator<Encoded> {
    const { frames, drawnFrames } = clip.plan;
    const loop: EncodedPacket[] = [];
    let count = 0;
    for await (const encoded of encodeFrames(clip, format, settings)) {
        ++count;
        if (drawnFrames < frames) loop.push(encoded.packet);
        yield encoded;
    }
    if (count !== drawnFrames) throw new StarwheelError("failed", `this browser's encoder gave ${count} of the ${drawnFrames} frames; choose another format or a higher quality`);
    while (count < frames) {
        for (const packet of loop.slice(0, frames - count)) yield { packet, meta: undefined };
        count += drawnFrames;
    }
}

/** Gives a function that writes the track up to a time, so that the muxer can interleave it with the pictures. */
async function addSoundTrack(output: Output, format: VideoFormat, song: Samples, seconds: number): Promise<(untilSeconds: number) => Promise<void>> {
    const source = new AudioSampleSource({ codec: (await soundCodec(format)) ?? "opus", quality: soundQuality });
    const { sampleRate } = song;
    const total = Math.round(seconds * sampleRate);
    const step = sampleRate / 10;
    output.addAudioTrack(source, { maximumPacketCount: Math.ceil(seconds * 130) + 16 });
    let done = 0;
    return async (untilSeconds) => {
        for (; done < Math.min(untilSeconds * sampleRate, total); done += step) {
            const data = trackSamples(song, done, Math.min(step, total - done), total);
            const sample = new AudioSample({ data, format: "f32-planar", numberOfChannels: 2, sampleRate, timestamp: done / sampleRate });
            await source.add(sample);
            sample.close();
        }
    };
}

export async function writeVideo(
    clip: Clip, format: VideoFormat, settings: ExportSettings, song: Samples | undefined, destination: ExportOutput,
): Promise<void> {
    const { frames, seconds } = clip.plan;
    const file = new WritableStream<StreamTargetChunk>({ write: ({ data, position }) => destination.write(data.slice(), position) });
    const output = new Output({
        // The index goes first, so that the file plays while it downloads.
        format: format === "mp4" ? new Mp4OutputFormat({ fastStart: "reserve" }) : new WebMOutputFormat(),
        target: new StreamTarget(file, { chunked: true, chunkSize: 2 ** 22 }),
    });
    const pictures = new EncodedVideoPacketSource(videoConfig(format, settings, clip.plan).codec);
    output.addVideoTrack(pictures, { frameRate: frames / seconds, maximumPacketCount: frames });
    const writeSound = song && (await addSoundTrack(output, format, song, seconds));
    await output.start();
    const duration = seconds / frames;
    let index = 0;
    for await (const { packet, meta } of allPackets(clip, format, settings)) {
        // An encoder that reorders frames gives them in the order of decoding, so each keeps its own place in its loop.
        const loopStart = index - (index % clip.plan.drawnFrames);
        const timestamp = (loopStart + Math.round(packet.timestamp / duration)) * duration;
        await pictures.add(packet.clone({ timestamp, duration }), meta);
        await destination.progress(++index, clip.plan);
        await writeSound?.(index * duration);
    }
    await output.finalize();
}
