// OpenEXR files, read back with that library and with ffmpeg.
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <gmock/gmock.h>

#include <cstring>

#include "base/light.h"
#include "export/exr/module.h"
#include "platform/module.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A few orange stars, far brighter than white, before a lens that would burn them out on a display.
const std::string bright_stars =
    "size = '96x54'\nloop = 1\nfps = 4\n[[layer]]\ncount = 12\nstar_size = 50\nbrightness = 200\n"
    "colors = '#ff8020'\n[[layer]]\neffect = 'lens'\nfilmic = true\n";

class Exr : public Export {
protected:
    Exr() { write("a.toml", bright_stars); }

    [[nodiscard]] HdrImage read(const std::string& name) const {
        Imf::RgbaInputFile file(path(name).c_str());
        const Imath::V2i last = file.dataWindow().max;
        HdrImage image{{last.x + 1, last.y + 1}};
        std::vector<Imf::Rgba> halves(image.pixels.size());
        file.setFrameBuffer(halves.data(), 1, static_cast<size_t>(image.size.width));
        file.readPixels(0, last.y);
        std::ranges::transform(halves, image.pixels.begin(), [](const Imf::Rgba& half) {
            return Pixel<float>{half.r, half.g, half.b, half.a};
        });
        return image;
    }

    static Pixel<float> reddest(const HdrImage& image) {
        return std::ranges::max(image.pixels, {}, &Pixel<float>::red);
    }
};

TEST_F(Exr, HoldsTheEnginesLightWithNoRollOff) {
    render("a.toml --time 0.25 -o a.exr");
    const HdrImage image = read("a.exr");
    HdrImage wanted;
    Renderer(scene_from(bright_stars)).draw(0.25, wanted);
    ASSERT_EQ(image.size, wanted.size);
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        for (const auto channel : {&Pixel<float>::red, &Pixel<float>::green, &Pixel<float>::blue}) {
            const float light = wanted.pixels[i].*channel;
            ASSERT_NEAR(image.pixels[i].*channel, light, light / 2048 + 1e-7);
        }
    }
    const Pixel<float> core = reddest(image);
    EXPECT_GT(core.red, 64);
    EXPECT_NEAR(core.green / core.red, light_at(0x80) / light_at(0xff), 0.01);

    const Imf::RgbaInputFile file(path("a.exr").c_str());
    EXPECT_EQ(file.channels(), Imf::WRITE_RGB);
    EXPECT_EQ(Imf::chromaticities(file.header()).green, Imath::V2f(0.3F, 0.6F));
}

TEST_F(Exr, FfmpegReadsTheSameLight) {
    render("a.toml -o a.exr");
    const HdrImage image = read("a.exr");
    const std::string planes = decode("a.exr", "gbrpf32le");
    std::vector<float> green(image.pixels.size());
    ASSERT_EQ(planes.size(), 3 * sizeof(float) * green.size());
    std::memcpy(green.data(), planes.data(), planes.size() / 3);
    for (size_t i = 0; i < green.size(); ++i) ASSERT_EQ(green[i], image.pixels[i].green);
    EXPECT_GT(std::ranges::max(green), 1);
}

TEST_F(Exr, AlphaIsPremultipliedAndACropIsAPartOfTheWhole) {
    render("a.toml -o opaque.exr");
    render("a.toml --alpha --set background=red -o clear.exr");
    render("a.toml --premultiplied --crop 20x10+30+7 -o part.exr");
    const HdrImage clear = read("clear.exr");
    EXPECT_EQ(reddest(clear), reddest(read("opaque.exr")));
    EXPECT_GT(std::ranges::count(clear.pixels, Pixel<float>{}), 1000);
    const HdrImage part = read("part.exr");
    ASSERT_EQ(part.size, (Size{20, 10}));
    for (int y = 0; y < 10; ++y)
        EXPECT_TRUE(std::equal(part.row(y), part.row(y) + 20, clear.row(y + 7) + 30));
}

TEST_F(Exr, LightBeyondTheHalfRangeKeepsItsHue) {
    const auto encode = load_module_function<decltype(starwheel_encode_exr)>(
        "starwheel-exr", "starwheel_encode_exr");
    ASSERT_TRUE(encode);
    HdrImage image{{1, 1}};
    image.pixels[0] = {160'000, 80'000, 40'000, 1};
    Bytes file;
    (*encode)(image, false, "", file);
    write("a.exr", {file.begin(), file.end()});
    EXPECT_EQ(read("a.exr").pixels[0], (Pixel<float>{65504, 32752, 16376, 1}));
}

TEST_F(Exr, PartsOfASequenceGatherAndOlderFramesGo) {
    render("a.toml --frames 0:2 -o f%d.exr");
    render("a.toml --frames 2:4 -o f%d.exr");
    render("a.toml --time 0.75 -o still.exr");
    EXPECT_EQ(read("f3.exr").pixels, read("still.exr").pixels);
    expect_nothing_lost("starwheel render a.toml --seed 2 --frames 2:4 -o f%d.exr", 2,
                        "another scene");
    render("a.toml --fps 2 -o f%d.exr");
    EXPECT_THAT(files(), ElementsAre("a.toml", "f0.exr", "f1.exr", "old.mp4", "still.exr"));
}

TEST_F(Exr, AFrameThatIsNotOursOrHasChangedIsKept) {
    render("a.toml -o f%d.exr");
    output_of("printf x >> f3.exr");
    const std::string shorter = "starwheel render a.toml --fps 2 -o f%d.exr";
    expect_nothing_lost(shorter, 2, "would be read as one of the new frames");
    render("a.toml -o f3.exr");
    expect_nothing_lost(shorter, 2, "would be read as one of the new frames");
    expect_nothing_lost("starwheel render a.toml --frames 0:2 -o a.exr", 2, "frame%04d.exr");
}

TEST_F(Exr, AFlashingSequenceIsRefused) {
    write("b.toml",
          "size = '64x36'\nloop = 2\n"
          "background = {wave = 'square', from = 'black', to = 'white', period = 0.2}\n");
    EXPECT_THAT(run("starwheel render b.toml -o f%d.exr").err, HasSubstr("flash"));
    EXPECT_THAT(files(), ElementsAre("a.toml", "b.toml"));
}

TEST_F(Exr, TheProgramDoesNotLinkTheLibrary) {
    EXPECT_THAT(output_of("ldd \"$(command -v starwheel)\""),
                testing::AllOf(HasSubstr("libc.so"), testing::Not(HasSubstr("OpenEXR"))));
}

}  // namespace
}  // namespace starwheel::test
