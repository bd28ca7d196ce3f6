/** Each button of the list shows the panel that its `aria-controls` names. */
export class Tabs {
    readonly #tabs: HTMLButtonElement[];
    readonly #changed: () => void;
    #current = "";

    constructor(list: HTMLElement, changed: () => void) {
        this.#tabs = Array.from(list.querySelectorAll("button"));
        this.#changed = changed;
        for (const tab of this.#tabs) {
            tab.addEventListener("click", () => {
                this.#select(tab);
            });
            tab.addEventListener("keydown", ({ key }) => {
                if (key !== "ArrowLeft" && key !== "ArrowRight") return;
                const shown = this.#shown();
                const next = shown.at((shown.indexOf(tab) + (key === "ArrowLeft" ? -1 : 1)) % shown.length);
                this.#select(next);
                next?.focus();
            });
        }
        // A wide window shows the looks beside the picture, and has no tab for them.
        addEventListener("resize", () => {
            if (!this.#shown().some((tab) => tab.ariaSelected === "true")) this.showFirst();
        });
    }

    get current(): string {
        return this.#current;
    }
    set current(panel: string) {
        this.#select(this.#tabs.find((tab) => tab.getAttribute("aria-controls") === panel));
    }

    showFirst(): void {
        this.#select(this.#shown()[0]);
    }

    #shown(): HTMLButtonElement[] {
        return this.#tabs.filter((tab) => tab.offsetWidth > 0);
    }

    #select(chosen: HTMLButtonElement | undefined): void {
        if (!chosen) return;
        for (const tab of this.#tabs) {
            const panel = tab.getAttribute("aria-controls") ?? "";
            if (tab === chosen) this.#current = panel;
            tab.ariaSelected = String(tab === chosen);
            tab.tabIndex = tab === chosen ? 0 : -1;
            document.getElementById(panel)?.classList.toggle("current", tab === chosen);
        }
        this.#changed();
    }
}
