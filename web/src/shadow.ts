// The transition fires an event when `visibility` changes, for CanvasObserver. The grid column gives
// the element a width where it would have none, as a flex item or a float.
const css = `
:host { display: block; position: relative; isolation: isolate; }
:host([hidden]) { display: none; }
canvas { position: absolute; inset: 0; width: 100%; height: 100%; z-index: -1; border-radius: inherit; }
canvas { transition: visibility 1ms; }
div { aspect-ratio: 16 / 9; width: 100%; max-height: 100%; grid-template-columns: minmax(0, 320px); }
div:not([hidden]) { display: grid; }`;

let sheet: CSSStyleSheet | undefined;

function takesRoom(node: Node): boolean {
    return node instanceof Element ? node.localName !== "script" : Boolean(node.textContent?.trim());
}

export function newCanvas(): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = 0;
    canvas.part.add("canvas");
    canvas.ariaHidden = "true";
    return canvas;
}

/** Puts a canvas behind the host's children. Without children or a height, the host is 16:9. */
export function attachCanvas(host: HTMLElement): HTMLCanvasElement {
    const canvas = newCanvas();
    const spacer = document.createElement("div");
    const slot = document.createElement("slot");
    slot.addEventListener("slotchange", () => {
        spacer.hidden = slot.assignedNodes().some(takesRoom);
    });

    // Unlike a <style>, a constructed sheet passes a strict content security policy.
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(css);
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(canvas, spacer, slot);
    return canvas;
}
