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

export function select<T extends Element>(selector: string, type: new () => T): T {
    const element = document.querySelector(selector);
    if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
    return element;
}

export function find<T extends HTMLElement>(id: string, type: new () => T): T {
    return select(`#${id}`, type);
}

/** One of the symbols of index.html. */
export function icon(name: string): SVGSVGElement {
    const namespace = "http://www.w3.org/2000/svg";
    const svg = document.createElementNS(namespace, "svg");
    svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#icon-${name}`);
    return svg;
}

export function iconButton(name: string, label: string, onclick: () => void): HTMLButtonElement {
    return make("button", { className: "icon quiet", ariaLabel: label, title: label, onclick }, icon(name));
}

export function setIcon(button: HTMLElement, name: string, label: string): void {
    if (button.ariaLabel === label) return;
    button.ariaLabel = button.title = label;
    button.querySelector("use")?.setAttribute("href", `#icon-${name}`);
}

/** Replaces the children, and gives the focus to the control that has the same label as the one that had it. */
export function replaceKeepingFocus(host: HTMLElement, ...children: Node[]): void {
    const labelOf = (element: Element) => `${element.closest<HTMLElement>("[data-key]")?.dataset.key ?? ""} ${element.ariaLabel ?? element.textContent}`;
    const { activeElement } = document;
    const label = activeElement && host.contains(activeElement) ? labelOf(activeElement) : undefined;
    host.replaceChildren(...children);
    if (label === undefined) return;
    const controls = Array.from(host.querySelectorAll<HTMLElement>(":is(button, input, select, textarea):enabled"));
    (controls.find((control) => labelOf(control) === label) ?? controls[0])?.focus({ preventScroll: true });
}

/** "nebula-flight" and "star_size" as a person would write them. */
export function titled(name: string): string {
    return name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
}

/** 8 s, or 3:05. */
export function asLength(seconds: number): string {
    if (seconds < 60) return `${Number(seconds.toFixed(1))} s`;
    const whole = Math.round(seconds);
    const [minutes, rest] = [Math.floor(whole / 60), String(whole % 60).padStart(2, "0")];
    return minutes < 60 ? `${minutes}:${rest}` : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
}

export function connectDialog(dialog: HTMLDialogElement, mayClose = () => true): void {
    dialog.querySelector(".close")?.addEventListener("click", () => {
        dialog.close();
    });
    dialog.addEventListener("pointerdown", ({ clientX, clientY, target }) => {
        const { left, right, top, bottom } = dialog.getBoundingClientRect();
        const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
        if (target === dialog && isOutside && mayClose()) dialog.close();
    });
}
