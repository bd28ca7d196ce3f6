import type { Api, Core } from "./core.js";
import { StarwheelError } from "./error.js";

/** Owns an object of the C API. */
export class Handle {
    #address: number;
    readonly #release: (api: Api, address: number) => void;

    /** @internal */
    readonly core: Core;

    /** @internal */
    constructor(core: Core, address: number, release: (api: Api, address: number) => void) {
        this.core = core;
        this.#address = address;
        this.#release = release;
    }

    /** @internal */
    get address(): number {
        if (this.#address === 0) throw new StarwheelError("bad-input", "this object has been freed");
        return this.#address;
    }

    /** Gives its memory back to the engine. */
    free(): void {
        const address = this.#address;
        this.#address = 0;
        if (address === 0 || this.core.isBroken) return;
        this.core.call((api) => {
            this.#release(api, address);
        });
    }
}
