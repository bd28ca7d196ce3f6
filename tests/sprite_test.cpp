#include <gmock/gmock.h>

#include <random>

#include "effects/texture.h"
#include "raster/rasteriser.h"
#include "support/pictures.h"
#include "support/reference_raster.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

Image checks(int side, Rgba first, Rgba second) {
    Image image{{side, side}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) image.row(y)[x] = (x + y) % 2 == 0 ? first : second;
    }
    return image;
}

Image draw(const Texture& texture, std::span<const Sprite> sprites, Size size) {
    const Brush brush{
        .shape = Shape::sprite,
        .tints = {to_tint(light_of({255, 255, 255})), to_tint(light_of({255, 0, 90}))},
        .texture = &texture};
    Rasteriser rasteriser(size, {});
    rasteriser.begin({&brush, 1}, {});
    rasteriser.sink(0).add(0, sprites);
    Frame frame;
    rasteriser.finish(frame);

    std::vector<Sprite> far_first(sprites.begin(), sprites.end());
    std::sort(far_first.begin(), far_first.end(),
              [](const Sprite& a, const Sprite& b) { return a.depth > b.depth; });
    ReferenceRaster reference(size, {&brush, 1});
    ReferenceRaster layer(size, {&brush, 1});
    (brush.is_apart() ? layer : reference).add(0, far_first);
    reference.blend(0, layer);
    EXPECT_TRUE(reference.matches(frame.image(), {}));
    return frame.image();
}

TEST(Sprites, MatchTheReferenceWithFarOnesBehind) {
    std::mt19937 random(5);
    const auto below = [&](uint64_t limit) {
        return static_cast<float>(random() % (limit * 64)) / 64;
    };
    for (const Texture& texture :
         {bubble_texture(90, 1),
          texture_of({checks(5, {255, 200, 0, 255}, {0, 90, 255, 99})}, 40)}) {
        for (const int count : {2, 40}) {
            std::vector<Sprite> sprites;
            sprites.reserve(count);
            for (int i = 0; i < count; ++i) {
                sprites.push_back({below(320) - 9, below(110) - 9, 2 + below(i % 8 == 7 ? 90 : 12),
                                   float(i * 7 % 41), uint16_t(below(16384)),
                                   uint16_t(below(opaque)), uint16_t(i % 2)});
            }
            for_each_target([&] { draw(texture, sprites, {301, 97}); });
        }
    }
}

TEST(Sprites, AFinePatternShrinksWithoutShimmer) {
    const Texture texture = texture_of({checks(256, {200, 200, 200, 255}, {0, 0, 0, 255})}, 64);
    for (const float radius : {2.0F, 3.3F, 7.9F, 20.4F}) {
        for (int step = 0; step < 10; ++step) {
            const Sprite sprite{30 + float(step) / 10,
                                31 + float(step) / 7,
                                radius,
                                0,
                                uint16_t(full_level),
                                opaque,
                                0};
            EXPECT_NEAR(total_light(draw(texture, {&sprite, 1}, {64, 64})) / (4 * radius * radius),
                        linear_from_level(200) / 2, 0.009)
                << radius;
        }
    }
}

TEST(Sprites, NearOnesHideFarOnesInBothEffects) {
    const Image white = checks(1, {255, 255, 255, 255}, {});
    // Adding would give white and yellow, and the wrong order mostly red.
    for (const char* effect : {"starfield", "polar"}) {
        const Scene scene =
            layer_of(effect,
                     "size=320x180 shape=sprite sprite=a.png count=600 star_size=150 max_size=150 "
                     "far_brightness=1 color_by=depth colors=red,red,lime,lime,lime",
                     white);
        const Rgba pixel = picture(scene, 1).row(90)[effect[0] == 's' ? 40 : 100];
        EXPECT_GT(pixel.green, 240) << effect;
        EXPECT_LT(pixel.red, 40) << effect;
    }
}

TEST(Sprites, KeepTheirShapeAndTheirAlpha) {
    const Image bar{{40, 10}, Image::Pixels(400, {0, 0, 40, 255})};
    const Scene scene = layer_of(
        "polar",
        "shape=sprite sprite=a.png count=1 max_radius=0 min_radius=0 stagger=0 star_size=100", bar);
    const Image image = picture(scene, 3, {.transparent = true});
    EXPECT_EQ(image.row(540 + 20)[960 + 95], (Rgba{0, 0, 40, 255}));
    EXPECT_EQ(image.row(540 + 30)[960].alpha, 0);

    const Image bubble =
        picture(scene_from(scene.source, "shape=bubble"), 3, {.transparent = true});
    EXPECT_LT(bubble.row(540)[960].alpha, 50) << "see-through";
    EXPECT_GT(bubble.row(540)[960 - 99].alpha, 150) << "a rim";
    EXPECT_GT(bubble.row(540 - 54)[960 - 41].alpha, 240) << "a highlight";
}

using SpriteShell = ShellTest;

TEST_F(SpriteShell, AnyKindOfPngLoadsFromBesideTheScene) {
    output_of("mkdir art");
    write("art/a.toml",
          "size = '90x90'\n[[layer]]\neffect = 'polar'\ncount = 1\nmin_radius = 0\nmax_radius = "
          "0\nstagger = 0\n"
          "star_size = 200\nshape = 'sprite'\nsprite = 'it.png'\n");
    const std::pair<const char*, int> kinds[] = {
        {"rgb24", 128},    {"rgba", 128}, {"rgb48be", 128}, {"rgba64be", 128}, {"gray", 128},
        {"gray16be", 128}, {"ya8", 128},  {"ya16be", 128},  {"pal8", 128},     {"monob", 255}};
    for (const auto& [kind, level] : kinds) {
        const std::string pixels = output_of(
            fmt::format("head -c 1028 /dev/zero | tr '\\0' '\\{:o}' | ffmpeg -v error -y -f "
                        "rawvideo -s 2x2 -pix_fmt {} -i - -frames 1 -pix_fmt {} art/it.png\n"
                        "starwheel render art/a.toml --time 3 --format rgba -o -",
                        level, kind == std::string("monob") ? "monob" : "gray", kind));
        const std::string decoded =
            output_of("ffmpeg -v error -i art/it.png -f rawvideo -pix_fmt rgb24 -");
        ASSERT_NEAR(uint8_t(decoded.at(0)), level, 20) << "a palette may lack the very grey";
        EXPECT_NEAR(uint8_t(pixels.at(size_t{4} * (37 * 90 + 37))), uint8_t(decoded.at(0)), 1)
            << kind;
    }
    const Outcome onto_itself = run("starwheel render art/a.toml -o art/it.png");
    EXPECT_THAT(onto_itself.err, testing::HasSubstr("the scene's own files"));
    const Outcome cut = run("truncate -s -20 art/it.png; starwheel check art/a.toml");
    EXPECT_EQ(cut.status, 2);
    EXPECT_THAT(cut.err,
                testing::ContainsRegex(
                    "^art/a.toml:10:10: error: cannot read \"art/it.png\" as a PNG.*cut short"));
}

}  // namespace
}  // namespace starwheel::test
