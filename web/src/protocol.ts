// What an element and its player tell each other.
import type { ErrorFields } from "./error.js";
import type { SceneInfo } from "./renderer.js";

export interface SceneRequest {
    /** A preset's name or an address, unless there is `toml`. */
    scene: string;
    toml: string | undefined;
    set: string;
    transparent: boolean;
    /** Where a scene that plays once starts. */
    startSeconds: number;
    /** It changes whenever the element is given other files, or another sound. */
    filesRevision: number;
    hasSound: boolean;
}

export interface Viewport {
    isSeen: boolean;
    /** In pixels, within `max-pixels`. */
    width: number;
    height: number;
    /** A slow device draws no fewer than these. */
    leastPixels: number;
    isHeld: boolean;
    /** It is held for reduced motion, and the page has named no time. */
    choosesStill: boolean;
}

export interface ClockState {
    seconds: number;
    isRunning: boolean;
    isSeek: boolean;
}

/** Only what has changed. */
export interface Command {
    request?: SceneRequest;
    viewport?: Viewport;
    clock?: ClockState;
}

/** A scene that plays once `restarts` the clock when it replaces another. */
export type Report =
    | { type: "load" | "update"; info: SceneInfo; restarts: boolean }
    | { type: "error"; error: ErrorFields; hasStopped: boolean };

/** The first message to a worker. */
export interface PlayerSetup {
    canvas: OffscreenCanvas | HTMLCanvasElement;
    /** For commands and reports. */
    control: MessagePort;
    /** To a `PageService`. */
    page: MessagePort;
}
