import type { Override } from "../../src/overrides.js";
import { presetOf, type SceneRequest } from "./request.js";

function attribute(name: string, value: string): string {
    const quote = value.includes('"') ? "'" : '"';
    const escaped = value.replace(/[&<>']/g, (sign) => `&#${sign.charCodeAt(0)};`);
    return `\n  ${name}=${quote}${escaped}${quote}`;
}

function fitsInSet([key, value]: Override): boolean {
    return !/[;\r\n]/.test(key + value) && value === value.trim();
}

/** HTML that shows the scene, whose whole text is `toml`. Whatever that says stays in an attribute. */
export function snippetOf(request: SceneRequest, toml: string, transparent: boolean): string {
    const preset = presetOf(request);
    const set = request.overrides.map(([key, value]) => `${key}=${value}`).join("; ");
    const scene =
        preset !== undefined && request.overrides.every(fitsInSet)
            ? attribute("scene", preset) + (set && attribute("set", set))
            : attribute("toml", `\n${toml.trim()}\n`);
    return `<script type="module" src="node_modules/starwheel/starwheel.js"></script>

<star-wheel${transparent ? " transparent" : ""}${scene}>
  <!-- Children lie on top. -->
</star-wheel>`;
}
