// Makes <star-wheel> known in React's JSX. Where React's types are not installed, this does nothing.
import type { StarWheelProps } from "./frameworks.js";

type With<Elements> = Elements extends { div: infer Usual } ? Omit<Usual, keyof StarWheelProps> & StarWheelProps : never;

declare module "react" {
    namespace JSX {
        interface IntrinsicElements {
            "star-wheel": With<Pick<IntrinsicElements, "div" & keyof IntrinsicElements>>;
        }
    }
}
