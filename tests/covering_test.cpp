// Textured quads, index fields and sprites in each blend mode, against the reference rasteriser.
#include <random>

#include "effects/texture.h"
#include "raster/rasteriser.h"
#include "support/pictures.h"
#include "support/reference_raster.h"

namespace starwheel::test {
namespace {

constexpr Blend all_blends[] = {Blend::normal, Blend::add, Blend::screen, Blend::multiply};

// Random colours. With alpha, a quarter of them are clear and a quarter solid.
Image noise(Size size, bool with_alpha) {
    std::mt19937 random(3);
    Image image{size};
    for (Rgba& pixel : image.pixels) {
        const int alpha = with_alpha ? std::clamp(int(random() % 512) - 128, 0, 255) : 255;
        pixel = {uint8_t(random()), uint8_t(random()), uint8_t(random()), uint8_t(alpha)};
    }
    return image;
}

// Draws the brush over a background and some discs, or with `alone` over the background only.
void judge_brush(Brush brush, std::span<const Sprite> sprites = {}, bool alone = false) {
    constexpr Size size{139, 71};
    const LinearRgba16 background = to_light(light_of({20, 90, 200}));
    const Dot dots[] = {{{30.2F, 30.7F, 22, std::sqrt(22 * 23.0F), 9000}, 0},
                        {{90, 50, 15, std::sqrt(15 * 16.0F), 40000}, 0}};
    std::vector<Brush> brushes;
    if (!alone) brushes.push_back({.tints = {to_tint(light_of({255, 180, 60}))}});
    const size_t last = brush.layer = brushes.size();
    brushes.push_back(brush);

    ReferenceRaster reference(size, brushes);
    reference.fill(background);
    if (!alone) reference.add(0, dots);
    ReferenceRaster layer(size, brushes);
    ReferenceRaster& target = brush.is_apart() ? layer : reference;
    if (brush.shape == Shape::quad) target.add_quad(last);
    if (brush.shape == Shape::field) target.add_field(last);
    if (is_textured(brush.shape)) target.add(last, sprites);
    reference.blend(last, layer);

    for_each_target([&] {
        Rasteriser rasteriser(size, {});
        Frame frame;
        // The second time shows anything that the first left behind.
        for (int again = 0; again < 2; ++again) {
            rasteriser.begin(brushes, {.background = background});
            if (!alone) rasteriser.sink(0).add(0, dots);
            rasteriser.sink(0).add(last, sprites);
            rasteriser.finish(frame);
            EXPECT_TRUE(reference.matches(frame.image(), {})) << "blend " << int(brush.blend);
        }
    });
}

TEST(Covering, QuadsMatchTheReference) {
    const Texture::Level solid = resampled(noise({37, 23}, false), {37, 23}, true);
    const Texture::Level translucent = resampled(noise({37, 23}, true), {37, 23}, true);
    ASSERT_TRUE(translucent.is_srgb && !solid.is_srgb);
    for (const Texture::Level* picture : {&solid, &translucent}) {
        for (const TexturedQuad quad : {TexturedQuad{picture, 15, 20, 37, 23},
                                        {picture, 110, -3, 37, 23, 0.6},
                                        {picture, 70.3F, 40.6F, 30, 21},
                                        {picture, -10.5F, -4, 160, 90, 0.3}}) {
            SCOPED_TRACE(fmt::format("sRGB {}, at {}", picture->is_srgb, quad.left));
            for (const Blend blend : all_blends)
                judge_brush({.shape = Shape::quad, .quad = quad, .blend = blend});
        }
    }
}

TEST(Covering, SpritesMatchTheReference) {
    const Sprite far_first[] = {{40.3F, 30, 33, 4, 16384, opaque, 0},
                                {60, 41.5F, 20.2F, 3, 5000, 9000, 1},
                                {130, 66, 18, 2, 30000, opaque, 1},
                                {88, 48, 3, 1, 2000, 12000, 0}};
    for (const bool with_alpha : {false, true}) {
        SCOPED_TRACE(with_alpha);
        const Texture texture = texture_of({noise({12, 8}, with_alpha)}, 66);
        for (const Blend blend : all_blends) {
            judge_brush(
                {.shape = Shape::sprite,
                 .tints = {to_tint(light_of({255, 255, 255})), to_tint(light_of({90, 255, 170}))},
                 .texture = &texture,
                 .blend = blend},
                far_first);
        }
    }
}

TEST(Covering, FieldsMatchTheReference) {
    struct Diagonals final : IndexField {
        void fill_row(int y, uint16_t* indices) const override {
            for (int x = 0; x < 139; ++x) indices[x] = uint16_t((x / 2 + 3 * y) % 256);
        }
    } field;
    for (const uint8_t alpha : {uint8_t{255}, uint8_t{100}}) {
        std::vector<LinearRgba16> palette;
        for (const Rgba color : noise({256, 1}, false).pixels)
            palette.push_back(texel_of({color.red, color.green, color.blue, alpha}));
        for (const Blend blend : all_blends) {
            for (const bool alone : {false, true}) {
                SCOPED_TRACE(fmt::format("alpha {}, alone {}", alpha, alone));
                judge_brush(
                    {.shape = Shape::field, .field = &field, .palette = palette, .blend = blend},
                    {}, alone);
            }
        }
    }
}

}  // namespace
}  // namespace starwheel::test
