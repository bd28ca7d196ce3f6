import type { FieldTypes, Layout, Struct } from "./structs.js";

export interface Allocator {
    memory: WebAssembly.Memory;
    malloc(size: number): number;
    free(address: number): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A module's memory. No view of it is kept, because growing detaches them. */
export class Heap {
    readonly #allocator: Allocator;
    readonly #lent: number[] = [];

    constructor(allocator: Allocator) {
        this.#allocator = allocator;
    }

    bytes(address: number, length?: number): Uint8ClampedArray<ArrayBuffer> {
        return new Uint8ClampedArray(this.#allocator.memory.buffer, address, length);
    }

    int(address: number): number {
        return this.#view().getInt32(address, true);
    }

    text(address: number, length?: number): string {
        if (address === 0) return "";
        return decoder.decode(this.bytes(address, length ?? this.bytes(address).indexOf(0)));
    }

    struct<L extends Layout>(layout: L, address: number): Struct<L> {
        const fields: Record<string, unknown> = {};
        for (const [name, type] of Object.entries(layout)) {
            const size = type === "double" ? 8 : 4;
            address = Math.ceil(address / size) * size;
            fields[name] = this.#field(type, address);
            address += size;
        }
        return fields as Struct<L>;
    }

    writeInts(address: number, ints: readonly number[]): void {
        new Int32Array(this.#allocator.memory.buffer, address, ints.length).set(ints);
    }

    /** A copy with a zero after it, which lasts until `reclaim`. */
    lend(data: string | Uint8Array | Int32Array): number {
        const source = typeof data === "string" ? encoder.encode(data) : data;
        const address = this.#allocator.malloc(source.byteLength + 1);
        if (address === 0) throw new WebAssembly.RuntimeError("out of memory");
        this.#lent.push(address);
        const copy = this.bytes(address, source.byteLength + 1);
        copy.set(new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
        copy[source.byteLength] = 0;
        return address;
    }

    reclaim(): void {
        for (const address of this.#lent.splice(0)) this.#allocator.free(address);
    }

    #view(): DataView {
        return new DataView(this.#allocator.memory.buffer);
    }

    #field(type: keyof FieldTypes, address: number): FieldTypes[keyof FieldTypes] {
        if (type === "double") return this.#view().getFloat64(address, true);
        const word = this.int(address);
        if (type === "int") return word;
        return type === "flag" ? word !== 0 : this.text(word);
    }
}
