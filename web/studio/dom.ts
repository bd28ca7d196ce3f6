/** Strings among the children become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

export function find<T extends HTMLElement>(id: string, type: new () => T): T {
    const element = document.getElementById(id);
    if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
    return element;
}

/** Makes a button copy some text, and say for a moment that it has. */
export function copyOnClick(button: HTMLButtonElement, text: () => string): void {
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
