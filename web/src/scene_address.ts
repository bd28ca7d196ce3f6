/** Whether `scene` is a file's address and not a preset's name, by the rule of the command line. */
export function isSceneAddress(scene: string): boolean {
    return scene.includes("/") || /\.toml($|[?#])/i.test(scene);
}
