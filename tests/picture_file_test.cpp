#include <gmock/gmock.h>
#include <webp/demux.h>

#include <sstream>

#include "support/export_test.h"
#include "support/plain_spirals.h"

namespace starwheel::test {
namespace {

using testing::ElementsAre;
using PictureFile = Export;

struct Webp {
    explicit Webp(const std::string& file) {
        const WebPData data{reinterpret_cast<const uint8_t*>(file.data()), file.size()};
        WebPAnimDecoder* const decoder = WebPAnimDecoderNew(&data, nullptr);
        if (decoder == nullptr) throw std::runtime_error("not a WebP");
        WebPAnimDecoderGetInfo(decoder, &info);
        for (uint8_t* pixels = nullptr; WebPAnimDecoderGetNext(decoder, &pixels, &end_ms) != 0;)
            frames.append(pixels, pixels + size_t{4} * info.canvas_width * info.canvas_height);
        WebPAnimDecoderDelete(decoder);
    }

    WebPAnimInfo info{};
    std::string frames;
    int end_ms = 0;
};

// 16-bit RGBA laid over black, and only then rounded to 8 bits.
std::string deep_over_black(const std::string& deep) {
    const auto at = [&](size_t i) {
        return (uint8_t(deep[2 * i]) + 256 * uint8_t(deep[2 * i + 1])) / 65535.0;
    };
    std::string bytes;
    for (size_t i = 0; i < deep.size() / 2; ++i)
        bytes += char(i % 4 == 3 ? 255 : std::lround(255 * at(i) * at(i | 3)));
    return bytes;
}

TEST_F(PictureFile, AnApngHoldsTheFramesAndTheirTimes) {
    for (const std::string alpha : {"", " --alpha"}) {
        const std::string scene = "fizz --size 161x91 --fps 29.97 --frames 0:12" + alpha;
        render(scene + " -o a.apng");
        EXPECT_TRUE(decode("a.apng", "rgba") == raw(scene));
    }
    // Browsers cut each delay to whole milliseconds.
    for (const char* fps : {"60", "29.97", "24", "90", "144"}) {
        render(fmt::format("cruise --size 4x4 --loop 2 --fps {} --allow-flashing -o a.apng", fps));
        const std::string file = read_file(path("a.apng"));
        const auto field = [&](size_t at) {
            return uint8_t(file[at]) * 256 + uint8_t(file[at + 1]);
        };
        int total_ms = 0;
        for (size_t at = 0; (at = file.find("fcTL", at + 1)) != std::string::npos;) {
            const int delay_ms = field(at + 24) * 1000 / field(at + 26);
            EXPECT_GT(delay_ms, 10) << fps;
            total_ms += delay_ms;
        }
        EXPECT_EQ(total_ms, fps == std::string("29.97") ? 2002 : 2000) << fps;
    }
}

TEST_F(PictureFile, AWebpHoldsTheFramesAndTheirTimes) {
    for (const std::string alpha : {"", " --alpha"}) {
        const std::string scene = plain_scene("fizz") + " --size 321x181 --frames 0:30" + alpha;
        const Webp lossy(output_of("starwheel render " + scene + " --format webp -o -"));
        EXPECT_EQ(lossy.info.loop_count, 0U);
        EXPECT_EQ(lossy.end_ms, 500);
        for (const int grey : {0, 255})
            EXPECT_GT(psnr(over(grey, lossy.frames), over(grey, raw(scene))), 38);
        render(scene + " --quality 100 -o a.webp");
        EXPECT_TRUE(Webp(read_file(path("a.webp"))).frames == raw(scene));
    }
}

TEST_F(PictureFile, ASequenceIsNumberedWithoutGaps) {
    const std::string scene = "warp --size 97x55 --frames 478:484 --step 2";
    render(scene + " -o 'a b%04d.png'");
    EXPECT_THAT(files(), ElementsAre("a b0239.png", "a b0240.png", "a b0241.png"));
    EXPECT_TRUE(decode("'*.png'", "rgba", "-pattern_type glob") == raw(scene));
}

TEST_F(PictureFile, OtherPercentSignsAreOnlyCharacters) {
    output_of(
        "mkdir %d; for name in 100% 50%done Star%203d a%20d %d/a; do starwheel render retro --size "
        "8x8 -o "
        "$name.png; done; test -f %d/a.png");
    EXPECT_THAT(files(),
                ElementsAre("%d", "100%.png", "50%done.png", "Star%203d.png", "a%20d.png"));
}

TEST_F(PictureFile, SixteenBitsAreTheSamePictureWithFinerSteps) {
    write("plain.toml", plain_spiral);
    for (const std::string scene :
         {"fizz", "plain.toml", "spiral", "retro", "k29", "fizz --alpha"}) {
        const std::string flags = scene + " --size 203x111 --time 1";
        render(flags + " --depth 16 -o a.png");
        const std::string deep = raw(flags + " --depth 16");
        EXPECT_TRUE(decode("a.png", "rgba64le") == deep) << scene;
        EXPECT_LE(worst_difference(deep_over_black(deep), over(0, raw(flags))), 1) << scene;
    }
    const std::string grey =
        raw("plain.toml --size 256x256 --set colors=black,white --time 0 --depth 16");
    std::set<std::string> levels;
    for (size_t i = 0; i < grey.size(); i += 8) levels.insert(grey.substr(i, 2));
    EXPECT_GT(levels.size(), 512U);
    EXPECT_EQ(raw(plain_scene("warp") +
                  " --size 1x1 --set opacity=0 --set background=white --time 0 --depth 16"),
              std::string(8, '\xff'));
}

TEST_F(PictureFile, AlphaCompositesBackToTheOpaqueFrame) {
    for (const std::string& name :
         {plain_scene("warp"), plain_scene("fizz"), std::string("stos")}) {
        const std::string scene = name + " --size 320x200 --frames 9:11 --set background=black";
        const std::string straight = raw(scene + " --alpha");
        std::string multiplied = raw(scene + " --premultiplied");
        for (size_t i = 3; i < straight.size(); i += 4) {
            ASSERT_EQ(multiplied[i], straight[i]);
            multiplied[i] = '\xff';
        }
        EXPECT_TRUE(over(0, straight) == raw(scene)) << name;
        EXPECT_TRUE(multiplied == raw(scene)) << name;
    }
}

TEST_F(PictureFile, CropAndStepGiveThePascalSpiralsAvatar) {
    render("k29-pascal --crop 150x150 --frames 3:259 --step 4 -o %04d.png");
    ASSERT_EQ(files().size(), 64U);
    const Image whole = picture(preset_scene("k29-pascal"), 7 / 70.0);
    std::string part;
    for (int y = 165; y < 315; ++y)
        part.append(reinterpret_cast<const char*>(whole.row(y) + 245), 600);
    EXPECT_TRUE(decode("0002.png", "rgba") == part);
}

TEST_F(PictureFile, ASheetsAtlasFindsEveryFrame) {
    // Prints each frame's page and rectangle, from any of the atlases.
    const std::string list =
        R"(jq -r '(.textures // [.meta + {frames: [.frames[]]}])[] | .image as $page | .frames[].frame | [$page, .x, .y, .w, .h] | @tsv' )";
    const auto frames_in = [&](const std::string& atlases, int most) {
        std::istringstream rows(output_of(list + atlases));
        std::map<std::string, std::pair<std::string, int>> pages;
        std::string frames;
        std::string name;
        for (Rect cell;
             rows >> name >> cell.left >> cell.top >> cell.size.width >> cell.size.height;) {
            auto& [pixels, width] = pages[name];
            if (pixels.empty()) {
                pixels = decode(name, "rgba");
                width = std::stoi(
                    output_of("ffprobe -v error -show_entries stream=width -of csv=p=0 " + name));
                EXPECT_LE(std::max(width, int(pixels.size()) / 4 / width), most);
            }
            for (int y = 0; y < cell.size.height; ++y)
                frames += pixels.substr(4 * size_t((cell.top + y) * width + cell.left),
                                        4 * size_t(cell.size.width));
        }
        return frames;
    };
    render("warp --sheet --alpha -o a.png");
    EXPECT_THAT(files(), ElementsAre("a.json", "a.png"));
    EXPECT_TRUE(frames_in("a.json", 2048) == raw("warp --size 256x256 --fps 8 --alpha"));

    render("warp --sheet --size 100x60 --sheet-frames 40 --max-texture 320 -o b.json");
    const std::string exact = raw("warp --size 100x60 --fps 5");
    EXPECT_TRUE(frames_in("b.json", 320) == exact);
    EXPECT_TRUE(frames_in("b-0.json $(jq -r '.meta.related_multi_packs[]' b-0.json)", 320) ==
                exact);
}

TEST_F(PictureFile, NoneNeedsFfmpeg) {
    output_of(
        "for out in a.gif a.apng a.webp %d.png 's.png --sheet'; do PATH=$PROGRAM_FOLDER "
        "starwheel render warp --size 16x16 --frames 0:2 -o $out; done");
    EXPECT_THAT(files(),
                ElementsAre("0.png", "1.png", "a.apng", "a.gif", "a.webp", "s.json", "s.png"));
}

}  // namespace
}  // namespace starwheel::test
