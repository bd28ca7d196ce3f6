// Text as people write it: scripts, emoji, fonts, the pixel font, and sizes that change.
#include <gmock/gmock.h>

#include "base/text.h"
#include "scene/timing.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Scene text_scene(const std::string& text, const std::string& keys, const std::string& top = "") {
    return scene_from(fmt::format(
        "size = '480x270'\n{}\n[[layer]]\neffect = 'text'\ntext = '''{}'''\n{}", top, text, keys));
}

Image text_picture(const std::string& text, const std::string& keys, const std::string& top = "") {
    return picture(text_scene(text, keys, top), 0);
}

template <class Test>
double count_pixels(const Image& image, const Test& test) {
    return static_cast<double>(std::ranges::count_if(image.pixels, test));
}

// The stretches of columns that have any light.
int separate_marks(const Image& image) {
    int marks = 0;
    bool was_lit = false;
    for (int x = 0; x < image.size.width; ++x) {
        bool is_lit = false;
        for (int y = 0; y < image.size.height; ++y) is_lit = is_lit || image.row(y)[x].green > 60;
        marks += is_lit && !was_lit ? 1 : 0;
        was_lit = is_lit;
    }
    return marks;
}

bool is_yellow(Rgba pixel) {
    return pixel.red > 220 && pixel.green > 160 && pixel.blue < 110;
}

TEST(Text, JoinedScriptsTakeNoSpacingAndLatinBesideThemDoes) {
    const std::string font = "font = 'DejaVu Sans'\nfont_size = 200\n";
    for (const char* word : {"سلمت", "سلمت سلمت", "ߒߞߏ"}) {
        EXPECT_TRUE(same_pixels(text_picture(word, font + "letter_spacing = 0.3"),
                                text_picture(word, font)))
            << word;
    }
    EXPECT_EQ(separate_marks(text_picture("___ A سلمت", font)), 3);
    EXPECT_EQ(separate_marks(text_picture("___ A سلمت", font + "letter_spacing = 0.3")), 5);
    EXPECT_EQ(separate_marks(text_picture("سلمت", font + "letter_spacing = 0.3\nwave = 90")), 1);
}

TEST(Text, EmojiKeepTheirColoursWhateverTheLettersHave) {
    const double face = count_pixels(text_picture("😀", "font_size = 300"), is_yellow);
    ASSERT_GT(face, 2000);
    for (const char* keys : {"colors = ['blue', 'cyan']", "outline = 12\noutline_color = 'blue'",
                             "glow = 3", "glow = 3\noutline = 9\nblend = 'add'", "wave = 40"}) {
        const Image image = text_picture("😀", fmt::format("font_size = 300\n{}", keys));
        EXPECT_NEAR(count_pixels(image, is_yellow), face, 0.05 * face) << keys;
    }
    const Image scrolled = text_picture("😀", "font_size = 300\nscroll = 100", "loop = 60");
    EXPECT_NEAR(count_pixels(scrolled, is_yellow), 2 * face, 0.1 * face);  // Two copies show.
    const Image mixed = text_picture("I😀", "font_size = 300\ncolors = '#0000ff'");
    EXPECT_GT(count_pixels(mixed, [](Rgba pixel) { return pixel == Rgba{0, 0, 255, 255}; }), 300);
    EXPECT_THAT(notes_on(text_scene("I😀❤️", "")), IsEmpty());
}

TEST(Text, AnEmojiHasAnOutlineAndItsOwnAlpha) {
    const auto cut_out = [](const std::string& keys) {
        return picture(text_scene("🔴", "font_size = 400\n" + keys), 0, {.transparent = true});
    };
    const auto radius = [](const Image& image) {
        return std::sqrt(count_pixels(image, [](Rgba pixel) { return pixel.alpha > 127; }) /
                         3.1416);
    };
    const Image bare = cut_out("");
    EXPECT_NEAR(radius(cut_out("outline = 40")) - radius(bare), 10, 0.6);
    const Rgba whole = bare.row(135)[240];
    const Rgba faded = cut_out("opacity = 0.5\noutline = 40\noutline_color = 'blue'").row(135)[240];
    EXPECT_EQ(whole.alpha, 255);
    EXPECT_NEAR(faded.alpha, 128, 2);
    EXPECT_NEAR(faded.blue, whole.blue, 3);
}

TEST(Text, AnEmojiSequenceIsOneGlyphEvenWithSpacing) {
    for (const char* emoji : {"👩‍🚀", "🇧🇷", "👍🏽"})
        EXPECT_EQ(separate_marks(text_picture(emoji, "letter_spacing = 1")), 1) << emoji;
}

TEST(Text, ThePixelFontHasLatin1) {
    std::set<std::string> pictures;
    for (int code = '!'; code <= 0xff; ++code) {
        if ((code > '~' && code <= 0xa0) || code == 0xad) continue;
        const std::string letter = code < 0x80
                                       ? std::string(1, char(code))
                                       : std::string{char(0xc0 | code >> 6), char(code & 0xbf)};
        const Scene scene = text_scene('|' + letter + '|', "", "canvas = '48x27'");
        EXPECT_THAT(notes_on(scene), IsEmpty()) << letter;
        const Image image = picture(scene, 0);
        EXPECT_TRUE(pictures.emplace(image.bytes().begin(), image.bytes().end()).second) << letter;
    }
    const std::string pixel = "font = 'pixel'";
    EXPECT_TRUE(same_pixels(text_picture("An\u0303o", pixel), text_picture("Año", pixel)));
    EXPECT_THAT(notes_on(text_scene("it’s Łódź", pixel)),
                ElementsAre(HasSubstr("plainer marks in place of \"’\""),
                            HasSubstr("boxes in place of \"Ł\", \"ź\"")));
}

TEST(Text, ASignOfFewRowsShowsWholeLetters) {
    const auto dots = [](const std::string& text, const std::string& canvas, const char* keys) {
        const Scene scene =
            scene_from(fmt::format("size = '{0}'\ncanvas = '{0}'\nloop = 600\n[[layer]]\neffect = "
                                   "'text'\ntext = '{1}'\n{2}",
                                   canvas, text, keys));
        return count_pixels(picture(scene, 0), [](Rgba pixel) { return pixel.green == 255; });
    };
    for (const char* text : {"TEA", "gypsy", "café", "SIXTHS"}) {
        const double whole = dots(text, "80x40", "");
        for (const char* canvas : {"35x7", "35x8", "35x9", "36x10"}) {
            EXPECT_EQ(dots(text, canvas, "font_size = 1000"), whole) << text << ' ' << canvas;
            EXPECT_EQ(dots(text, canvas, "center_y = 0"), whole) << text << ' ' << canvas;
        }
    }
    EXPECT_EQ(dots("TEA TIME", "35x15", ""), dots("TEA TIME", "80x40", ""));
    EXPECT_EQ(dots("TEA   ", "35x7", "font_size = 1000\nscroll = 100"), dots("TEA", "80x40", ""));
}

TEST(Text, AKeyOfFontSizeGivesWhatThatSizeAloneWould) {
    for (const std::string font : {"", "font = 'pixel'\n"}) {
        const std::string keys =
            font + "outline = 8\noutline_color = 'red'\nglow = 1\nfont_size = ";
        const auto scene = [&](const std::string& size) {
            return text_scene("STARTING SOON", keys + size, "loop = 0");
        };
        const Scene growing =
            scene("[{at = 0, value = 160}, {at = 4, value = 1000, ease = 'linear'}]");
        Renderer renderer(growing);
        Frame frame;
        for (const double time_s : {0.0, 4.0, 0.4, 2.0, 0.0}) {
            renderer.draw(time_s, frame);
            EXPECT_TRUE(same_pixels(frame.image(), picture(growing, time_s))) << time_s;
        }
        EXPECT_TRUE(same_pixels(picture(growing, 0), picture(scene("160"), 0)));
        EXPECT_TRUE(same_pixels(picture(growing, 4), picture(scene("1000"), 0)));
    }
}

TEST(Text, GrowsEvenlyBetweenKeys) {
    const Scene scene =
        text_scene("Soon", "font_size = {wave = 'triangle', from = 150, to = 450}", "loop = 8");
    const double at_150 = total_light(picture(scene, 0));
    for (double time_s = 0.1; time_s < 4; time_s += 0.3) {
        const double growth = 1 + time_s / 2;
        EXPECT_NEAR(std::sqrt(total_light(picture(scene, time_s)) / at_150), growth,
                    0.015 * growth);
    }
}

class FontShell : public Export {
protected:
    FontShell() {
        output_of("mkdir fonts && cp " SOURCE_FOLDER "/tests/data/fonts/* fonts");
        write("a.toml",
              "size = '320x180'\n[[layer]]\neffect = 'text'\nfont_size = 900\ntext = 'A'");
    }

    // With these files as the system's only fonts. It gives the light, and leaves any `notes`.
    double drawn(const std::string& flags, const std::string& installed = "Bars*.ttf") {
        write("fonts.conf",
              fmt::format("<fontconfig><dir>{}</dir><cachedir>{}</cachedir></fontconfig>",
                          path("system").string(), path("cache").string()));
        const Outcome outcome =
            run(fmt::format("rm -rf system cache; mkdir system; cp fonts/{} system; "
                            "FONTCONFIG_FILE=$PWD/fonts.conf "
                            "starwheel render a.toml --time 0 --format rgba -o - {}",
                            installed, flags));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        notes = outcome.err.find("note:") != std::string::npos ? outcome.err : "";
        double light = 0;
        for (size_t i = 0; i < outcome.out.size(); i += 4) light += uint8_t(outcome.out[i]);
        return light;
    }

    std::string notes;
};

TEST_F(FontShell, WebFontsAreTheirOwnLetters) {
    const double plain = drawn("--set font=Bars");
    ASSERT_GT(plain, 0);
    for (const std::string file : {"bars.woff", "bars.woff2"}) {
        EXPECT_EQ(drawn("--set font_file=fonts/" + file, "Bars-Bold.ttf"), plain) << file;
        EXPECT_EQ(drawn("--set font=Bars", file), plain) << file;
        EXPECT_EQ(notes, "");
    }
}

TEST_F(FontShell, ANameFindsItsWidthAndWeight) {
    for (const auto& [name, file] : {std::pair{"Bars Condensed Bold", "BarsCondensed-Bold"},
                                     {"bars bold condensed", "BarsCondensed-Bold"},
                                     {"Bars Condensed", "BarsCondensed-Regular"},
                                     {"Bars 700", "Bars-Bold"}}) {
        const double expected = drawn(fmt::format("--set font_file=fonts/{}.ttf", file));
        EXPECT_NE(expected, drawn("--set font=Bars")) << name;
        EXPECT_EQ(drawn(fmt::format("--set 'font={}'", name)), expected) << name;
        EXPECT_EQ(notes, "") << name;
    }
}

TEST_F(FontShell, AVariableFontTakesAnyOfItsWeights) {
    const std::string file = "--set font_file=fonts/bars-variable.ttf ";
    const double regular = drawn(file);
    const double bold = drawn(file + "--set font=Bold");
    EXPECT_EQ(notes, "");
    const double black = drawn(file + "--set font=Black");
    EXPECT_LT(regular, bold);
    EXPECT_LT(bold, black);
    EXPECT_EQ(drawn(file + "--set 'font=Barsvar Black'"), black);
    EXPECT_EQ(drawn("--set font=Barsvar", "bars-variable.ttf"), regular);
    EXPECT_EQ(drawn("--set 'font=Barsvar Bold'", "bars-variable.ttf"), bold);
    EXPECT_EQ(drawn("--set 'font=Barsvar Black'", "bars-variable.ttf"), black);
}

TEST_F(FontShell, EachSubstituteGetsANote) {
    for (const auto& [flags, words] :
         {std::pair{"--set 'font=Bars Light'", "no font \"Bars Light\""},
          {"--set 'font=Bars Italic'", "no font \"Bars Italic\""},
          {"--set 'font=Bars Expanded'", "no font \"Bars Expanded\""},
          {"--set font_file=fonts/bars.woff --set font=Bold", "no font \"Bars Bold\""},
          {"--set font_file=fonts/bars-variable.ttf --set font=Chunky", "no style \"Chunky\""},
          {"--set font=Bars --set text=AB", "no font has \"B\""},
          {"", "Inter, is not installed"}}) {
        drawn(flags);
        EXPECT_THAT(notes, HasSubstr(words)) << flags;
    }
    EXPECT_THAT(run("starwheel render a.toml --time 0 -o a.png --set font_file=fonts/bars.woff2 "
                    "--set text=ABBC")
                    .err,
                HasSubstr("the font \"Bars\" lacks \"B\", \"C\", for which"));
}

}  // namespace
}  // namespace starwheel::test
