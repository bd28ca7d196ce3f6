import type { RendererOptions, Scene } from "./scene.js";

// A page draws at its display's rate, so the scene's own, which may be 1, would not do.
const framesPerSecond = 60;
const mostSeconds = 30;
const [width, height] = [320, 180];
const sliceMs = 12;

/**
 * Plays a scene unseen, small, and throws if it flashes: its loop and the wrap, or the first 30 s.
 * It works in slices, so the page stays responsive.
 */
export async function screenForFlashing(
    scene: Scene,
    options: Omit<RendererOptions, "guard"> & { signal?: AbortSignal } = {},
): Promise<void> {
    const renderer = await scene.createRenderer({ ...options, guard: true });
    try {
        const { isStill, loopSeconds } = renderer.info;
        const seconds = isStill ? 0 : Math.min((loopSeconds || Infinity) + 2, mostSeconds);
        let sliceEnd = performance.now() + sliceMs;
        for (let frame = 0; frame < seconds * framesPerSecond; ++frame) {
            renderer.draw(frame / framesPerSecond, width, height);
            if (performance.now() < sliceEnd) continue;
            await new Promise((resume) => setTimeout(resume));
            options.signal?.throwIfAborted();
            sliceEnd = performance.now() + sliceMs;
        }
    } finally {
        renderer.free();
    }
}
