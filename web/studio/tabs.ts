/** Each button of the list shows the panel that its `aria-controls` names. */
export function connectTabs(list: HTMLElement): void {
    const tabs = Array.from(list.querySelectorAll("button"));
    const select = (chosen: HTMLButtonElement | undefined) => {
        for (const tab of tabs) {
            tab.ariaSelected = String(tab === chosen);
            tab.tabIndex = tab === chosen ? 0 : -1;
            document.getElementById(tab.getAttribute("aria-controls") ?? "")?.toggleAttribute("hidden", tab !== chosen);
        }
    };
    tabs.forEach((tab, index) => {
        tab.addEventListener("click", () => {
            select(tab);
        });
        tab.addEventListener("keydown", ({ key }) => {
            if (key !== "ArrowLeft" && key !== "ArrowRight") return;
            const next = tabs.at((index + (key === "ArrowLeft" ? -1 : 1)) % tabs.length);
            select(next);
            next?.focus();
        });
    });
    select(tabs[0]);
}
