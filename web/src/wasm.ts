import { download } from "./download.js";
import { asStarwheelError, StarwheelError } from "./error.js";
import { mostFileBytes } from "./limits.js";

/** The address of `starwheel.wasm`, or its bytes. */
export type WasmSource = string | URL | BufferSource;

let source: WasmSource | undefined;
let compiled: Promise<WebAssembly.Module> | undefined;

/** For when `starwheel.wasm` is not served beside the script. Call it before anything is drawn. */
export function useWasm(wasm: WasmSource): void {
    source = wasm;
    compiled = undefined;
}

async function compile(wasm: WasmSource): Promise<WebAssembly.Module> {
    // Streaming would demand a content type that many servers do not give.
    const isAddress = typeof wasm === "string" || wasm instanceof URL;
    const bytes = isAddress ? (await download(wasm, mostFileBytes)).bytes : wasm;
    return WebAssembly.compile(bytes).catch((thrown: unknown) => {
        const why = asStarwheelError(thrown).message;
        throw new StarwheelError("failed", `cannot run starwheel.wasm, which needs WebAssembly SIMD: ${why}`);
    });
}

/** One download serves the whole page. After a failure, the next call tries again. */
export function compiledWasm(): Promise<WebAssembly.Module> {
    compiled ??= compile(source ?? new URL("./starwheel.wasm", import.meta.url)).catch((thrown: unknown) => {
        compiled = undefined;
        throw thrown;
    });
    return compiled;
}
