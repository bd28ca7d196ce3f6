// Transparency is no key of a scene, but a flag of whoever draws it. Undo and a saved file keep it as a last line of comment.
const mark = "\n# Transparent: render it with --alpha.\n";

export function withTransparency(toml: string, transparent: boolean): string {
    return transparent ? toml + mark : toml;
}

export function splitTransparency(text: string): { toml: string; transparent: boolean } {
    const transparent = text.endsWith(mark);
    return { toml: transparent ? text.slice(0, -mark.length) : text, transparent };
}
