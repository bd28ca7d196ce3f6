// Getting files from the user, and giving them back.
import { decodePicture } from "../../src/picture.js";
import { songSeconds } from "../../src/sound.js";
import { checkFileSize } from "../model/scene-file.js";
import { storeFile } from "../model/storage.js";
import type { Work } from "../model/work.js";
import { make } from "./dom.js";

export const fileKinds = {
    picture: ".png,.jpg,.jpeg,.webp,.svg",
    font: ".ttf,.otf,.woff,.woff2",
    song: ".mp3,.wav,.flac,.ogg,.opus,.m4a,.aac",
    text: ".txt",
};
export type FileKind = keyof typeof fileKinds;

export function kindOfKey(name: string): FileKind {
    return ({ font_file: "font", audio: "song", text_file: "text" } as const)[name] ?? "picture";
}

export function kindOfFile(name: string): FileKind | undefined {
    const extension = name.slice(name.lastIndexOf(".")).toLowerCase();
    return (Object.keys(fileKinds) as FileKind[]).find((kind) => fileKinds[kind].split(",").includes(extension));
}

/** None if the user cancels. */
export function chooseFiles(accept: string, multiple = false): Promise<File[]> {
    const picker = make("input", { type: "file", accept, multiple });
    picker.click();
    return new Promise((chosen) => {
        picker.onchange = picker.oncancel = () => {
            chosen(Array.from(picker.files ?? []));
        };
    });
}

/** Refuses a file that the scene could not use, and otherwise gives its path in the work. */
export async function takeFile(work: Work, chosen: File, kind: FileKind, path = chosen.name): Promise<string> {
    checkFileSize(chosen.name, chosen.size);
    // A copy, since the file on disk may change or go.
    const bytes = await chosen.arrayBuffer();
    const file = new Blob([bytes], { type: chosen.type });
    try {
        if (kind === "picture") await decodePicture(bytes);
        if (kind === "font") await new FontFace("trial", bytes).load().catch(() => Promise.reject(new Error("it is not a font file")));
        if (kind === "song" && !((await songSeconds(file)) > 0)) {
            throw new Error("this browser cannot read it as a song; try an MP3, WAV, FLAC or Ogg file");
        }
    } catch (thrown) {
        throw new Error(`Cannot use ${chosen.name}: ${thrown instanceof Error ? thrown.message : String(thrown)}`);
    }
    // It is stored before the scene names it, so that a reload at any moment finds both. A failure is told later.
    await storeFile(file).catch(() => undefined);
    return work.addFile(path, file);
}

/** Gives its path in the work, unless the user cancels. */
export async function askForFile(work: Work, kind: FileKind, path?: string): Promise<string | undefined> {
    const [chosen] = await chooseFiles(fileKinds[kind]);
    return chosen && takeFile(work, chosen, kind, path);
}

/** The link keeps the file until it is given another. */
export function download(file: Blob, name: string, link = make("a")): void {
    URL.revokeObjectURL(link.href);
    Object.assign(link, { href: URL.createObjectURL(file), download: name }).click();
}
