/** Whether a link shows its scene alone, filling the window, as a browser source wants. */
export function isBareLink(fragment: string): boolean {
    return new URLSearchParams(fragment.slice(1)).get("bare") === "1";
}
