import { asStarwheelError } from "../src/error.js";
import { Engine, useWasm } from "../src/index.js";
import { embeddedWasm } from "./embedded.js";
import { isBareLink } from "./model/bare-link.js";
import { readLink } from "./model/link.js";
import { Work } from "./model/work.js";
import { playAlone } from "./player/play.js";
import { showError } from "./ui/messages.js";
import { startStudio } from "./ui/studio.js";

/** Plays whatever of the link can be played. */
function playLink(engine: Engine): void {
    addEventListener("hashchange", () => {
        location.reload();
    });
    const { state, faults, hasScene } = readLink(location.hash, engine);
    for (const fault of faults) console.error(fault);
    if (!hasScene) return;
    const { playableToml, outline, files } = new Work(engine, state).scene;
    playAlone({ toml: playableToml, transparent: state.transparent, song: outline.value("audio") }, files);
}

try {
    const wasm = embeddedWasm();
    useWasm(wasm, wasm);
    const engine = await Engine.create();
    if (isBareLink(location.hash)) playLink(engine);
    else await startStudio(engine);
} catch (thrown) {
    console.error(thrown);
    showError(asStarwheelError(thrown).message);
}
