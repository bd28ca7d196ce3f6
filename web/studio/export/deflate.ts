// The functions that wasm/studio/deflate.cpp imports.
import { buf as crc32 } from "crc-32";
import { type ZlibOptions, zlibSync } from "fflate";

import type { Heap } from "../../src/heap.js";

export function deflateImports(heap: () => Heap): WebAssembly.ModuleImports {
    const bytesAt = (address: number, size: number) => new Uint8Array(heap().bytes(0, 0).buffer, address, size);
    let stream: Uint8Array = new Uint8Array();
    return {
        crc32: (address: number, size: number) => crc32(bytesAt(address, size)),
        deflate: (address: number, size: number, level: NonNullable<ZlibOptions["level"]>) =>
            (stream = zlibSync(bytesAt(address, size), { level })).length,
        take_deflated: (address: number) => {
            bytesAt(address, stream.length).set(stream);
        },
    };
}
