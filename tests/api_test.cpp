#include <gmock/gmock.h>

#include <cmath>
#include <cstring>

#include "raster/convert.h"
#include "starwheel/starwheel.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

std::string message_of(starwheel_error* error) {
    std::string message = error != nullptr ? error->message : "";
    starwheel_error_free(error);
    return message;
}

// A scene and its renderer, through the C API.
struct Embedded {
    Embedded(const std::string& name_or_toml, const starwheel_options& options = {}) {
        error = message_of(
            name_or_toml.find('=') == std::string::npos
                ? starwheel_scene_open(name_or_toml.c_str(), &scene)
                : starwheel_scene_parse(name_or_toml.data(), name_or_toml.size(), nullptr, &scene));
        if (error.empty()) error = message_of(starwheel_renderer_new(scene, &options, &renderer));
    }
    Embedded(const Embedded&) = delete;
    Embedded& operator=(const Embedded&) = delete;
    ~Embedded() {
        starwheel_renderer_free(renderer);
        starwheel_scene_free(scene);
    }

    [[nodiscard]] std::string draw(double time_s, const starwheel_buffer& buffer) const {
        return message_of(starwheel_draw(renderer, time_s, &buffer));
    }
    [[nodiscard]] Image image(double time_s, Size size) const {
        Image image{size};
        EXPECT_EQ(draw(time_s, {image.pixels.data(), size.width, size.height, 0, STARWHEEL_RGBA}),
                  "");
        return image;
    }

    starwheel_scene* scene = nullptr;
    starwheel_renderer* renderer = nullptr;
    std::string error;
};

starwheel_options options_with(bool transparent, bool guard = false,
                               const starwheel_assets* assets = nullptr) {
    starwheel_options options{};
    options.transparent = transparent;
    options.guard = guard;
    options.assets = assets;
    return options;
}

TEST(Api, TheWorkLimitHoldsAtTheHostsSize) {
    const Embedded api(
        "size = '64x64'\nallow_flashing = true\n[[layer]]\ncount = 10000000\nstar_size = 40");
    ASSERT_EQ(api.error, "");
    const uint8_t* pixels = nullptr;
    EXPECT_THAT(message_of(starwheel_draw_kept(api.renderer, 0, 7680, 4320, &pixels)),
                HasSubstr("at 7680x4320, a frame would paint"));
    EXPECT_THAT(message_of(starwheel_check(api.renderer, 7680, 4320, 1, 0)), HasSubstr("limit"));
}

TEST(Api, EveryFormatAndStrideHoldsTheEnginesPicture) {
    constexpr Size size{203, 117};
    constexpr ptrdiff_t row = ptrdiff_t{4} * size.width;
    for (const char* name : {"warp", "retro", "spiral", "fizz", "k29", "stos", "parallax-tiles"}) {
        for (const bool transparent : {false, true}) {
            const Embedded api(name, options_with(transparent));
            const Image expected = picture(preset_scene(name).at_size(size), 1.5, {transparent});
            for (const ptrdiff_t stride : {row, row + 64, row + 3, -row - 8}) {
                for (unsigned format = 0; format < 4; ++format) {
                    const ptrdiff_t step = std::abs(stride);
                    std::vector<uint8_t> memory(static_cast<size_t>(step * (size.height + 2)), 77);
                    std::vector<uint8_t> wanted = memory;
                    const ptrdiff_t top = stride > 0 ? step : step * size.height;
                    copy_pixels(expected, {(format & 1) != 0, (format & 2) != 0},
                                wanted.data() + top, stride);
                    ASSERT_EQ(api.draw(1.5, {memory.data() + top, size.width, size.height, stride,
                                             static_cast<starwheel_format>(format)}),
                              "");
                    ASSERT_TRUE(memory == wanted)
                        << name << ' ' << transparent << ' ' << stride << ' ' << format;
                }
            }
        }
    }
}

TEST(Api, FormatsHaveTheirBytesInTheStatedOrder) {
    const Embedded api(
        "[[layer]]\neffect = 'gradient'\ncolors = '#ff8000'\nbackdrop = false\nopacity = 0.2",
        options_with(true));
    Rgba pixels[4]{};
    for (unsigned format = 0; format < 4; ++format)
        ASSERT_EQ(api.draw(0, {&pixels[format], 1, 1, 0, static_cast<starwheel_format>(format)}),
                  "");
    EXPECT_EQ(pixels[STARWHEEL_RGBA].red, 255);
    EXPECT_EQ(pixels[STARWHEEL_RGBA].blue, 0);
    EXPECT_EQ(pixels[STARWHEEL_BGRA].blue, 255);
    EXPECT_LT(pixels[STARWHEEL_RGBA].alpha, 200);
    EXPECT_EQ(pixels[STARWHEEL_RGBA_PREMULTIPLIED].red, pixels[STARWHEEL_RGBA].alpha);
    EXPECT_EQ(pixels[STARWHEEL_BGRA_PREMULTIPLIED].blue, pixels[STARWHEEL_RGBA].alpha);
}

TEST(Api, ABorrowedBufferIsWrittenWholeEachTime) {
    for (const char* name : {"cruise", "retro", "outlaw", "rings"}) {
        const Embedded api(name);
        Image image{{320, 180}};
        for (const double time_s : {2.0, 2.0, 0.5}) {
            std::fill(image.pixels.begin(), image.pixels.end(), Rgba{9, 99, 199, 1});
            ASSERT_EQ(api.draw(time_s, {image.pixels.data(), 320, 180, 0, STARWHEEL_RGBA}), "");
            EXPECT_TRUE(same_pixels(image, picture(preset_scene(name, "size=320x180"), time_s)))
                << name;
            const uint8_t* kept = nullptr;
            ASSERT_EQ(message_of(starwheel_draw_kept(api.renderer, time_s, 320, 180, &kept)), "");
            EXPECT_EQ(std::memcmp(kept, image.pixels.data(), image.bytes().size()), 0) << name;
        }
        EXPECT_TRUE(
            same_pixels(api.image(1, {90, 160}), picture(preset_scene(name, "size=90x160"), 1)));
    }
}

TEST(Api, EveryListedValueCanBeSetAgain) {
    const auto open = [](const char* name) {
        starwheel_scene* scene = nullptr;
        EXPECT_EQ(message_of(starwheel_scene_open(name, &scene)), "");
        return std::unique_ptr<starwheel_scene, void (*)(starwheel_scene*)>(scene,
                                                                            starwheel_scene_free);
    };
    size_t count = 0;
    for (const starwheel_preset* preset; (preset = starwheel_preset_at(count)) != nullptr;
         ++count) {
        const auto listed = open(preset->name);
        const auto changed = open(preset->name);
        const starwheel_parameter* row = nullptr;
        for (size_t i = 0; (row = starwheel_scene_parameter_at(listed.get(), i)) != nullptr; ++i) {
            if (row->layer > 1) continue;
            EXPECT_EQ(message_of(starwheel_scene_set(changed.get(), row->key, row->value)), "")
                << preset->name;
            EXPECT_STREQ(starwheel_scene_parameter_at(changed.get(), i)->value, row->value)
                << row->key;
        }
    }
    EXPECT_EQ(count, presets().size());
}

TEST(Api, AChangeReachesOnlyLaterRenderers) {
    const Embedded api("warp");
    const Image before = api.image(1, {160, 90});
    ASSERT_EQ(message_of(starwheel_scene_set(api.scene, "colors", "red,gold")), "");
    EXPECT_TRUE(same_pixels(api.image(1, {160, 90}), before));
    const Embedded later(starwheel_scene_toml(api.scene));
    EXPECT_TRUE(same_pixels(later.image(1, {160, 90}),
                            picture(preset_scene("warp", "colors=red,gold size=160x90"), 1)));
}

const std::string strobe = "[[layer]]\neffect = 'spiral'\ncolors = ['black', 'white']\nspeed = 5\n";

TEST(Api, FlashingIsRefusedByDefaultAndFoundAheadAndLive) {
    const auto names_the_key =
        testing::AllOf(testing::ContainsRegex("seizures; .*, or set allow_flashing = true$"),
                       testing::Not(testing::HasSubstr("--")));
    EXPECT_THAT(Embedded(strobe).error, names_the_key);
    const std::string late =
        "loop = 60\n" + strobe +
        "opacity = [{at = 0, value = 0, ease = 'hold'}, {at = 50, value = 1, ease = 'hold'}]";
    EXPECT_THAT(Embedded(late).error, names_the_key);

    const Embedded guarded(late, options_with(false, true));
    ASSERT_EQ(guarded.error, "");
    starwheel_renderer* const renderer = guarded.renderer;
    EXPECT_EQ(message_of(starwheel_check_part(renderer, 320, 180, 1, 47, 3)), "");
    EXPECT_THAT(message_of(starwheel_check_part(renderer, 320, 180, 1, 50, 3)), names_the_key);
    EXPECT_THAT(message_of(starwheel_check_part(renderer, 320, 180, 1, NAN, 3)),
                HasSubstr("a time is"));
    EXPECT_EQ(message_of(starwheel_check_ahead(renderer, 320, 180, 1, 48)), "");
    EXPECT_THAT(message_of(starwheel_check_ahead(renderer, 320, 180, 1, 50)), names_the_key);
    EXPECT_EQ(message_of(starwheel_check_ahead(renderer, 320, 180, 0.5, 55)), "");

    std::string message;
    Image image{{320, 180}};
    for (int frame = 0; frame < 15 && message.empty(); ++frame)
        message =
            guarded.draw(50 + frame / 60.0, {image.pixels.data(), 320, 180, 0, STARWHEEL_RGBA});
    EXPECT_THAT(message, names_the_key);

    const Embedded calm("k29");
    EXPECT_EQ(message_of(starwheel_check(calm.renderer, 160, 90, 1, 0)), "");
    EXPECT_THAT(message_of(starwheel_check(calm.renderer, 160, 90, -20, 0)), HasSubstr("seizures"));
}

TEST(Api, TheGuardFollowsTheHostsClockFromOneRendererToTheNext) {
    const Embedded api("allow_flashing = true\n" + strobe);
    ASSERT_EQ(message_of(starwheel_scene_set(api.scene, "allow_flashing", "false")), "");
    const auto frames_shown = [&](double frame_s) {
        const starwheel_options options = options_with(false, true);
        starwheel_renderer* previous = nullptr;
        int frame = 0;
        for (; frame < 20; ++frame) {
            starwheel_renderer* renderer = nullptr;
            EXPECT_EQ(message_of(starwheel_renderer_new_unchecked(api.scene, &options, &renderer)),
                      "");
            starwheel_guard_continue(renderer, previous);
            starwheel_renderer_free(std::exchange(previous, renderer));
            EXPECT_EQ(message_of(starwheel_guard_clock(renderer, frame * frame_s, 0)), "");
            const uint8_t* pixels = nullptr;
            if (!message_of(starwheel_draw_kept(renderer, frame / 10.0, 64, 36, &pixels)).empty())
                break;
        }
        starwheel_renderer_free(previous);
        return frame;
    };
    EXPECT_EQ(frames_shown(0.1), 7);
    EXPECT_EQ(frames_shown(0.5), 20);
}

TEST(Api, ErrorsAreValuesThatNameTheCause) {
    EXPECT_THAT(Embedded("wrap").error, HasSubstr("warp"));
    EXPECT_THAT(Embedded("\n[[layer]]\nsped = 2").error, HasSubstr("scene:3:1"));
    EXPECT_THAT(
        Embedded("[[layer]]\neffect = 'spiral'\ncolors = ['black', 'white']\nspeed = 5").error,
        HasSubstr("seizures"));
    EXPECT_THAT(Embedded("[[layer]]\nshape = 'sprite'\nsprite = 'no.png'").error,
                HasSubstr("no.png"));

    const Embedded api("warp");
    const std::string toml = starwheel_scene_toml(api.scene);
    EXPECT_THAT(message_of(starwheel_scene_set(api.scene, "count", "-1")),
                HasSubstr("count takes"));
    EXPECT_EQ(starwheel_scene_toml(api.scene), toml);
    EXPECT_THAT(message_of(starwheel_scene_set(api.scene, nullptr, "")), HasSubstr("key is NULL"));
    EXPECT_THAT(message_of(starwheel_draw(api.renderer, 0, nullptr)), HasSubstr("buffer is NULL"));
    uint32_t pixels[4];
    EXPECT_THAT(api.draw(0, {nullptr, 2, 2, 0, STARWHEEL_RGBA}), HasSubstr("NULL"));
    EXPECT_THAT(api.draw(0, {pixels, 0, 2, 0, STARWHEEL_RGBA}), HasSubstr("0x2"));
    EXPECT_THAT(api.draw(0, {pixels, 99999, 2, 0, STARWHEEL_RGBA}), HasSubstr("16384"));
    EXPECT_THAT(api.draw(0, {pixels, 2, 2, 7, STARWHEEL_RGBA}), HasSubstr("stride"));
    EXPECT_THAT(api.draw(NAN, {pixels, 2, 2, 0, STARWHEEL_RGBA}), HasSubstr("a time is"));
    EXPECT_EQ(api.draw(1.8e9, {pixels, 2, 2, 0, STARWHEEL_RGBA}), "");
}

TEST(Api, AClassicInCompanyIsRefusedWhereItArises) {
    const Embedded two("[[layer]]\neffect = 'mac'\n[[layer]]");
    EXPECT_EQ(two.scene, nullptr);
    EXPECT_THAT(two.error, HasSubstr("scene:2:10: error: a classic has the screen to itself"));
    const Embedded later("[[layer]]\neffect = 'polar'\n[[layer]]");
    EXPECT_THAT(message_of(starwheel_scene_set(later.scene, "atari", "true")),
                HasSubstr("only layer"));
    EXPECT_THAT(starwheel_scene_toml(later.scene), testing::Not(HasSubstr("atari")));
}

TEST(Api, AHostLendsPicturesAndText) {
    starwheel_assets assets{};
    assets.image = [](void*, const char* path, starwheel_image* image) -> const char* {
        static constexpr uint8_t green[] = {0, 255, 0, 255};
        *image = {1, 1, green, nullptr, 0};
        return std::string_view(path) == "green" ? nullptr : "not in the archive";
    };
    assets.measure_text = [](void*, const starwheel_text*, starwheel_text_block* block) {
        *block = {40, 20, 1};
    };
    assets.draw_text = [](void*, const starwheel_text*, int margin, uint8_t* coverage, int width,
                          int) {
        for (ptrdiff_t y = margin; y < margin + 20; ++y)
            std::memset(coverage + y * width + margin, 255, 40);
    };
    const starwheel_options options = options_with(false, false, &assets);
    const Embedded api(
        "[[layer]]\neffect = 'image'\nfile = 'green'\nfit = 'cover'\n"
        "[[layer]]\neffect = 'text'\ntext = 'A'\ncolors = 'red'",
        options);
    ASSERT_EQ(api.error, "");
    const Image image = api.image(0, {200, 100});
    EXPECT_EQ(image.row(30)[40], (Rgba{0, 255, 0, 255}));
    EXPECT_EQ(image.row(50)[100], (Rgba{255, 0, 0, 255}));
    EXPECT_THAT(Embedded("[[layer]]\neffect = 'image'\nfile = 'blue'", options).error,
                HasSubstr("\"blue\": not in the archive"));
}

TEST(Api, LentThreadsChangeNoPixel) {
    starwheel_options options{};
    options.threads = 3;
    options.parallel_for = [](void*, int count, void (*task)(void*, int), void* context) {
        real_threads(3).parallel_for(static_cast<size_t>(count),
                                     [&](size_t i) { task(context, static_cast<int>(i)); });
    };
    EXPECT_TRUE(same_pixels(Embedded("deep-space", options).image(3, {320, 180}),
                            Embedded("deep-space").image(3, {320, 180})));
}

}  // namespace
}  // namespace starwheel::test
