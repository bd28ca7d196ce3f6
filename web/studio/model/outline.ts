import type { Parameter } from "./tables.js";

export interface LayerOutline {
    /** From 1, in the order of drawing. */
    number: number;
    name: string;
    effect: string;
    isHidden: boolean;
}

/** A scene's parameters, and what follows from them. */
export class Outline {
    readonly layers: readonly LayerOutline[];
    readonly #byKey: ReadonlyMap<string, Parameter>;

    constructor(readonly parameters: readonly Parameter[]) {
        this.#byKey = new Map(parameters.map((parameter) => [parameter.key, parameter]));
        this.layers = parameters
            .filter(({ name }) => name === "effect")
            .map(({ layer, value }) => ({
                number: layer,
                name: this.value(`${layer}.name`),
                effect: value,
                isHidden: this.value(`${layer}.hidden`) === "true",
            }));
    }

    parameter(key: string): Parameter | undefined {
        return this.#byKey.get(key);
    }

    value(key: string): string {
        return this.parameter(key)?.value ?? "";
    }

    get size(): [width: number, height: number] {
        const [width = 1920, height = 1080] = this.value("size").split("x").map(Number);
        return [width, height];
    }

    /** The keys that name a picture, a font, a song or another file. */
    get fileParameters(): Parameter[] {
        return this.parameters.filter(({ type, value }) => type === "file" && value !== "");
    }

    /** The key that sets how long the scene lasts. */
    get lengthKey(): string {
        const isSet = ({ value }: Parameter) => Number(value) > 0;
        const ending = this.parameters.filter(({ name }) => name === "duration" || name === "countdown").find(isSet);
        return ending?.key ?? "loop";
    }

    get playsOnce(): boolean {
        return this.lengthKey !== "loop";
    }
}
