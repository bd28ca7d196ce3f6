export type FileFormat = "mp4" | "webm" | "gif" | "png" | "png-frames";
export type VideoFormat = "mp4" | "webm";
export type QualityLevel = "good" | "high" | "best";

export interface ExportSettings {
    format: FileFormat;
    width: number;
    height: number;
    /** A GIF may then shrink, to be small enough to post. */
    isSizeDefault: boolean;
    /** As `--fps`. Empty leaves it to the scene and the format. */
    fps: string;
    /** 0 is one loop, or all of a scene that plays once. */
    seconds: number;
    /** Which moment a PNG shows. */
    stillSeconds: number;
    transparent: boolean;
    quality: QualityLevel;
}

/** What the core makes of those settings. */
export interface ExportPlan {
    width: number;
    height: number;
    frames: number;
    /** A video repeats these to fill its length. */
    drawnFrames: number;
    seconds: number;
    /** A line each. */
    notes: string;
}

export function isVideo(format: string): format is VideoFormat {
    return format === "mp4" || format === "webm";
}

/** Where an export goes. Waiting for it lets a slow disk hold the export back. */
export interface ExportOutput {
    /** Each piece comes with its place in the file, since a video's header is written again at the end. */
    write(bytes: Uint8Array<ArrayBuffer>, position: number): Promise<void>;
    progress(frames: number, plan: ExportPlan): Promise<void>;
}
