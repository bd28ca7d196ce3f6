import { Zip, ZipPassThrough } from "fflate";

import { StarwheelError } from "../../src/error.js";
import type { Clip } from "./clip.js";
import type { ExportOutput } from "./settings.js";

/** A GIF or a PNG, whose packed frames are the whole file. */
export async function writePicture(clip: Clip, output: ExportOutput): Promise<void> {
    for (let index = 0, position = 0; index < clip.plan.frames; ++index) {
        const bytes = await clip.next();
        position += bytes.length;
        await output.write(bytes, position - bytes.length);
        await output.progress(index + 1, clip.plan);
    }
}

/** A numbered PNG for each frame, in a ZIP. */
export async function writeFrames(clip: Clip, output: ExportOutput): Promise<void> {
    const { frames } = clip.plan;
    const tooMuch = new StarwheelError("bad-input", "a ZIP holds at most 65535 frames and 4 GB; choose a shorter length or a smaller size");
    if (frames > 0xffff) throw tooMuch;
    const pieces: Uint8Array[] = [];
    const zip = new Zip((error, piece) => {
        if (error) throw error;
        pieces.push(piece);
    });
    let position = 0;
    for (let index = 0; index < frames; ++index) {
        const file = new ZipPassThrough(`frame${String(index).padStart(frames > 10_000 ? 5 : 4, "0")}.png`);
        zip.add(file);
        file.push(await clip.next(), true);
        if (index === frames - 1) zip.end();
        for (const piece of pieces.splice(0)) {
            if ((position += piece.length) > 0xffff_ffff) throw tooMuch;
            await output.write(piece.slice(), position - piece.length);
        }
        await output.progress(index + 1, clip.plan);
    }
}
