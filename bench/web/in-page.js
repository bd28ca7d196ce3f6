import { drawWithCanvas } from "./canvas-rival.js";
import { Engine } from "./node_modules/starwheel/starwheel.js";

const size = { width: 1920, height: 1080 };
const shareOnScreen = 0.37;

function candidate(draw, { width, height }) {
    // Unless it is told, Chromium changes a canvas's kind after a few reads.
    const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { willReadFrequently: false });
    return {
        context,
        frame: 0,
        times: [],
        next() {
            draw(context, this.frame++);
            // A canvas only records what it is asked until its pixels are needed.
            context.getImageData(0, 0, 1, 1);
        },
    };
}

/** Each one's median milliseconds a frame, taken in short turns as in bench/measure.h. */
async function timeInTurns(candidates, turns) {
    for (let turn = -2; turn < turns; ++turn) {
        for (const timed of candidates) {
            timed.next();
            const start = performance.now();
            let frames = 0;
            for (; performance.now() - start < 50; ++frames) timed.next();
            // The first turns give the compilers time to optimise.
            if (turn >= 0) timed.times.push((performance.now() - start) / frames);
            await new Promise((resume) => setTimeout(resume));
        }
    }
    return candidates.map(({ times }) => times.sort((a, b) => a - b)[times.length >> 1]);
}

/** As the element draws: guarded, and copied to a canvas. */
async function starwheelCandidate(scene, canvasSize = size) {
    const renderer = await scene.createRenderer();
    return candidate((context, frame) => renderer.drawOn(context, frame / 60), canvasSize);
}

/** Over the same frames in every run, since single ones vary by a few percent. */
function litPixels(timed) {
    let lit = 0;
    for (timed.frame = 0; timed.frame < 200; timed.frame += 9) {
        timed.next();
        const pixels = new Uint32Array(timed.context.getImageData(0, 0, size.width, size.height).data.buffer);
        lit += pixels.reduce((sum, pixel) => sum + ((pixel & 0xffffff) !== 0), 0);
    }
    return lit;
}

export async function compareWorkload(workload, toml, stars) {
    const scene = (await Engine.create()).parse(toml);
    scene.set("count", String(Math.round(shareOnScreen * stars)));
    // Canvas 2D's soft edges light more pixels than the native rivals', so our discs grow to match.
    if (workload === "discs") scene.set("star_size", "1.1");
    const ours = await starwheelCandidate(scene);
    const rival = candidate((context, frame) => drawWithCanvas(context, workload, stars, frame), size);
    const [ourMs, rivalMs] = await timeInTurns([ours, rival], 15);
    const pictures = { ours: ours.context.canvas.toDataURL(), canvas: rival.context.canvas.toDataURL() };
    return { ourMs, rivalMs, lit: litPixels(ours) / litPixels(rival), pictures };
}

export async function timePreset(name) {
    const [ms] = await timeInTurns([await starwheelCandidate((await Engine.create()).open(name))], 5);
    return ms;
}

export async function timeWide(toml, [width, height]) {
    const engine = await Engine.create();
    const start = performance.now();
    const ours = await starwheelCandidate(engine.parse(toml), { width, height });
    ours.next();
    const firstMs = performance.now() - start;
    const blank = new ImageData(width, height);
    const [ms, copyMs] = await timeInTurns([ours, candidate((context) => context.putImageData(blank, 0, 0), { width, height })], 3);
    return { firstMs, ms, copyMs };
}
