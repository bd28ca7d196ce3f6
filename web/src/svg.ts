import { imageMeta } from "image-meta";

import { longestPictureSide, mostSvgBytes, mostSvgDepth, mostSvgElements, mostSvgFilterSteps } from "./limits.js";
import type { placementLayout, Struct } from "./structs.js";

/** It is rasterised at each size that is shown. Its width and height give only its proportions. */
export interface VectorPicture {
    width: number;
    height: number;
    /** RGBA with straight alpha. In a worker it may give a promise, after which to ask again. */
    draw(placement: Struct<typeof placementLayout>, width: number, height: number): Uint8ClampedArray | Promise<void>;
}

function parse(file: Uint8Array): SVGSVGElement {
    if (file.length > mostSvgBytes) throw new Error(`it is over the limit of ${mostSvgBytes / 1e6} MB`);
    const parsed = new DOMParser().parseFromString(new TextDecoder().decode(file), "image/svg+xml");
    const fault = parsed.querySelector("parsererror");
    if (fault) throw new Error(`the file is damaged (${(fault.querySelector("div") ?? fault).textContent.trim()})`);
    const root: Element = parsed.documentElement;
    if (!(root instanceof SVGSVGElement)) throw new Error("it is not an SVG, or lacks its xmlns attribute");
    return root;
}

/** What an element copies, and the masks, filters, patterns and markers that its attributes name. A gradient draws no elements. */
function linksOf(element: Element): Element[] {
    return Array.from(element.attributes)
        .flatMap(({ localName, value }) => [...value.matchAll(localName === "href" ? /^#(.+)/g : /url\([\s'"]*#([^\s'")]+)/g)])
        .flatMap(([, id = ""]) => element.ownerDocument.getElementById(id) ?? [])
        .filter((linked) => !(linked instanceof SVGGradientElement));
}

/** A few lines can ask for billions of copies, which would freeze the page. */
function checkCopies(root: SVGSVGElement): void {
    const counts = new Map<Element, { elements: number; filterSteps: number }>();
    const count = (element: Element, depth: number) => {
        if (depth > mostSvgDepth) throw new Error(`its elements nest or refer to each other more than ${mostSvgDepth} deep`);
        const known = counts.get(element);
        if (known) return known;
        // A browser cuts a cycle, so one counts as nothing.
        counts.set(element, { elements: 0, filterSteps: 0 });
        const total = { elements: 1, filterSteps: element.localName.startsWith("fe") ? 1 : 0 };
        for (const part of [...element.children, ...linksOf(element)]) {
            const { elements, filterSteps } = count(part, depth + 1);
            total.elements += elements;
            total.filterSteps += filterSteps;
        }
        if (total.elements > mostSvgElements) throw new Error(`it draws more than ${mostSvgElements} elements, counting each copy`);
        if (total.filterSteps > mostSvgFilterSteps) throw new Error(`it draws more than ${mostSvgFilterSteps} filter steps, counting each copy`);
        counts.set(element, total);
        return total;
    };
    count(root, 1);
}

/** By their headers. The browser keeps them all decoded. */
function checkEmbedded(pictures: SVGImageElement[]): void {
    let pixels = 0;
    for (const { href } of pictures) {
        try {
            const { width, height } = imageMeta(Uint8Array.from(atob(href.baseVal.split(",")[1] ?? ""), (byte) => byte.charCodeAt(0)));
            pixels += width * height || 0;
        } catch {
            // The browser leaves out what is no picture.
        }
    }
    if (pixels > longestPictureSide ** 2) throw new Error("the pictures inside it have more than 67 million pixels in all");
}

function ownSize(root: SVGSVGElement): [number, number] {
    // Percentages and ems have no length outside a page.
    const pixels = ({ baseVal: length }: SVGAnimatedLength) =>
        length.unitType === SVGLength.SVG_LENGTHTYPE_NUMBER || length.unitType >= SVGLength.SVG_LENGTHTYPE_PX ? length.value : 0;
    const [width, height] = [pixels(root.width), pixels(root.height)];
    if (width > 0 && height > 0) return [width, height];
    const box = root.hasAttribute("viewBox") ? root.viewBox.baseVal : undefined;
    return box && box.width > 0 && box.height > 0 ? [box.width, box.height] : [300, 150];
}

/** As an image, an SVG runs no script and fetches nothing. */
export async function openSvg(file: Uint8Array): Promise<VectorPicture> {
    const root = parse(file);
    checkCopies(root);
    // A browser would show a linked picture as a broken one.
    for (const picture of root.querySelectorAll("image")) if (!picture.href.baseVal.trim().startsWith("data:")) picture.remove();
    checkEmbedded([...root.querySelectorAll("image")]);
    // Browsers round an image's size to whole pixels, and differ where it states none. A large size settles both.
    const size = ownSize(root);
    const [width = 1, height = 1] = size.map((side) => Math.max(1, Math.round((longestPictureSide * side) / Math.max(...size))));
    if (!root.hasAttribute("viewBox")) root.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    root.setAttribute("width", String(width));
    root.setAttribute("height", String(height));
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(root))}`;
    await image.decode().catch(() => Promise.reject(new Error("the browser cannot draw it, or the page forbids data: images")));
    return {
        width,
        height,
        draw(placement, columns, rows) {
            const context = new OffscreenCanvas(columns, rows).getContext("2d", { willReadFrequently: true });
            if (!context) throw new WebAssembly.RuntimeError("out of memory");
            context.drawImage(image, placement.left, placement.top, placement.width, placement.height);
            return context.getImageData(0, 0, columns, rows).data;
        },
    };
}
