#include <gif_lib.h>
#include <gmock/gmock.h>

#include <cstring>
#include <numeric>
#include <random>

#include "export/gif/lzw.h"
#include "export/gif/palette.h"
#include "export/gif/rate_control.h"
#include "support/export_test.h"
#include "support/plain_spirals.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

// As giflib reads it and a player composes it.
struct Played {
    Size size;
    std::string frames;
    std::vector<int> delays;
    int own_palettes = 0;

    [[nodiscard]] int hundredths() const {
        return std::accumulate(delays.begin(), delays.end(), 0);
    }
};

class Gif : public Export {
protected:
    [[nodiscard]] Played play(const std::string& arguments) const {
        render(arguments + " -o a.gif");
        EXPECT_THAT(read_file(path("a.gif")), HasSubstr(std::string("NETSCAPE2.0\3\1\0\0", 15)));
        GifFileType* const gif = DGifOpenFileName(path("a.gif").c_str(), nullptr);
        if (gif == nullptr || DGifSlurp(gif) != GIF_OK) throw std::runtime_error("not a GIF");
        Played played{{gif->SWidth, gif->SHeight}, {}, {}};
        Image screen{played.size};
        for (int i = 0; i < gif->ImageCount; ++i) {
            GraphicsControlBlock control{};
            DGifSavedExtensionToGCB(gif, i, &control);
            const SavedImage& image = gif->SavedImages[i];
            const ColorMapObject* const own = image.ImageDesc.ColorMap;
            for (size_t at = 0; at < screen.pixels.size(); ++at) {
                if (image.RasterBits[at] == control.TransparentColor) continue;
                const auto color =
                    (own != nullptr ? own : gif->SColorMap)->Colors[image.RasterBits[at]];
                screen.pixels[at] = {color.Red, color.Green, color.Blue, 255};
            }
            played.frames += bytes_of(screen);
            played.delays.push_back(control.DelayTime);
            played.own_palettes += own != nullptr ? 1 : 0;
            if (control.DisposalMode == DISPOSE_BACKGROUND) screen = Image{played.size};
        }
        DGifCloseFile(gif, nullptr);
        return played;
    }
};

TEST_F(Gif, TheCoderGivesTheBytesThatGiflibDecodes) {
    std::mt19937 random(5);
    LzwCoder coder;
    for (int trial = 0; trial < 300; ++trial) {
        const int bits = 2 + trial % 7;
        const auto common = static_cast<uint8_t>(random() % (1U << bits));
        const int width = 1 + static_cast<int>(random() % (trial % 3 == 0 ? 30 : 3000));
        const int height = trial == 7 ? 6000 : 1 + static_cast<int>(random() % 60);
        const unsigned rarity = trial == 7 ? 1U << 30 : 1U << random() % 12;
        Bytes indices(Size{width, height}.area());
        for (uint8_t& index : indices)
            index = random() % rarity == 0 ? static_cast<uint8_t>(random() % (1U << bits)) : common;

        Bytes size;
        append_little_endian(size, width | height << 16, 4);
        Bytes file;
        for (const Bytes& part : {Bytes{'G', 'I', 'F', '8', '9', 'a'}, size,
                                  Bytes{0, 0, 0, ',', 0, 0, 0, 0}, size, Bytes{0}})
            append(file, part);
        coder.compress(indices, bits, common, file);
        file.push_back(';');
        write("a.gif", {file.begin(), file.end()});
        GifFileType* const gif = DGifOpenFileName(path("a.gif").c_str(), nullptr);
        ASSERT_EQ(DGifSlurp(gif), GIF_OK) << trial;
        EXPECT_EQ(std::memcmp(gif->SavedImages[0].RasterBits, indices.data(), indices.size()), 0)
            << trial;
        DGifCloseFile(gif, nullptr);
    }
}

TEST_F(Gif, EachPixelGetsItsNearestColour) {
    std::mt19937 random(7);
    const auto level = [&] { return static_cast<uint8_t>(random()); };
    Colors palette(255);
    for (Color& color : palette) color = {level(), level(), level()};
    std::vector<Rgba> pixels(2000);
    for (Rgba& pixel : pixels) pixel = {level(), level(), level(), 255};
    Bytes indices;
    ColorMapper(palette, {}).map(pixels, indices);
    for (size_t i = 0; i < pixels.size(); ++i) {
        const auto distance = [&](Color color) {
            return squared_distance(pixels[i], {color.red, color.green, color.blue, 255});
        };
        ASSERT_EQ(distance(palette[indices[i]]), distance(std::ranges::min(palette, {}, distance)));
    }
}

TEST_F(Gif, ClassicsKeepTheirExactColours) {
    for (const char* name : {"outlaw", "asphyxia", "mac", "stos", "bubbles", "k29", "k29-pascal"}) {
        for (const char* flags : {"", "--size 500x300", "--crop 101x77+30+40"}) {
            const std::string scene = fmt::format("{} --frames 100:140 --step 2 {}", name, flags);
            EXPECT_TRUE(play(scene).frames == raw(scene)) << scene;
        }
    }
}

TEST_F(Gif, OthersAreCloseWithOnePaletteOnAnyNumberOfThreads) {
    using std::string_literals::operator""s;
    write("plain.toml", plain_rays);
    for (const std::string& name :
         {plain_scene("warp"), "cruise"s, "fizz"s, "retro"s, "plain.toml"s}) {
        const std::string scene = fmt::format("{} --size 320x180 --fps 50 --frames 0:30", name);
        const Played played = play(scene + " --threads 3");
        EXPECT_GT(psnr(played.frames, raw(scene)), 39) << name;
        EXPECT_EQ(played.own_palettes, 0) << name;
        const std::string file = read_file(path("a.gif"));
        render(scene + " --threads 1 -o a.gif");
        EXPECT_TRUE(file == read_file(path("a.gif"))) << name;
    }
}

TEST_F(Gif, ASpiralCyclesItsPalette) {
    write("plain.toml", plain_spiral);
    const Played played = play("plain.toml --frames 0:20");
    EXPECT_EQ(played.size, (Size{640, 360}));
    EXPECT_EQ(played.own_palettes, 19);
    EXPECT_GT(psnr(played.frames, raw("plain.toml --frames 0:20 --size 640x360 --fps 50")), 42);
}

TEST_F(Gif, DelaysAreAtLeastTwoAndSumToTheLoop) {
    const std::tuple<const char*, size_t, int> cases[] = {
        {"warp", 400, 800},
        {"warp --step 3", 134, 800},
        {"warp --fps 30", 240, 800},
        {"warp --fps 60", 240, 800},
        {"warp --fps 100 --loop 2.01", 100, 201},
        {"k29 --set speed=1", 128, 366},
        {"warp --fps 23.976 --loop 10.01", 240, 1001}};
    for (const auto& [scene, frames, hundredths] : cases) {
        const Played played = play(fmt::format("{} --crop 40x40", scene));
        EXPECT_EQ(played.delays.size(), frames) << scene;
        EXPECT_EQ(played.hundredths(), hundredths) << scene;
        EXPECT_THAT(played.delays, testing::Each(testing::Ge(2))) << scene;
    }
    EXPECT_THAT(run("starwheel render warp --size 32x32 --fps 60 -o a.gif").err,
                HasSubstr("frames are dropped"));
}

TEST_F(Gif, TransparencyDoesNotPileUp) {
    const std::string soft =
        plain_scene("warp") + " --set haze=0 --size 320x180 --fps 50 --frames 0:30 --alpha";
    const std::string frames = play(soft).frames;
    const std::string exact = raw(soft);
    ASSERT_EQ(frames.size(), exact.size());
    for (size_t i = 3; i < exact.size(); i += 4) {
        const int alpha = uint8_t(exact[i]);
        ASSERT_TRUE(frames[i] == 0 ? alpha <= 128 : alpha >= 127) << "at byte " << i;
    }
    const std::string hard = "outlaw --frames 200:240 --step 2";
    EXPECT_TRUE(over(0, play(hard + " --alpha").frames) == raw(hard));
}

TEST_F(Gif, ABudgetIsMetAndTheLoopKept) {
    for (const char* name : {"warp", "spiral", "k29"}) {
        for (const size_t budget : {60'000U, 256'000U}) {
            const Played played =
                play(fmt::format("{} --size 128x128 --loop 3.657 --max-bytes {}", name, budget));
            EXPECT_THAT(read_file(path("a.gif")).size(),
                        testing::AllOf(testing::Le(budget), testing::Gt(budget / 2)))
                << name;
            EXPECT_EQ(played.hundredths(), 366) << name;
        }
    }
}

TEST_F(Gif, ALossyOneIsCloseAndTheSameOnAnyNumberOfThreads) {
    const std::string scene = "cruise --size 160x90 --fps 25 --frames 0:40";
    render(scene + " -o a.gif");
    const size_t half = read_file(path("a.gif")).size() / 2;
    const std::string lossy = fmt::format("{} --max-bytes {}", scene, half);
    EXPECT_GT(psnr(play(lossy + " --threads 3").frames, raw(scene)), 33);
    const std::string file = read_file(path("a.gif"));
    EXPECT_LE(file.size(), half);
    render(lossy + " --threads 1 -o a.gif");
    EXPECT_TRUE(file == read_file(path("a.gif")));
}

TEST_F(Gif, LossLeavesTransparencyAlone) {
    const std::string scene = "bokeh --size 160x90 --fps 25 --frames 0:12 --alpha";
    const std::string exact = play(scene).frames;
    const std::string lossy =
        play(fmt::format("{} --max-bytes {}", scene, read_file(path("a.gif")).size() * 9 / 10))
            .frames;
    ASSERT_EQ(lossy.size(), exact.size());
    EXPECT_TRUE(lossy != exact);
    for (size_t i = 3; i < exact.size(); i += 4) ASSERT_EQ(lossy[i], exact[i]) << "at byte " << i;
}

TEST_F(Gif, TheToleranceIsSteeredToTheBudgetThoughTheForecastIsWrong) {
    constexpr int frames = 301;
    const GifForecast forecast{50e3, {1e6, 1e6, 3e6, 2e6, 1e6, 1e6}};
    for (const double surprise : {0.6, 1.0, 1.8}) {
        GifRateControl control(forecast, 7, 10e6, frames);
        double total = 0;
        for (size_t i = 0; i < frames; ++i) {
            const double usual = i == 0 ? 50e3 : forecast.part_bytes.at((i - 1) / 50) / 50;
            const double bytes = surprise * usual * std::pow(7 / control.tolerance(), 0.8);
            control.add_frame(static_cast<size_t>(bytes));
            total += bytes;
        }
        EXPECT_THAT(total, testing::AllOf(testing::Lt(10e6), testing::Gt(9e6))) << surprise;
    }
}

TEST_F(Gif, ByDefaultItIsSmallEnoughToPostUnlessTheUserSaysOtherwise) {
    write("plain.toml", plain_spiral);
    const auto megabytes = [&](const std::string& arguments) {
        render(arguments + " -o a.gif");
        return static_cast<double>(read_file(path("a.gif")).size()) / 1e6;
    };
    EXPECT_LT(megabytes("plain.toml --loop 2"), 10);
    EXPECT_GT(megabytes("plain.toml --loop 2 --quality 100"), 10);
    EXPECT_GT(megabytes("plain.toml --loop 2 --size 640x360 --fps 50"), 10);
    EXPECT_TRUE(play("k29").frames == raw("k29 --step 2"));
    EXPECT_LT(read_file(path("a.gif")).size(), 10'000'000U);
}

TEST_F(Gif, ItShrinksToFitUnlessItsSizeIsGiven) {
    const std::string scene = plain_scene("warp") + " --frames 0:8 --max-bytes 40kB";
    EXPECT_LT(play(scene).size.width, 640);
    EXPECT_EQ(play(scene + " --size 640x360").size, (Size{640, 360}));
}

}  // namespace
}  // namespace starwheel::test
