import type { StarWheelElement } from "../src/index.js";
import { find } from "./dom.js";

// How much of a scene that never repeats the slider spans.
const endlessSeconds = 60;

/** The play button, the slider of time and the full-screen button. */
export function connectTransport(stage: StarWheelElement): void {
    const play = find("play", HTMLButtonElement);
    const slider = find("time", HTMLInputElement);
    const readout = find("readout", HTMLElement);
    const span = () => (stage.info?.loopSeconds ?? 0) || endlessSeconds;
    const show = () => {
        const seconds = stage.currentTime % span();
        slider.value = String(seconds / span());
        readout.textContent = `${seconds.toFixed(1)} / ${stage.info?.loopSeconds ? span().toFixed(1) : "∞"} s`;
        play.ariaLabel = stage.paused ? "Play" : "Pause";
    };

    stage.paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
    play.addEventListener("click", () => {
        // Pressing Play asks for motion, whatever the system's setting.
        stage.setAttribute("motion", "always");
        stage.paused = !stage.paused;
        show();
    });
    slider.addEventListener("input", () => {
        stage.pause();
        stage.currentTime = Math.min(slider.valueAsNumber, 0.9999) * span();
        show();
    });
    find("full-screen", HTMLButtonElement).addEventListener("click", () => void stage.requestFullscreen());
    stage.addEventListener("load", show);
    setInterval(() => {
        if (!stage.paused && !document.hidden) show();
    }, 50);
    show();
}
