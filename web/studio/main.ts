import { asStarwheelError } from "../src/error.js";
import { Engine, StarWheelElement, useWasm } from "../src/index.js";
import { find } from "./dom.js";
import { fromBase64 } from "./link.js";
import { Page, tell } from "./page.js";
import { connectTabs } from "./tabs.js";
import { connectTransport } from "./transport.js";

/** The build fills this in. A page that is opened as a file can fetch nothing. */
declare const WASM_IN_BASE64: string;

try {
    useWasm(fromBase64(WASM_IN_BASE64));
    connectTabs(find("tabs", HTMLElement));
    connectTransport(find("stage", StarWheelElement));
    const page = new Page(await Engine.create());
    page.follow();
    addEventListener("hashchange", () => {
        page.follow();
    });
} catch (thrown) {
    tell(asStarwheelError(thrown).message);
}
