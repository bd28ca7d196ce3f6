import { fieldsOf, type FieldTypes, type Layout, sizeOf, type Struct } from "./structs.js";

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
        const entries = fieldsOf(layout).map(({ name, type, offset }) => [name, this.#field(type, address + offset)]);
        return Object.fromEntries(entries) as Struct<L>;
    }

    /** Text fields are lent, as by `lend`. */
    writeStruct<L extends Layout>(layout: L, address: number, struct: Struct<L>): void {
        for (const { name, type, offset } of fieldsOf(layout)) {
            const value = struct[name];
            const number = typeof value === "string" ? this.lend(value) : Number(value);
            if (type === "double") this.#view().setFloat64(address + offset, number, true);
            else this.#view().setInt32(address + offset, number, true);
        }
    }

    /** The address of a copy, which lasts until `reclaim`. */
    lendStruct<L extends Layout>(layout: L, struct: Struct<L>): number {
        const address = this.lend(new Uint8Array(sizeOf(layout)));
        this.writeStruct(layout, address, struct);
        return address;
    }

    /** A copy with a zero after it, which lasts until `reclaim`. */
    lend(data: string | ArrayBufferView): number {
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
        if (type === "int" || type === "pointer") return word;
        return type === "flag" ? word !== 0 : this.text(word);
    }
}

/** The addresses that `at` gives for 0, 1, 2 and so on, up to its first null. */
export function untilNull(at: (index: number) => number): number[] {
    const addresses = [];
    for (let address = at(0); address !== 0; address = at(addresses.length)) addresses.push(address);
    return addresses;
}
