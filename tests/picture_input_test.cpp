// JPEG, WebP and SVG pictures, colour profiles and orientation.
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <lcms2.h>
#include <libdeflate.h>

#include <cstdio>

#include "assets/picture_file.h"
#include "assets/scene_file.h"
#include "support/pictures.h"
#include "support/png_maker.h"
#include "support/shell.h"

// It needs <cstdio> first.
#include <jpeglib.h>

namespace starwheel::test {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

std::string word_bytes(size_t value, bool big_endian) {
    std::string bytes{char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
    if (big_endian) std::ranges::reverse(bytes);
    return bytes;
}

// Puts a chunk after a PNG's header.
std::string with_chunk(std::string png, const std::string& name, const std::string& data) {
    const std::string body = name + data;
    return png.insert(33, word_bytes(data.size(), true) + body +
                              word_bytes(libdeflate_crc32(0, body.data(), body.size()), true));
}

std::string with_profile(const std::string& png, const std::string& profile) {
    libdeflate_compressor* const compressor = libdeflate_alloc_compressor(0);
    std::string packed(profile.size() + 100, '\0');
    packed.resize(libdeflate_zlib_compress(compressor, profile.data(), profile.size(),
                                           packed.data(), packed.size()));
    libdeflate_free_compressor(compressor);
    return with_chunk(png, "iCCP", "test\0\0"s + packed);
}

std::string exif_of(int orientation) {
    return "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + char(orientation) +
           std::string(6, '\0');
}

// An 8x8 block of each sample in turn, in a row.
std::string jpeg_of(J_COLOR_SPACE space, int channels, const std::vector<uint8_t>& blocks,
                    const std::string& profile = "", int orientation = 1) {
    jpeg_compress_struct info{};
    jpeg_error_mgr errors{};
    info.err = jpeg_std_error(&errors);
    jpeg_create_compress(&info);
    unsigned char* bytes = nullptr;
    unsigned long length = 0;
    jpeg_mem_dest(&info, &bytes, &length);
    info.image_width = unsigned(8 * blocks.size() / channels);
    info.image_height = 8;
    info.input_components = channels;
    info.in_color_space = space;
    jpeg_set_defaults(&info);
    jpeg_set_quality(&info, 100, TRUE);
    jpeg_start_compress(&info, TRUE);
    const std::string exif = "Exif\0\0"s + exif_of(orientation);
    jpeg_write_marker(&info, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(exif.data()),
                      unsigned(exif.size()));
    if (!profile.empty())
        jpeg_write_icc_profile(&info, reinterpret_cast<const JOCTET*>(profile.data()),
                               unsigned(profile.size()));
    std::vector<uint8_t> row(8 * blocks.size());
    for (size_t i = 0; i < row.size(); ++i)
        row[i] = blocks[i / channels / 8 * channels + i % channels];
    for (JSAMPROW start = row.data(); info.next_scanline < 8;)
        jpeg_write_scanlines(&info, &start, 1);
    jpeg_finish_compress(&info);
    std::string file(bytes, bytes + length);
    jpeg_destroy_compress(&info);
    std::free(bytes);
    return file;
}

std::string saved(cmsHPROFILE profile) {
    std::string bytes(100'000, '\0');
    auto length = uint32_t(bytes.size());
    cmsSaveProfileToMem(profile, bytes.data(), &length);
    cmsCloseProfile(profile);
    return bytes.substr(0, length);
}

std::string linear_profile(bool is_grey) {
    cmsToneCurve* const line = cmsBuildGamma(nullptr, 1);
    cmsToneCurve* const lines[] = {line, line, line};
    const cmsCIExyY white{0.3127, 0.3290, 1};
    const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
    std::string bytes = saved(is_grey ? cmsCreateGrayProfile(cmsD50_xyY(), line)
                                      : cmsCreateRGBProfile(&white, &primaries, lines));
    cmsFreeToneCurve(line);
    return bytes;
}

// A press on which cyan alone prints, and only darkens: full cyan is L* 0.
std::string press_profile() {
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
    cmsSetProfileVersion(profile, 2.1);
    cmsSetDeviceClass(profile, cmsSigOutputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    std::vector<uint16_t> corners;
    for (int i = 0; i < 16; ++i)
        corners.insert(corners.end(), {uint16_t(i < 8 ? 0xff00 : 0), 0x8000, 0x8000});
    cmsPipeline* const table = cmsPipelineAlloc(nullptr, 4, 3);
    cmsPipelineInsertStage(table, cmsAT_END,
                           cmsStageAllocCLut16bit(nullptr, 2, 4, 3, corners.data()));
    cmsWriteTag(profile, cmsSigAToB0Tag, table);
    cmsPipelineFree(table);
    return saved(profile);
}

std::string svg_of(const std::string& content) {
    return "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
           "viewBox='0 0 16 9'>" +
           content + "</svg>";
}

class PictureInput : public ShellTest {
protected:
    // The name tells nothing of the format.
    [[nodiscard]] Image decoded(const std::string& bytes) const {
        write("picture", bytes);
        const auto bitmap = read_picture(path("picture"));
        if (!bitmap) throw std::runtime_error(bitmap.error().message);
        return (*bitmap)->image;
    }
    [[nodiscard]] testing::AssertionResult begins_with(const std::string& bytes, Rgba color) const {
        return same_pixels({{1, 1}, {decoded(bytes).pixels[0]}}, {{1, 1}, {color}}, 1);
    }
    [[nodiscard]] std::string refusal(const std::string& bytes) const {
        write("picture", bytes);
        const auto bitmap = read_picture(path("picture"));
        return bitmap ? "accepted" : bitmap.error().message;
    }
    [[nodiscard]] Image shown(const std::string& bytes, const std::string& scene_text,
                              double time_s = 0) const {
        write("picture", bytes);
        write("a.toml", scene_text);
        auto scene = load_scene(path("a.toml"));
        if (const Failure failure = scene ? Assets().prepare(*scene) : scene.error())
            throw std::runtime_error(describe(*failure));
        return picture(*scene, time_s);
    }
    // Lossless, and 2x1: a translucent colour, then white.
    [[nodiscard]] std::string webp() const {
        write("in.png",
              png_bytes({{2, 1}, PNG_COLOR_TYPE_RGBA, 8, {128, 2, 55, 90, 255, 255, 255, 255}}));
        return output_of("ffmpeg -v error -y -i in.png -lossless 1 out.webp && cat out.webp");
    }

    const std::string logo_ = "[[layer]]\neffect = 'image'\nfile = 'picture'\n";
};

TEST_F(PictureInput, EachOrientationIsTurnedUpright) {
    const std::vector<int> upright[] = {{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                        {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                        {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    for (const int type : {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_PALETTE}) {
        PngContent content{{3, 2}, type, 8, upright[0]};
        for (png_byte i = 0; i < 7 && type == PNG_COLOR_TYPE_PALETTE; ++i)
            content.palette.push_back({i, i, i});
        for (int orientation = 1; orientation <= 8; ++orientation) {
            const Image image =
                decoded(with_chunk(png_bytes(content), "eXIf", exif_of(orientation)));
            EXPECT_EQ(image.size.width, orientation < 5 ? 3 : 2);
            EXPECT_THAT(image.pixels, testing::Pointwise(testing::Truly([](const auto& pair) {
                                                             return std::get<0>(pair).red ==
                                                                    std::get<1>(pair);
                                                         }),
                                                         upright[orientation - 1]))
                << orientation;
        }
    }
    const Image photo = decoded(jpeg_of(JCS_GRAYSCALE, 1, {40, 200}, "", 8));
    EXPECT_EQ(photo.size, (Size{8, 16}));
    EXPECT_EQ(photo.pixels[0], (Rgba{200, 200, 200, 255}));
}

// Linear 2, 55 and 128 are sRGB 22, 128 and 188.
TEST_F(PictureInput, AProfileIsAppliedInEveryKindOfPng) {
    const std::string rgb = linear_profile(false);
    const auto png = [](int type, int depth, const std::vector<int>& samples) {
        return png_bytes({{1, 1}, type, depth, samples});
    };
    EXPECT_TRUE(begins_with(with_profile(png(PNG_COLOR_TYPE_RGBA, 8, {128, 2, 55, 90}), rgb),
                            {188, 22, 128, 90}));
    EXPECT_TRUE(begins_with(with_profile(png(PNG_COLOR_TYPE_RGBA, 16, {32896, 100, 0, 23130}), rgb),
                            {188, 5, 0, 90}));
    EXPECT_TRUE(begins_with(
        with_profile(png_bytes({{1, 1}, PNG_COLOR_TYPE_PALETTE, 8, {0}, false, 0, {{128, 2, 55}}}),
                     rgb),
        {188, 22, 128, 255}));
    const std::string grey = linear_profile(true);
    EXPECT_TRUE(begins_with(with_profile(png(PNG_COLOR_TYPE_GRAY_ALPHA, 8, {2, 90}), grey),
                            {22, 22, 22, 90}));
    EXPECT_TRUE(
        begins_with(with_profile(png(PNG_COLOR_TYPE_GRAY, 16, {100}), grey), {5, 5, 5, 255}));
}

TEST_F(PictureInput, AProfileOfSrgbChangesNoLevel) {
    PngContent content{{256, 1}, PNG_COLOR_TYPE_RGB, 8};
    for (int i = 0; i < 256; ++i)
        content.samples.insert(content.samples.end(), {i, 255 - i, i * 7 % 256});
    const std::string png = png_bytes(content);
    EXPECT_TRUE(
        same_pixels(decoded(with_profile(png, saved(cmsCreate_sRGBProfile()))), decoded(png), 1));
    EXPECT_TRUE(same_pixels(decoded(with_chunk(png, "cICP", "\x01\x0d\0\x01"s)), decoded(png)));
}

TEST_F(PictureInput, CicpComesBeforeAProfileAndAProfileBeforeGamma) {
    const std::string png =
        png_bytes({{1, 1}, PNG_COLOR_TYPE_RGB, 8, {200, 100, 50}, false, 1 / 1.5});
    const std::string linear = with_profile(png, linear_profile(false));
    EXPECT_TRUE(begins_with(linear, {229, 168, 122, 255}));
    // Display P3, by the matrix of CSS Color 4.
    EXPECT_TRUE(begins_with(with_chunk(linear, "cICP", "\x0c\x0d\0\x01"s), {215, 93, 31, 255}));
    EXPECT_TRUE(begins_with(with_chunk(linear, "cICP", "\x02\x02\0\x01"s), {229, 168, 122, 255}));

    std::string p3;
    for (const int value : {31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000})
        p3 += word_bytes(value, true);
    EXPECT_TRUE(begins_with(
        with_chunk(png_bytes({{1, 1}, PNG_COLOR_TYPE_RGB, 8, {200, 100, 50}}), "cHRM", p3),
        {215, 93, 31, 255}));
}

TEST_F(PictureInput, AJpegMayBeRgbGreyOrCmyk) {
    EXPECT_TRUE(begins_with(jpeg_of(JCS_RGB, 3, {200, 100, 50}), {200, 100, 50, 255}));
    EXPECT_TRUE(begins_with(jpeg_of(JCS_RGB, 3, {200, 100, 50}, linear_profile(false)),
                            {229, 168, 122, 255}));
    EXPECT_TRUE(
        begins_with(jpeg_of(JCS_GRAYSCALE, 1, {55}, linear_profile(true)), {128, 128, 128, 255}));
    // Ink is stored inverted. Half cyan on that press is L* 50.
    EXPECT_TRUE(begins_with(jpeg_of(JCS_CMYK, 4, {128, 255, 0, 204}), {102, 204, 0, 255}));
    EXPECT_TRUE(begins_with(jpeg_of(JCS_CMYK, 4, {128, 255, 0, 204}, press_profile()),
                            {119, 119, 119, 255}));
}

TEST_F(PictureInput, AWebpHasAlphaAProfileAndAnOrientation) {
    const std::string plain = webp();
    EXPECT_TRUE(begins_with(plain, {128, 2, 55, 90}));
    const auto chunk = [](const std::string& name, const std::string& data) {
        return name + word_bytes(data.size(), false) + data + std::string(data.size() % 2, '\0');
    };
    const std::string tagged =
        chunk("RIFF", "WEBP" + chunk("VP8X", "\x38\0\0\0\x01\0\0\0\0\0"s) +
                          chunk("ICCP", linear_profile(false)) + plain.substr(plain.find("VP8L")) +
                          chunk("EXIF", exif_of(6)));
    EXPECT_TRUE(begins_with(tagged, {188, 22, 128, 90}));
    EXPECT_EQ(decoded(tagged).size, (Size{1, 2}));
}

TEST_F(PictureInput, AFileThatIsCutShortOrTooLargeIsRefused) {
    std::string jpeg = jpeg_of(JCS_RGB, 3, {200, 100, 50, 9, 9, 9, 0, 200, 0});
    for (const std::string& whole : {jpeg, webp()}) {
        for (size_t length = 4; length + 3 < whole.size(); ++length)
            ASSERT_THAT(refusal(whole.substr(0, length)), HasSubstr("cut short")) << length;
    }
    jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, "\xea\x60\xea\x60");
    EXPECT_THAT(refusal(jpeg),
                HasSubstr("as a JPEG: it is 60000x60000, and a picture has at most"));
    EXPECT_THAT(refusal(svg_of("<g>")), HasSubstr("as an SVG: the file is damaged (line 1: "));
    EXPECT_THAT(refusal("<html></html>"), HasSubstr("it begins with \"html\""));
}

TEST_F(PictureInput, AnSvgIsSharpAtAnySize) {
    const std::string half = svg_of("<rect x='8' width='8' height='9' fill='white'/>");
    const auto greys = [](const Image& image) {
        const Rgba* const row = image.row(image.size.height / 2);
        EXPECT_GT(std::count(row, row + image.size.width, Rgba{255, 255, 255, 255}), 8);
        return std::count_if(row, row + image.size.width, [](Rgba p) { return p.red % 255 != 0; });
    };
    EXPECT_EQ(greys(shown(half, "size = '3840x2160'\n" + logo_)), 0);
    EXPECT_EQ(greys(shown(half, "size = '320x180'\n" + logo_ + "scale = 8")), 0);
    const std::string zoom =
        "size = '320x180'\nloop = 0\n" + logo_ + "scale = [{at=0,value=0.11},{at=4,value=8}]";
    for (const double time_s : {0.0, 0.3, 3.7}) EXPECT_LE(greys(shown(half, zoom, time_s)), 1);
    const std::string slide =
        "size = '320x180'\nloop = 0\n" + logo_ + "center_x = [{at=0,value=0.5},{at=4,value=0.6}]";
    EXPECT_LE(greys(shown(half, slide, 1.1)), 1);
    EXPECT_LE(
        greys(shown(half,
                    "size = '1920x1080'\n[[layer]]\neffect = 'polar'\ncount = 1\nmin_radius = "
                    "0\nmax_radius = 0\nstagger = 0\nstar_size = 200\nshape = 'sprite'\n"
                    "sprite = 'picture'",
                    3)),
        4);
}

TEST_F(PictureInput, AnSvgKeepsItsAlphaAndItsProportions) {
    const Image image = shown(
        "\xef\xbb\xbf<svg xmlns='http://www.w3.org/2000/svg' width='1in' height='48'><rect "
        "width='200' height='200' fill='#ff8000' opacity='0.25'/></svg>",
        "size = '40x40'\nbackground = '#0000c8'\n" + logo_);
    EXPECT_EQ(image.row(9)[0], (Rgba{0, 0, 200, 255}));
    EXPECT_EQ(image.row(10)[0], (Rgba{64, 32, 150, 255}));
    EXPECT_EQ(image.row(29)[39], (Rgba{64, 32, 150, 255}));
}

TEST_F(PictureInput, AnSvgReachesNoOtherFile) {
    write("white.png", png_bytes({{1, 1}, PNG_COLOR_TYPE_GRAY, 8, {255}}));
    write("white.svg", svg_of("<rect id='a' width='16' height='9' fill='white'/>"));
    write("white.css", "rect { fill: white }");
    const auto light = [&](const std::string& content) {
        return total_light(shown(svg_of(content), "size = '16x9'\n" + logo_));
    };
    const auto linked = [](const std::string& url) {
        return "<image width='16' height='9' xlink:href='" + url + "'/>";
    };
    EXPECT_GT(light(linked("data:image/png;base64," + output_of("base64 -w0 white.png"))), 50);
    for (const std::string& folder : {""s, "file://" + std::string(path(""))}) {
        EXPECT_EQ(light(linked(folder + "white.png")), 0);
        EXPECT_EQ(light("<use xlink:href='" + folder + "white.svg#a'/>"), 0);
        EXPECT_EQ(light("<style>@import url(" + folder +
                        "white.css);</style><rect width='16' height='9'/>"),
                  0);
    }
}

TEST_F(PictureInput, AnSvgPastALimitIsRefused) {
    const auto repeated = [](int count, const std::string& pattern) {
        std::string all;
        for (int i = 0; i < count; ++i) all += fmt::format(fmt::runtime(pattern), i, i + 1);
        return all;
    };
    const auto nested = [&](int depth) {
        return svg_of(repeated(depth, "<g opacity='.9'>") + repeated(depth, "</g>"));
    };
    EXPECT_EQ(refusal(nested(99)), "accepted");
    for (const std::string& deep :
         {nested(100), nested(5000), svg_of(repeated(500, "<use id='u{0}' href='#u{1}'/>")),
          svg_of("<style>" + repeated(500, ".c{0}{{mask:url(#m{1})}}") + "</style>" +
                 repeated(500, "<mask id='m{0}'><rect class='c{0}'/></mask>"))})
        EXPECT_THAT(refusal(deep), HasSubstr("more than 100 deep"));
    EXPECT_THAT(
        refusal(svg_of(repeated(30, "<g id='g{0}'><use href='#g{1}'/><use href='#g{1}'/></g>"))),
        HasSubstr("more than 200000 elements"));
    EXPECT_THAT(refusal(svg_of("<filter><feTurbulence numOctaves='1000000000'/></filter>")),
                HasSubstr("filter steps"));
    EXPECT_THAT(refusal("<!DOCTYPE svg [" + repeated(30, "<!ENTITY e{0} '&e{1};&e{1};'>") +
                        "<!ENTITY e30 'ha'>]>" + svg_of("<text>&e0;</text>")),
                HasSubstr("as an SVG"));
    EXPECT_THAT(refusal(svg_of(fmt::format("{:10000000}", ""))), HasSubstr("limit of 10 MB"));

    write("wide.png", png_bytes({{9000, 1}, PNG_COLOR_TYPE_GRAY, 8, std::vector<int>(9000)}));
    write("deep.svg", nested(200));
    const auto embedding = [&](const std::string& name) {
        return svg_of("<image href='data:;base64," + output_of("base64 -w0 " + name) + "'/>");
    };
    EXPECT_THAT(refusal(embedding("wide.png")), HasSubstr("it is 9000x1"));
    EXPECT_THAT(refusal(embedding("deep.svg")), HasSubstr("deep"));

    // Only its header is read.
    write("vast.png", png_bytes({{8192, 5000}}));
    const std::string vast =
        "<image href='data:;base64," + output_of("base64 -w0 vast.png") + "'/>";
    EXPECT_THAT(refusal(svg_of(vast + vast)), HasSubstr("67 million pixels in all"));
}

TEST_F(PictureInput, AnSvgCountsWhatItsStylesDraw) {
    const auto repeated = [](int count, std::string_view text) {
        return fmt::format("{}", fmt::join(std::vector(size_t(count), text), ""));
    };
    const std::string dots = repeated(500, "<circle r='1'/>");
    const auto marked = [&](int vertices) {
        return svg_of("<marker id='m'>" + dots + "</marker><g marker-mid='url(#m)'><path d='M0 0" +
                      repeated(vertices, "l1 1") + "'/></g>");
    };
    EXPECT_EQ(refusal(marked(3)), "accepted");
    const std::string blurs = repeated(50, "blur(1px) ");
    const std::pair<std::string, const char*> cases[] = {
        {marked(500), "200000 elements"},
        {svg_of("<pattern id='p'>" + dots + "</pattern><g fill='url(#p)'>" + dots + "</g>"),
         "200000 elements"},
        {svg_of(repeated(50, "<g filter='" + blurs + "'/>")), "2000 filter steps"},
        {svg_of("<style>circle{filter:" + blurs + "}</style>" + dots), "2000 filter steps"},
        {svg_of("<style>" + repeated(30'000, "a{}") + "</style>" + repeated(20'000, "<g/>")),
         "30000 style rules"},
        {svg_of("<filter><feConvolveMatrix order='21'/></filter>"), "at most 400 values"}};
    for (const auto& [file, cause] : cases) EXPECT_THAT(refusal(file), HasSubstr(cause));
}

TEST_F(PictureInput, ALibraryIsLoadedOnlyForAPictureThatNeedsIt) {
    write("a.toml", logo_);
    const auto loaded = [&](const std::string& bytes) {
        write("picture", bytes);
        return output_of(
            "LD_DEBUG=files starwheel render a.toml --size 16x9 --time 0 -o out.png 2>&1 | "
            "grep -Eo 'lib(jpeg|rsvg)' | sort -u | tr -d '\\n' || true");
    };
    EXPECT_EQ(loaded(png_bytes({{1, 1}, PNG_COLOR_TYPE_GRAY, 8, {255}})), "");
    EXPECT_EQ(loaded(jpeg_of(JCS_GRAYSCALE, 1, {55})), "libjpeg");
    EXPECT_THAT(loaded(svg_of("")), HasSubstr("librsvg"));
}

TEST(Image, ShrinkingByKeyframesSkipsNoPixel) {
    Image lines{{256, 256}, Image::Pixels(65536, {0, 0, 0, 255})};
    for (size_t i = 0; i < lines.pixels.size(); i += 4) lines.pixels[i] = {255, 255, 255, 255};
    const Scene scene = scene_from(
        "size = '256x256'\nloop = 0\n[[layer]]\neffect = 'image'\nfile = 'a'\n"
        "scale = [{at=0,value=0.07},{at=4,value=1}]",
        "", lines);
    const Image small = picture(scene, 0);
    for (int x = 122; x < 134; ++x) EXPECT_NEAR(small.row(128)[x].red, 151, 12) << x;
}

}  // namespace
}  // namespace starwheel::test
