// Scenes far from the presets, as in bench/wide.cpp, at sizes that a page draws.

const long = "Greetings to all who still count cycles. ".repeat(46);
const hd = "1920x1080";

export const wideScenes = [
    ["10 glows", "64x64", "count = 10, shape = 'glow'"],
    ["3000 glows", "64x64", "shape = 'glow'"],
    ["3000 streaks", "720x2560", "trail = 0.05"],
    ["3000 streaks", "3840x2160", "trail = 0.05"],
    ["10 glows", "7680x4320", "count = 10, shape = 'glow'"],
    ["A million discs", hd, "count = 1000000"],
    ["10 million pixels", hd, "count = 10000000, shape = 'pixel'"],
    ["300 huge glows", hd, "count = 300, shape = 'glow', star_size = 30, max_size = 200, halo_size = 16"],
    ["3000 long trails", hd, "trail = 2, speed = 0.5"],
    ["2000 bubbles", hd, "count = 2000, shape = 'bubble'"],
    ["Polar, 100000 discs", hd, "effect = 'polar', count = 100000"],
    ["Spiral, moving twist", hd, "effect = 'spiral', twist = {wave = 'sine', from = 1, to = 2}"],
    ["Nebula, small clouds", hd, "effect = 'nebula', cloud_size = 150, roughness = 1, drift = 300"],
    ["Long text", hd, `effect = 'text', text = '${long}', glow = 1, outline = 3`],
    ["Long scroller", hd, `effect = 'text', text = '${long}', scroll = 300, wave = 80, glow = 1`],
    ["Title, growing", hd, "effect = 'text', glow = 1, font_size = {wave = 'sine', from = 200, to = 300}"],
    ["32 starfields", hd, "count = 500, shape = 'glow'", 32],
    ["32 starfields, screen", hd, "count = 500, blend = 'screen'", 32],
    ["32 nebulae", hd, "effect = 'nebula', opacity = 0.05", 32],
].map(([name, size, layer, copies = 1]) => ({
    name,
    size,
    toml: `size = '${size}'\nallow_flashing = true\nlayer = [${`{${layer}},`.repeat(copies)}]`,
}));
