// The input is a text file, which is set as a crawl in the pixel font.
#include "base/text.h"
#include "effects/text/paragraphs.h"
#include "require.h"
#include "scene/read.h"
#include "scene/timing.h"

namespace starwheel::fuzz {
namespace {

std::string without_spacing(std::string_view text) {
    std::string letters = replace_all(text, "\xef\xbb\xbf", "");
    std::erase_if(letters, [](char byte) { return byte >= 0 && byte <= ' '; });
    return letters;
}

}  // namespace

void try_input(std::string_view input) {
    Scene scene = *read_scene(
        "[[layer]]\neffect = 'text'\ntext_file = 'a.txt'\nrise = 100\nalign = 'justify'\n"
        "heading_scale = 2",
        "a.toml");
    const auto text = [&](const std::string& /*path*/, size_t /*most_bytes*/) {
        return std::string(input);
    };
    if (prepare_scene(scene, {.image = {}, .text = text})) return;
    const std::string paragraphs = unwrapped_paragraphs(input);
    require(is_utf8(paragraphs), "joined lines are UTF-8");
    require(without_spacing(paragraphs) == without_spacing(input), "no letter is lost");
    require(timing_of(scene).duration_s > 0, "a crawl has a length");
    notes_on(scene);
}

}  // namespace starwheel::fuzz
