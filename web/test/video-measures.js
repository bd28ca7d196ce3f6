// Measures of exported files, as ffmpeg decodes them.
import { execFileSync } from "node:child_process";

const run = (program, args) => execFileSync(program, ["-v", "error", ...args], { maxBuffer: Infinity });

export function probe(file) {
    const { streams, format } = JSON.parse(run("ffprobe", ["-count_packets", "-show_streams", "-show_format", "-of", "json", file]));
    const of = (type) => streams.find(({ codec_type }) => codec_type === type);
    return { video: of("video"), sound: of("audio"), seconds: Number(format.duration), bytes: Number(format.size) };
}

/** Every frame, converted by the file's own tags. Only libvpx decodes VP9's alpha. */
export function decodeFrames(file, pixelFormat = "rgba") {
    const decoder = file.endsWith(".webm") ? ["-c:v", "libvpx-vp9"] : [];
    const exactly = ["-sws_flags", "accurate_rnd+full_chroma_int", "-fps_mode", "passthrough"];
    return run("ffmpeg", [...decoder, "-i", file, "-an", ...exactly, "-f", "rawvideo", "-pix_fmt", pixelFormat, "-"]);
}

/** Mono, at 48 kHz, with the first sample at time 0. */
export function decodeSound(file) {
    const bytes = run("ffmpeg", ["-i", file, "-af", "aresample=48000:first_pts=0", "-ac", "1", "-f", "f32le", "-"]);
    return new Float32Array(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length));
}

/**
 * How RGBA frames differ from the exact ones, in levels of 255.
 * `colorShift` is the worst channel's mean error, which a wrong matrix or range makes large.
 * `banding` is the root mean square of the error in brightness of 8x8 blocks of smooth sky. Noise cancels in a block,
 * while a gradient that has become steps does not.
 */
export function compareFrames(frames, exact, width, height) {
    const shifts = [0, 0, 0];
    let [squares, alphaError, blockSquares, blocks] = [0, 0, 0, 0];
    const luma = (pixels, i) => 0.2126 * pixels[i] + 0.7152 * pixels[i + 1] + 0.0722 * pixels[i + 2];
    for (let i = 0; i < exact.length; i += 4) {
        for (let c = 0; c < 3; ++c) {
            const error = (frames[i + c] * frames[i + 3] - exact[i + c] * exact[i + 3]) / 255;
            shifts[c] += error;
            squares += error * error;
        }
        alphaError += Math.abs(frames[i + 3] - exact[i + 3]);
    }
    for (let frame = 0; frame < exact.length; frame += 4 * width * height) {
        for (let top = 0; top + 8 <= height; top += 8) {
            for (let left = 0; left + 8 <= width; left += 8) {
                let [least, most, error] = [255, 0, 0];
                for (let n = 0; n < 64; ++n) {
                    const i = frame + 4 * ((top + (n >> 3)) * width + left + (n & 7));
                    const level = luma(exact, i);
                    [least, most] = [Math.min(least, level), Math.max(most, level)];
                    error += (luma(frames, i) - level) / 64;
                }
                if (most - least > 8) continue;
                blockSquares += error * error;
                ++blocks;
            }
        }
    }
    const pixels = exact.length / 4;
    return {
        colorShift: Math.max(...shifts.map(Math.abs)) / pixels,
        psnr: 10 * Math.log10(255 ** 2 / (squares / (3 * pixels))),
        banding: Math.sqrt(blockSquares / blocks),
        alphaError: alphaError / pixels,
    };
}
