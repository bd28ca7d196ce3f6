import { StarWheelElement } from "./element.js";

export { type AssetOptions, Assets } from "./assets.js";
export { Engine } from "./engine.js";
export { type ErrorCode, StarwheelError } from "./error.js";
export type { StarWheelProps } from "./frameworks.js";
export type { Renderer, SceneInfo } from "./renderer.js";
export type { RendererOptions, Scene } from "./scene.js";
export { useWasm, type WasmSource } from "./wasm.js";
export { StarWheelElement };

if (typeof customElements !== "undefined" && !customElements.get("star-wheel")) {
    customElements.define("star-wheel", StarWheelElement);
}
