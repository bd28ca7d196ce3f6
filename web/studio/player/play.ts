import type { StarWheelElement } from "../../src/index.js";
import type { Files } from "../model/work.js";
import { SongPlayer } from "./song-player.js";

export interface Show {
    toml: string;
    transparent: boolean;
    /** The song's path among the files, or "". */
    song: string;
}

/** Fills the window with a scene, for a browser source. An error goes to the console, and never onto the stream. */
export function playAlone({ toml, transparent, song }: Show, files: Files): void {
    const stage: StarWheelElement = Object.assign(document.createElement("star-wheel"), { files, toml, transparent });
    Object.assign(stage.style, { position: "fixed", inset: "0" });
    // The streamer's own wish for less motion is not the viewers'.
    if ("obsstudio" in globalThis) stage.setAttribute("motion", "always");
    document.body.replaceChildren(stage);
    const songPlayer = new SongPlayer(stage);
    songPlayer.file = files.get(song);
    addEventListener("obsSourceActiveChanged", (event) => {
        if (!(event as CustomEvent<{ active: boolean }>).detail.active || !stage.info?.durationSeconds) return;
        stage.currentTime = 0;
        songPlayer.seek();
    });
}
