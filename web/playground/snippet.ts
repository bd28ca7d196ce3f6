import type { Override } from "../src/overrides.js";
import { type Draft, presetOf } from "./draft.js";

function attribute(name: string, value: string): string {
    const quote = value.includes('"') ? "'" : '"';
    const escaped = value.replace(/[&<>']/g, (sign) => `&#${sign.charCodeAt(0)};`);
    return `\n  ${name}=${quote}${escaped}${quote}`;
}

function fitsInSet([key, value]: Override): boolean {
    return !/[;\r\n]/.test(key + value) && value === value.trim();
}

/** HTML that shows the draft, whose whole text is `toml`. Whatever that says stays in an attribute. */
export function snippetOf(draft: Draft, toml: string): string {
    const preset = presetOf(draft);
    const set = draft.overrides.map(([key, value]) => `${key}=${value}`).join("; ");
    const scene =
        preset !== undefined && draft.overrides.every(fitsInSet)
            ? attribute("scene", preset) + (set && attribute("set", set))
            : attribute("toml", `\n${toml.trim()}\n`);
    return `<script type="module" src="node_modules/starwheel/starwheel.js"></script>

<star-wheel${draft.transparent ? " transparent" : ""}${scene}>
  <!-- Children lie on top. -->
</star-wheel>`;
}
