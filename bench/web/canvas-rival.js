// The workload of bench/rivals/workload.h, as a page would draw it with canvas 2D.

const lapFrames = 200;
const tints = [[1, 1, 1], [0.7, 0.8, 1], [1, 0.9, 0.7], [1, 0.7, 0.6]];

// Made once, so that no frame pays for building strings.
const styles = tints.map((tint) =>
    Array.from({ length: 256 }, (_, level) => `rgb(${tint.map((share) => Math.round(level * share)).join()})`),
);

function hash(v) {
    v = Math.imul(v ^ (v >>> 16), 0x85ebca6b);
    v = Math.imul(v ^ (v >>> 13), 0xc2b2ae35);
    return v ^ (v >>> 16);
}

const shapes = {
    discs(context, x, y, _t, z, style) {
        context.fillStyle = style;
        context.arc(x, y, Math.min(4, 1 / z), 0, 2 * Math.PI);
        context.fill();
    },
    streaks(context, x, y, t, z, style) {
        const dx = context.canvas.width / 2 - x + 1e-3;
        const dy = context.canvas.height / 2 - y;
        const distance = Math.sqrt(dx * dx + dy * dy);
        const share = Math.min(Math.max((0.06 * distance) / z, 5), 200) / distance;
        context.strokeStyle = style;
        context.lineWidth = 1 + t;
        context.moveTo(x, y);
        context.lineTo(x + dx * share, y + dy * share);
        context.stroke();
    },
};

export function drawWithCanvas(context, workload, stars, frame) {
    const { width, height } = context.canvas;
    const drawShape = shapes[workload];
    context.globalCompositeOperation = "source-over";
    context.fillStyle = "#000";
    context.fillRect(0, 0, width, height);
    context.globalCompositeOperation = "lighter";
    for (let i = 0; i < stars; ++i) {
        const phase = i / stars + frame / lapFrames;
        const lap = Math.floor(phase);
        const t = phase - lap;
        const z = 1 - 0.9 * t;
        const bits = hash(i + Math.imul(lap, 0x9e3779b9));
        const x = ((bits << 16) >> 16) / 32768;
        const y = (bits >> 16) / 32768;
        if (Math.max(Math.abs(x), Math.abs(y)) >= z) continue;
        context.beginPath();
        const style = styles[i & 3][Math.round(255 * (0.2 + 0.8 * t))];
        drawShape(context, (width / 2) * (1 + x / z), (height / 2) * (1 + y / z), t, z, style);
    }
}
