#include <gtest/gtest.h>

#include <cstring>

#include "base/image.h"
#include "starwheel/starwheel.h"

namespace starwheel::test {
namespace {

// A font engine whose text is always a letter and then a green emoji, each 20 pixels square.
TEST(LentFont, DrawsColourGlyphsChoosesStylesAndGivesNotes) {
    starwheel_assets assets{};
    assets.measure_text = [](void*, const starwheel_text*, starwheel_text_block* block) {
        *block = {40, 20, 1};
    };
    assets.draw_text = [](void*, const starwheel_text*, int margin, uint8_t* coverage, int width,
                          int) {
        for (ptrdiff_t y = margin; y < margin + 20; ++y)
            std::memset(coverage + y * width + margin, 255, 40);
    };
    starwheel_font_extras extras{};
    extras.choose_style = [](void*, const char*, const char* style) { return style; };
    extras.inspect_text = [](void*, const starwheel_text* text, int* has_color) {
        *has_color = 1;
        return text->font;
    };
    extras.draw_color_text = [](void*, const starwheel_text*, int margin, int level,
                                uint8_t* pixels, int width, int) {
        const auto grey = static_cast<uint8_t>(level);
        for (ptrdiff_t y = margin; y < margin + 20; ++y) {
            Rgba* const row = reinterpret_cast<Rgba*>(pixels) + y * width + margin;
            std::fill_n(row, 20, Rgba{grey, grey, grey, 255});
            std::fill_n(row + 20, 20, Rgba{10, 160, 30, 255});
        }
    };

    const std::string toml = "[[layer]]\neffect = 'text'\nfont_file = 'a.ttf'\nfont = 'Black'";
    starwheel_scene* scene = nullptr;
    ASSERT_EQ(starwheel_scene_parse(toml.data(), toml.size(), nullptr, &scene), nullptr);
    EXPECT_EQ(starwheel_scene_lend_font_extras(scene, &extras), nullptr);
    EXPECT_EQ(starwheel_scene_set(scene, "colors", "red"), nullptr);
    starwheel_options options{};
    options.assets = &assets;
    starwheel_renderer* renderer = nullptr;
    ASSERT_EQ(starwheel_renderer_new(scene, &options, &renderer), nullptr);
    EXPECT_STREQ(starwheel_renderer_info(renderer)->notes, "Black\n");
    Image image{{200, 100}};
    const starwheel_buffer buffer{image.pixels.data(), 200, 100, 0, STARWHEEL_RGBA};
    EXPECT_EQ(starwheel_draw(renderer, 0, &buffer), nullptr);
    EXPECT_EQ(image.row(50)[90], (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(image.row(50)[110], (Rgba{10, 160, 30, 255}));
    starwheel_renderer_free(renderer);
    starwheel_scene_free(scene);
}

}  // namespace
}  // namespace starwheel::test
