#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "assets/picture_file.h"
#include "assets/scene_file.h"
#include "support/pictures.h"
#include "support/png_maker.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

// Random pixels in a PNG of one kind, and what the standard says that they show.
struct PngSample {
    PngSample(int color_type, int depth, bool interlaced, bool transparent, double gamma)
        : content{{11, 9}, color_type, depth, {}, interlaced, gamma}, shown{content.size} {
        std::mt19937 random(7);
        const bool indexed = color_type == PNG_COLOR_TYPE_PALETTE;
        const bool has_alpha = (color_type & PNG_COLOR_MASK_ALPHA) != 0;
        const int colors = (color_type & PNG_COLOR_MASK_COLOR) != 0 && !indexed ? 3 : 1;
        const int most = (1 << depth) - 1;
        for (int i = 0; indexed && i <= most; ++i) {
            content.palette.push_back({png_byte(random()), png_byte(random()), png_byte(random())});
            if (transparent && i <= most / 2) content.palette_alphas.push_back(png_byte(random()));
        }
        content.first_is_clear = transparent && !indexed && !has_alpha;
        for (Rgba& pixel : shown.pixels) {
            std::vector<int> own(colors + has_alpha);
            for (int& sample : own) content.samples.push_back(sample = int(random() & most));
            pixel = indexed ? from_palette(own[0])
                            : Rgba{level(own[0], most), level(own[colors / 2], most),
                                   level(own[colors - 1], most), 255};
            if (has_alpha) pixel.alpha = uint8_t(std::lround(255.0 * own.back() / most));
            if (content.first_is_clear &&
                std::equal(own.begin(), own.end(), content.samples.begin()))
                pixel.alpha = 0;
        }
    }

    [[nodiscard]] uint8_t level(int sample, int most) const {
        const double power = content.gamma > 0 ? 1 / (2.2 * content.gamma) : 1;
        return uint8_t(std::lround(255 * std::pow(1.0 * sample / most, power)));
    }
    [[nodiscard]] Rgba from_palette(size_t index) const {
        const png_color color = content.palette[index];
        return {
            level(color.red, 255), level(color.green, 255), level(color.blue, 255),
            index < content.palette_alphas.size() ? content.palette_alphas[index] : uint8_t{255}};
    }

    PngContent content;
    Image shown;
};

class PngInput : public ShellTest {
protected:
    // A scene whose stars are the file, or the message that refuses it.
    [[nodiscard]] Result<Scene> as_sprite(const std::string& name) const {
        write("a.toml", "size = '64x36'\n[[layer]]\nshape = 'sprite'\nsprite = " + name);
        auto scene = load_scene(path("a.toml").string());
        const Failure failure = scene ? Assets().prepare(*scene) : scene.error();
        return failure ? *failure : scene;
    }
    [[nodiscard]] std::string refusal(const std::string& name) const {
        const auto scene = as_sprite(name);
        return scene ? "accepted" : describe(scene.error());
    }
    [[nodiscard]] std::string refusal_of_bytes(const std::string& bytes) const {
        write("a.png", bytes);
        return refusal("'a.png'");
    }

    void expect_shown(const PngSample& sample) const {
        write("a.png", png_bytes(sample.content));
        const auto bitmap = read_picture(path("a.png").string());
        ASSERT_TRUE(bitmap) << bitmap.error().message;
        // libpng's table for 16-bit gamma keeps 11 bits, which shows near black.
        const int tolerance = sample.content.gamma == 0 ? 0 : sample.content.depth == 16 ? 4 : 1;
        EXPECT_TRUE(same_pixels((*bitmap)->image, sample.shown, tolerance));
        EXPECT_EQ((*bitmap)->colors, sample.content.palette.size());
        EXPECT_GT(difference(picture(*as_sprite("'a.png'"), 1, {.transparent = true}),
                             picture(stars("size=64x36 count=0"), 1, {.transparent = true})),
                  1000);
    }

    const std::string sound_ = png_bytes(PngSample(PNG_COLOR_TYPE_RGB, 8, false, false, 0).content);
};

TEST_F(PngInput, EveryValidKindShowsItsPixels) {
    const std::pair<int, std::vector<int>> kinds[] = {{PNG_COLOR_TYPE_GRAY, {1, 2, 4, 8, 16}},
                                                      {PNG_COLOR_TYPE_RGB, {8, 16}},
                                                      {PNG_COLOR_TYPE_PALETTE, {1, 2, 4, 8}},
                                                      {PNG_COLOR_TYPE_GRAY_ALPHA, {8, 16}},
                                                      {PNG_COLOR_TYPE_RGBA, {8, 16}}};
    for (const auto& [type, depths] : kinds) {
        for (const int depth : depths) {
            for (int variant = 0; variant < 16; ++variant) {
                const bool interlaced = variant % 2 == 1;
                const bool transparent = variant / 2 % 2 == 1;
                const double gamma = std::array{0.0, 1 / 2.2, 1 / 1.8, 1.0}[variant / 4];
                SCOPED_TRACE(fmt::format("type {}, depth {}, interlaced {}, tRNS {}, gamma {}",
                                         type, depth, interlaced, transparent, gamma));
                expect_shown({type, depth, interlaced, transparent, gamma});
            }
        }
    }
}

TEST_F(PngInput, AFileCutAnywhereIsNamedAsCutShort) {
    for (size_t length = 0; length < sound_.size(); ++length)
        ASSERT_THAT(refusal_of_bytes(sound_.substr(0, length)), HasSubstr("cut short")) << length;
}

TEST_F(PngInput, AFileWithAnyByteChangedIsRefused) {
    for (size_t at = 0; at < sound_.size(); ++at) {
        std::string changed = sound_;
        changed[at] ^= 0x10;
        ASSERT_THAT(refusal_of_bytes(changed), HasSubstr("a.toml:4:10: error: cannot read")) << at;
    }
}

TEST_F(PngInput, WhatIsNoPictureIsNamed) {
    EXPECT_THAT(refusal_of_bytes("GIF89a.."), HasSubstr("it is not a PNG, JPEG, WebP or SVG"));
    EXPECT_THAT(refusal("'.'"), HasSubstr("Is a directory"));
    EXPECT_THAT(refusal("'b.png'"), HasSubstr("No such file"));
}

TEST_F(PngInput, APathMayBeWrittenAsOnWindows) {
    std::filesystem::create_directory(path("art"));
    write("art/new.PNG", sound_);
    EXPECT_EQ(refusal(R"('art\new.PNG')"), "accepted");
    EXPECT_EQ(refusal(R"(".\\art\\new.PNG")"), "accepted");
    EXPECT_THAT(refusal(R"("art\new.PNG")"), HasSubstr("write a path with /"));
    EXPECT_THAT(refusal(R"("C:\Users\new.PNG")"), HasSubstr("write a path with /"));
    EXPECT_THAT(refusal(R"("art\star.png")"), HasSubstr("write a path with /"));
    const bool ignores_case = std::filesystem::exists(path("art/New.png"));
    EXPECT_THAT(refusal("'art/New.png'"),
                HasSubstr(ignores_case ? "accepted" : R"(did you mean "new.PNG"?)"));
}

}  // namespace
}  // namespace starwheel::test
