import { readSceneFiles } from "../model/scene-file.js";
import type { Session } from "../model/session.js";
import { loadWork, storedWorks } from "../model/storage.js";
import { connectDialog, find, make, titled } from "./dom.js";
import { chooseFiles, fileKinds } from "./files.js";
import { orTell } from "./messages.js";

export async function openFiles(session: Session, files: File[]): Promise<void> {
    const { state, faults } = await readSceneFiles(files, session.work);
    session.open(state, faults);
}

/** Gives the function that opens it. */
export function connectOpenDialog(session: Session): () => void {
    const dialog = find("open-dialog", HTMLDialogElement);
    connectDialog(dialog);
    find("open-files", HTMLButtonElement).addEventListener("click", () => {
        orTell(async () => {
            const files = await chooseFiles([".toml,.zip", ...Object.values(fileKinds)].join(), true);
            if (files.length === 0) return;
            dialog.close();
            await openFiles(session, files);
        });
    });
    return () => {
        const buttons = storedWorks().filter(({ isEdited }) => isEdited).map((stored) => {
            const onclick = () => {
                dialog.close();
                orTell(async () => {
                    session.open(await session.work.adopt(await loadWork(stored)), [], stored.unplaced);
                });
            };
            const when = new Date(stored.savedAtMs).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
            return make("button", { className: "quiet", onclick }, make("span", {}, titled(stored.title)), make("small", {}, when));
        });
        find("recent", HTMLElement).replaceChildren(...(buttons.length > 0 ? buttons : [make("p", {}, "What you change is kept here by itself.")]));
        dialog.showModal();
    };
}
