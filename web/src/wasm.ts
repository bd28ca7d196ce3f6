import { download } from "./download.js";
import { asStarwheelError, StarwheelError } from "./error.js";
import { LatestResult } from "./latest_result.js";
import { mostFileBytes } from "./limits.js";

/** The address of `starwheel.wasm`, or its bytes. */
export type WasmSource = string | URL | BufferSource;

let given: { usual: WasmSource; forSound: WasmSource | undefined } | undefined;
const usualModule = new LatestResult<WebAssembly.Module>();
const soundModule = new LatestResult<WebAssembly.Module>();

/** @internal */
export const bytesOfModule = new WeakMap<WebAssembly.Module, BufferSource>();

/**
 * For when `starwheel.wasm` is not served beside the script. Call it before anything is drawn. `soundWasm` is
 * `starwheel/sound.wasm`, which an element fetches only for a scene that follows a sound.
 */
export function useWasm(wasm: WasmSource, soundWasm?: WasmSource): void {
    given = { usual: wasm, forSound: soundWasm };
    usualModule.forget();
    soundModule.forget();
}

async function compile(wasm: WasmSource): Promise<WebAssembly.Module> {
    // Streaming would demand a content type that many servers do not give.
    const isAddress = typeof wasm === "string" || wasm instanceof URL;
    const bytes = isAddress ? (await download(wasm, mostFileBytes)).bytes : wasm;
    const module = await WebAssembly.compile(bytes).catch((thrown: unknown) => {
        const start = new TextDecoder().decode(bytes).slice(0, 4);
        const why = start === "\0asm"
            ? `${asStarwheelError(thrown).message}\nIt needs WebAssembly with SIMD, and 'wasm-unsafe-eval' in any content security policy`
            : "the file is something else, such as a server's page for unknown addresses\nServe the package's file, and name it with useWasm(address)";
        throw new StarwheelError("failed", `cannot run ${isAddress ? String(wasm).slice(0, 200) : "starwheel.wasm"}: ${why}`);
    });
    bytesOfModule.set(module, bytes);
    return module;
}

/** One download serves the whole page. After a failure, the next call tries again. */
export function compiledWasm(forSound = false): Promise<WebAssembly.Module> {
    return forSound
        ? soundModule.get("", () => compile(given?.forSound ?? new URL("./sound/starwheel.wasm", import.meta.url)))
        : usualModule.get("", () => compile(given?.usual ?? new URL("./starwheel.wasm", import.meta.url)));
}
