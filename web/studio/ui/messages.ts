import { asStarwheelError } from "../../src/error.js";
import { find, make } from "./dom.js";

export interface Action {
    label: string;
    run: () => void;
}

/** Says what is wrong with the scene, beside the picture, until it is mended. "" clears it. */
export function showError(text: string, ...actions: Action[]): void {
    const message = document.getElementById("message");
    if (!message) return;
    message.hidden = text === "";
    message.className = text === "" ? "" : "error";
    message.querySelector("pre")?.replaceChildren(text);
    message.querySelector("span")?.replaceChildren(...actions.map(({ label, run }) => make("button", { onclick: run }, label)));
}

let toastTimer = 0;

/** Says what has just happened, for as long as it takes to read. */
export function toast(text: string, kind: "note" | "error" = "note"): void {
    const box = find("toast", HTMLElement);
    Object.assign(box, { textContent: text, className: kind });
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (box.textContent = ""), 4000 + 50 * text.length);
}

/** Does what the user asked for, or tells why it cannot be done. */
export function orTell(action: () => unknown): void {
    const tell = (thrown: unknown) => {
        const { reason } = asStarwheelError(thrown);
        toast(reason.charAt(0).toUpperCase() + reason.slice(1), "error");
    };
    try {
        Promise.resolve(action()).catch(tell);
    } catch (thrown) {
        tell(thrown);
    }
}
