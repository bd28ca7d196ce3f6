import { addressOf, mostLinkFileBytes } from "../model/link.js";
import { snippetOf } from "../model/snippet.js";
import type { Work } from "../model/work.js";
import { connectDialog, find } from "./dom.js";

/** Makes a button copy some text, and say for a moment that it has. */
function copyOnClick(button: HTMLButtonElement, text: () => string): void {
    const label = button.textContent;
    const copy = async () => {
        try {
            await navigator.clipboard.writeText(text());
            button.textContent = "Copied";
            setTimeout(() => (button.textContent = label), 1500);
        } catch {
            // A page that is served without TLS has no clipboard.
            prompt("Copy this:", text());
        }
    };
    button.addEventListener("click", () => void copy());
}

/** Gives the function that opens it. */
export function connectShareDialog(work: Work): () => Promise<void> {
    const dialog = find("share-dialog", HTMLDialogElement);
    const snippet = find("snippet", HTMLElement);
    const linkButtons = ["copy-link", "copy-bare-link"].map((id) => find(id, HTMLButtonElement));
    let links: string[] = [];
    connectDialog(dialog);
    linkButtons.forEach((button, i) => {
        copyOnClick(button, () => links[i] ?? "");
    });
    copyOnClick(find("copy-snippet", HTMLButtonElement), () => snippet.textContent);

    return async () => {
        const { state, scene } = work;
        const names = [...state.files.keys()].join(", ");
        const filesFit = [...state.files.values()].reduce((sum, { size }) => sum + size, 0) <= mostLinkFileBytes;
        // Safari copies only within the click itself, so the links are made first.
        links = filesFit ? [await addressOf(state, false), await addressOf(state, true)] : [];
        for (const button of linkButtons) button.disabled = !filesFit;
        const notes = [
            !filesFit && `A link has room for 1 MB of files, and this scene has more (${names}). Use Save to pass it on, or the OBS file in Export.`,
            filesFit && names !== "" && `The links carry ${names}, so they are long.`,
            names !== "" && "For the snippet, put the files beside your page.",
            location.protocol === "file:" && "The studio is open from your disk, so its links work only on this computer.",
        ].filter(Boolean);
        Object.assign(find("share-note", HTMLElement), { textContent: notes.join(" "), hidden: notes.length === 0 });
        snippet.textContent = snippetOf(state.request, scene.toml, state.transparent);
        dialog.showModal();
    };
}
