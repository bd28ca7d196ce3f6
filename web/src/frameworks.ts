// What the element needs to work in React as an <img> does.
import type { StarWheelElement } from "./element.js";

/** React 18 writes `paused={false}` as the text "false". */
export function isSwitchedOn(element: Element, attribute: string): boolean {
    return (element.getAttribute(attribute) ?? "false") !== "false";
}

/**
 * React keeps `onLoad` and `onError` for its own events, and then listens for those only on the built-in elements
 * that have them. It leaves each element's props on it, under a key with a random ending.
 */
export function callReactHandler(element: Element, name: "onLoad" | "onError", event: Event): void {
    const key = Object.keys(element).find((own) => own.startsWith("__reactProps$"));
    const props = key === undefined ? undefined : (Reflect.get(element, key) as Record<string, unknown>);
    const handler = props?.[name];
    if (typeof handler === "function") Reflect.apply(handler, undefined, [event]);
}

/** The props of `<star-wheel>` in JSX, besides those of every element. */
export interface StarWheelProps {
    scene?: string | undefined;
    toml?: string | undefined;
    set?: string | undefined;
    transparent?: boolean | undefined;
    paused?: boolean | undefined;
    time?: number | string | undefined;
    "max-pixels"?: number | string | undefined;
    "min-pixels"?: number | string | undefined;
    motion?: "always" | undefined;
    /** React 18 does not turn `className` into this on a custom element. */
    class?: string | undefined;
    ref?: { current: StarWheelElement | null } | ((element: StarWheelElement | null) => void) | null | undefined;
    onLoad?: ((event: Event) => void) | undefined;
    onError?: ((event: ErrorEvent) => void) | undefined;
}
