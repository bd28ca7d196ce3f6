import { drawWithCanvas } from "./canvas-rival.js";
import { Engine } from "./node_modules/starwheel/starwheel.js";

const size = { width: 1920, height: 1080 };
const shareOnScreen = 0.37;

function contender(draw, { width, height }) {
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

/** Each one's median milliseconds a frame, taken in short turns as in bench/race.h. */
async function race(contenders, turns) {
    for (let turn = -2; turn < turns; ++turn) {
        for (const runner of contenders) {
            runner.next();
            const start = performance.now();
            let frames = 0;
            for (; performance.now() - start < 50; ++frames) runner.next();
            // The first turns give the compilers time to optimise.
            if (turn >= 0) runner.times.push((performance.now() - start) / frames);
            await new Promise((resume) => setTimeout(resume));
        }
    }
    return contenders.map(({ times }) => times.sort((a, b) => a - b)[times.length >> 1]);
}

/** As the element draws: guarded, and copied to a canvas. */
async function starwheelContender(scene, canvasSize = size) {
    const renderer = await scene.createRenderer();
    return contender((context, frame) => renderer.drawOn(context, frame / 60), canvasSize);
}

/** Over the same frames in every run, since single ones vary by a few percent. */
function litPixels(runner) {
    let lit = 0;
    for (runner.frame = 0; runner.frame < 200; runner.frame += 9) {
        runner.next();
        const pixels = new Uint32Array(runner.context.getImageData(0, 0, size.width, size.height).data.buffer);
        lit += pixels.reduce((sum, pixel) => sum + ((pixel & 0xffffff) !== 0), 0);
    }
    return lit;
}

export async function raceWorkload(workload, toml, stars) {
    const scene = (await Engine.create()).parse(toml);
    scene.set("count", String(Math.round(shareOnScreen * stars)));
    // Canvas 2D's soft edges light more pixels than the native rivals', so our discs grow to match.
    if (workload === "discs") scene.set("star_size", "1.1");
    const ours = await starwheelContender(scene);
    const rival = contender((context, frame) => drawWithCanvas(context, workload, stars, frame), size);
    const [ourMs, rivalMs] = await race([ours, rival], 15);
    const pictures = { ours: ours.context.canvas.toDataURL(), canvas: rival.context.canvas.toDataURL() };
    return { ourMs, rivalMs, lit: litPixels(ours) / litPixels(rival), pictures };
}

export async function timePreset(name) {
    const [ms] = await race([await starwheelContender((await Engine.create()).open(name))], 5);
    return ms;
}

export async function timeWide(toml, [width, height]) {
    const engine = await Engine.create();
    const start = performance.now();
    const ours = await starwheelContender(engine.parse(toml), { width, height });
    ours.next();
    const firstMs = performance.now() - start;
    const blank = new ImageData(width, height);
    const [ms, copyMs] = await race([ours, contender((context) => context.putImageData(blank, 0, 0), { width, height })], 3);
    return { firstMs, ms, copyMs };
}
