// Makes a module gzip smaller, mostly by the order of its functions. gzip sees 32 kB back, and
// spends fewer bits on what is near, so like is put beside like.
import { execFileSync } from "node:child_process";

const features = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext"].map((name) => `--enable-${name}`);
// A call names the first 128 functions, imports among them, in one byte.
const shortIndices = 128;
// In lines of the text format, which has an instruction on each.
const [runLength, reach] = [3, 6000];

/** Its runs of instructions, without the labels that the binary lacks. */
function runsOf(text) {
    const lines = text.replace(/\$label\$\d+/g, "").split("\n").map((line) => line.trim()).filter((line) => line !== ")");
    return { text, length: lines.length, runs: new Set(lines.map((_, i) => lines.slice(i, i + runLength).join())) };
}

/** Each next function is the one with the largest share of its runs seen lately. */
function chained(functions) {
    const left = new Set(functions.map(runsOf));
    const lastSeen = new Map();
    const order = [];
    for (let now = 0; left.size > 0; ) {
        let [best, bestScore] = [undefined, -1];
        for (const candidate of left) {
            let score = 0;
            for (const run of candidate.runs) score += Math.max(1 - (now - (lastSeen.get(run) ?? -reach)) / reach, 0);
            score /= candidate.runs.size + 10;
            if (score > bestScore) [best, bestScore] = [candidate, score];
        }
        left.delete(best);
        order.push(best.text);
        now += best.length;
        for (const run of best.runs) lastSeen.set(run, now);
    }
    return order;
}

export function shrink(from, to) {
    // Rebuilding the control flow finds savings that the linker's run of this optimiser did not.
    const passes = ["--one-caller-inline-max-function-size=0", "--flatten", "--rereloop", "-Oz", "-Oz"];
    execFileSync("wasm-opt", [...features, ...passes, from, "-o", to]);
    const module = execFileSync("wasm-dis", [to], { encoding: "utf8", maxBuffer: Infinity });
    const [head, ...functions] = module.slice(0, module.lastIndexOf(")")).split(/^(?= \(func )/m);
    const calls = new Map();
    for (const [, name] of module.matchAll(/\(call (\$\d+)/g)) calls.set(name, (calls.get(name) ?? 0) + 1);
    const callsTo = (text) => calls.get(/\$\d+/.exec(text)[0]) ?? 0;
    functions.sort((a, b) => callsTo(b) - callsTo(a));
    const mostCalled = functions.splice(0, shortIndices - head.match(/\(import /g).length);
    const input = `${head}${[...chained(mostCalled), ...chained(functions)].join("")})`;
    // Alignments are only hints, and cost nothing when they are all alike.
    execFileSync("wasm-opt", [...features, "--dealign", "--generate-stack-ir", "--optimize-stack-ir", "-", "-o", to], { input });
}
