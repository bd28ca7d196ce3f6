import type { SceneEditor } from "./scene-editor.js";
import type { Files } from "./work.js";

/**
 * Takes out of a scene what it cannot draw for want of a file, so that the rest plays: a title gets the usual font,
 * and a picture's layer is hidden.
 */
export function leaveOutMissingFiles(editor: SceneEditor, files: Files): void {
    for (const { key, layer, type, hint, value } of editor.outline.parameters) {
        if (type !== "file" || files.has(value) || (value === "" && hint !== "required_file")) continue;
        const isNeeded = hint === "required_file" || editor.outline.value(`${layer}.shape`) === "sprite";
        if (editor.outline.layers[layer - 1]?.isHidden) continue;
        if (isNeeded) editor.set(`${layer}.hidden`, "true");
        else editor.reset(key);
    }
}
