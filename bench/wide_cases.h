// Scenes far from the presets, to find what is slow.
#pragma once

#include <string_view>

namespace starwheel::bench {

struct WideCase {
    std::string_view name;
    std::string_view size;
    std::string_view layer;  // Its keys. LONG stands for a long text, and SPRITE for a picture.
    int copies = 1;
    std::string_view last_layer = {};  // As an inline table.
    double limit = 0;                  // In units, if it has one.
};

// The limits are shares of times that were measured on a Zen 3.
inline constexpr double zen3_unit_ms = 6.9;

inline constexpr std::string_view bloom = "{effect = 'lens', bloom = 0.5, filmic = true}";
inline constexpr std::string_view every_flaw =
    "{effect = 'lens', bloom = 1, flare = 1, vignette = 1, aberration = 1, grain = 0.5, "
    "filmic = true}";

inline constexpr WideCase wide_cases[] = {
    {"10 glows", "64x64", "count = 10, shape = 'glow'"},
    {"3000 glows", "64x64", "shape = 'glow'"},
    {"10 glows", "8k", "count = 10, shape = 'glow'"},
    {"3000 streaks", "8k", "trail = 0.05"},
    {"3000 streaks", "720x2560", "trail = 0.05"},
    {"10 million pixels", "1080p", "count = 10000000, shape = 'pixel'"},
    {"10 million discs", "1080p", "count = 10000000", 1, "", 386 / zen3_unit_ms / 2},
    {"100000 pixel trails", "4k", "count = 100000, shape = 'pixel', trail = 0.1"},
    {"100000 glows with spikes", "1080p",
     "count = 100000, shape = 'glow', magnitudes = 1, spikes = 12"},
    {"300 huge glows", "1080p",
     "count = 300, shape = 'glow', star_size = 30, max_size = 200, halo_size = 16"},
    {"300 huge glows", "4k",
     "count = 300, shape = 'glow', star_size = 30, max_size = 200, halo_size = 16"},
    {"300 huge glowing trails", "1080p",
     "count = 300, shape = 'glow', star_size = 12, max_size = 80, trail = 0.3"},
    {"300 huge discs", "1080p", "count = 300, star_size = 60, max_size = 400, brightness = 0.1"},
    {"3000 long trails", "1080p", "trail = 2, speed = 0.5"},
    {"3000 long curved glows", "1080p", "trail = 2, roll = 45, shape = 'glow'", 1, "",
     134 / zen3_unit_ms / 3},
    {"20000 in a tunnel", "1080p", "count = 20000, tunnel = 300, trail = 0.1, bend = 200"},
    {"2000 bubbles", "1080p", "count = 2000, shape = 'bubble'"},
    {"100 huge sprites", "4k",
     "count = 100, shape = 'sprite', sprite = 'SPRITE', star_size = 100, max_size = 500"},
    {"100000 small sprites", "1080p",
     "count = 100000, shape = 'sprite', sprite = 'SPRITE', star_size = 2"},
    {"polar, a million pixels", "1080p", "effect = 'polar', count = 1000000, shape = 'pixel'"},
    {"polar, 100000 discs", "1080p", "effect = 'polar', count = 100000"},
    {"polar, 10000 curved trails", "1080p",
     "effect = 'polar', count = 10000, spin = 90, trail = 0.3"},
    {"polar, 10000 clipped trails", "1080p",
     "effect = 'polar', count = 10000, trail = 0.1, clip_top = 0.2"},
    {"spiral", "8k", "effect = 'spiral'"},
    {"spiral, 64 arms", "4k", "effect = 'spiral', arms = 64, twist = 30, radius = 'squared'"},
    {"spiral, moving twist", "4k", "effect = 'spiral', twist = {wave = 'sine', from = 1, to = 2}"},
    {"nebula", "4k", "effect = 'nebula'"},
    {"nebula, small clouds", "1080p",
     "effect = 'nebula', cloud_size = 150, roughness = 1, drift = 300"},
    {"gradient", "8k", "effect = 'gradient', shape = 'radial'"},
    {"gradient, turning", "4k", "effect = 'gradient', angle = {wave = 'saw', from = 0, to = 360}"},
    {"image", "4k", "effect = 'image', file = 'SPRITE', fit = 'cover'"},
    {"long text", "4k", "effect = 'text', text = 'LONG', glow = 1, outline = 3"},
    {"long text, changing colour", "4k",
     "effect = 'text', text = 'LONG', colors = {wave = 'sine', from = 'red', to = 'gold'}"},
    {"title, growing", "4k",
     "effect = 'text', glow = 1, font_size = {wave = 'sine', from = 200, to = 300}"},
    {"long scroller", "8k", "effect = 'text', text = 'LONG', scroll = 300, wave = 80, glow = 1"},
    {"32 starfields", "1080p", "count = 500, shape = 'glow'", 32},
    {"32 starfields, screen", "1080p", "count = 500, blend = 'screen'", 32},
    {"32 starfields, multiply", "1080p", "count = 500, blend = 'multiply'", 32},
    {"32 spirals, add", "1080p", "effect = 'spiral', blend = 'add', opacity = 0.03", 32},
    {"32 nebulae", "1080p", "effect = 'nebula', opacity = 0.05", 32, "", 62 / zen3_unit_ms / 2},
    {"32 titles, screen", "1080p", "effect = 'text', blend = 'screen'", 32},
    {"outlaw", "8k", "effect = 'outlaw'"},
    {"k29", "8k", "effect = 'k29', speed = 3"},
    {"k29-pascal", "4k", "effect = 'k29-pascal'"},

    {"every flaw of a lens", "64x64", "shape = 'glow'", 1, every_flaw},
    {"every flaw of a lens", "1280x720", "shape = 'glow'", 1, every_flaw},
    {"every flaw of a lens", "3200x96", "shape = 'glow'", 1, every_flaw},
    {"every flaw of a lens", "96x3200", "shape = 'glow'", 1, every_flaw},
    {"every flaw of a lens", "8k", "shape = 'glow'", 1, every_flaw},
    {"filmic alone", "1080p", "count = 100", 1, "{effect = 'lens', filmic = true}"},
    {"the widest flare", "1080p", "brightness = 50", 1,
     "{effect = 'lens', flare = 4, flare_size = 4}"},
    {"the widest fringe", "1080p", "count = 100", 1, "{effect = 'lens', aberration = 2}"},
    {"a swelling bloom and vignette", "1080p", "count = 100", 1,
     "{effect = 'lens', bloom = 1, bloom_size = {wave = 'sine', from = 0.25, to = 4}, "
     "vignette = {wave = 'sine', from = 0, to = 2}}"},
    {"a million discs, lens", "1080p", "count = 1000000, brightness = 0.1", 1, bloom},
    {"a million pixels, lens", "1080p", "count = 1000000, shape = 'pixel'", 1, bloom},
    {"3000 long curved glows, lens", "1080p", "trail = 2, roll = 45, shape = 'glow'", 1, bloom},
    {"32 starfields, screen, lens", "1080p", "count = 500, blend = 'screen'", 32, bloom},
    {"32 starfields of pixels, lens", "1080p", "count = 500, shape = 'pixel'", 32, bloom},
    {"32 hazes, lens", "1080p", "count = 10, haze = 1, haze_size = 3000", 32, bloom},
    {"32 gradients, add, lens", "1080p", "effect = 'gradient', blend = 'add', opacity = 0.03", 32,
     bloom},
    {"rolling stars", "3200x96", "count = 20000, roll = 30"},
    {"rolling trails", "3200x96", "roll = 90, trail = 0.5, shape = 'glow'"},
    {"rolling trails", "96x3200", "roll = 90, trail = 0.5, shape = 'glow'"},
    {"rolling trails", "8192x16", "roll = 90, trail = 0.5"},
    {"drifting trails", "1080p", "speed = 0, drift = 2000, trail = 1"},
    {"aperture 400", "1080p", "aperture = 400, brightness = 20"},
    {"aperture 400, 12 blades", "1080p", "aperture = 400, blades = 12, brightness = 20"},
    {"aperture 200, flawed bokeh", "1080p",
     "aperture = 200, bokeh_texture = 1, cat_eye = 1, brightness = 20", 1, bloom},
    {"aperture 200, trails", "1080p", "aperture = 200, trail = 0.2, shape = 'glow'", 1, bloom},
    {"aperture 200, sprites", "1080p", "aperture = 200, shape = 'sprite', sprite = 'SPRITE'"},
    {"aperture 100, bubbles", "1080p", "aperture = 100, shape = 'bubble', count = 500"},
    {"5000 flakes", "1080p", "count = 5000, shape = 'flake'"},
    {"500 crystals", "1080p", "count = 500, shape = 'crystal'", 1, bloom},
    {"2000 bubbles of air", "1080p", "count = 2000, shape = 'air'", 1, bloom},
    {"300 tumbling sprites", "1080p",
     "count = 300, shape = 'sprite', sprite = 'SPRITE', star_size = 30, sprite_spin = 90"},
    {"lit spiral, every detail", "1440x1440",
     "effect = 'spiral', relief = 1, sheen = 2, rim = 9, fibers = 1, sparks = 9, glitter = 9, "
     "smoke = 1, core = 9"},
    {"lit spiral", "64x64", "effect = 'spiral', relief = 1, fibers = 1"},
    {"wormhole", "3200x96", "effect = 'wormhole', roll = 60"},
    {"wormhole", "96x3200", "effect = 'wormhole', roll = 60"},
    {"wormhole, widest", "4k", "effect = 'wormhole', radius = 1000, bend = 1000, twist = 2"},
    {"nebula3d", "64x64", "effect = 'nebula3d'"},
    {"nebula3d", "3200x96", "effect = 'nebula3d', roll = 60"},
    {"nebula3d", "1200x700", "effect = 'nebula3d'"},
    {"nebula3d", "8k", "effect = 'nebula3d'"},
    {"nebula3d, small clouds of dust", "1080p",
     "effect = 'nebula3d', cloud_size = 200, dust = 0.7, clear_zone = 0, speed = 0.01"},
    {"nebula3d, aperture 400", "1080p", "effect = 'nebula3d', aperture = 400"},
    {"8 nebula3ds", "1080p", "effect = 'nebula3d', opacity = 0.2", 8},
    {"200000 trails behind dust", "1080p", "effect = 'nebula3d', camera = 'stars'", 1,
     "{name = 'stars', count = 200000, trail = 0.1, roll = 60}"},
    {"sky", "4k", "effect = 'sky', sway = 200"},
    {"sky", "3200x96", "effect = 'sky', sway = 200"},
    {"8 skies", "1080p", "effect = 'sky', opacity = 0.2", 8},
    {"galaxy, widest", "1080p", "effect = 'galaxy', radius = 4000, count = 2000000"},
    {"galaxy", "64x64", "effect = 'galaxy'"},
    {"planet, widest", "1080p", "effect = 'planet', radius = 4000, rings = 1"},
    {"wipe, roughest", "1080p", "effect = 'gradient'", 1,
     "{effect = 'wipe', cover = 0.6, reveal = 0.2, roughness = 1, arm_length = 1, glow_size = 2}"},
    {"turning title", "4k",
     "effect = 'text', glow = 1, font_size = 300, tilt = 40, "
     "rotation = {wave = 'saw', from = 0, to = 360}"},
    {"turning picture", "1080p",
     "effect = 'image', file = 'SPRITE', scale = 2, glow = 1, "
     "rotation = {wave = 'saw', from = 0, to = 360}"},
    {"16 titles among stars", "1080p", "effect = 'text', camera = 'stars', depth = 0.5", 16,
     "{name = 'stars', count = 20000, shape = 'glow', speed = 0.01}"},
    {"long crawl", "4k", "effect = 'text', text = 'LONG', rise = 900, tilt = 50, glow = 1"},
    {"countdown", "4k", "effect = 'text', text = '{time}', countdown = 600, glow = 1"},
    {"the end of a long song", "1080p", "trail = 0.3, speed = {audio = 'kick', from = 0.1, to = 1}",
     1,
     "{effect = 'polar', count = 5000, trail = 0.3, speed = {audio = 'bass', from = 0.3, to = 2}}"},
};

}  // namespace starwheel::bench
