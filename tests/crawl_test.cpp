// Text that is justified, rises, or comes from a file.
#include <gmock/gmock.h>

#include "assets/scene_file.h"
#include "effects/text/letter_case.h"
#include "effects/text/paragraphs.h"
#include "scene/edit.h"
#include "scene/timing.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

const std::string prose =
    "The night is long and the way is dark, but we will find a light to steer by if we keep on.";

Scene prose_scene(const std::string& keys, const std::string& top = "loop = 0") {
    return scene_from(fmt::format(
        "size = '320x180'\n{}\n[[layer]]\neffect = 'text'\ntext = '{}'\n{}", top, prose, keys));
}

// The first and last lit column of each line of text.
std::vector<std::pair<int, int>> line_ends(const Image& image) {
    std::vector<std::pair<int, int>> lines;
    bool was_lit = false;
    for (int y = 0; y < image.size.height; ++y) {
        bool is_lit = false;
        for (int x = 0; x < image.size.width; ++x) {
            if (image.row(y)[x].green < 100) continue;
            if (!was_lit && !is_lit) lines.emplace_back(x, x);
            lines.back() = {std::min(lines.back().first, x), std::max(lines.back().second, x)};
            is_lit = true;
        }
        was_lit = is_lit;
    }
    return lines;
}

TEST(Crawl, JustifiedLinesFillTheWidthExceptTheLast) {
    for (const char* font : {"DejaVu Sans Bold", "pixel"}) {
        const auto lines = line_ends(
            picture(scene_from(fmt::format(
                        "size = '640x360'\n[[layer]]\neffect = 'text'\nfont = '{}'\nalign = "
                        "'justify'\nwidth = 0.6\nfont_size = 72\n"
                        "text = 'HUM MUM HUNDRED HUM MINIMUM HUH MUNCH HUM NUN MUSEUM HUMDRUM HUM'",
                        font)),
                    0));
        ASSERT_GE(lines.size(), 3U) << font;
        for (size_t i = 0; i < lines.size(); ++i) {
            EXPECT_NEAR(lines[i].first, 128, 5) << font << i;
            EXPECT_EQ(std::abs(lines[i].second - 511) <= 5, i + 1 < lines.size()) << font << i;
        }
    }
}

TEST(Crawl, ItRisesEvenlyFromBelowTheFrameAndTheSceneEndsWhenItHasGone) {
    const Scene scene = scene_from(
        "size = '320x180'\nloop = 0\n[[layer]]\neffect = 'text'\ntext = 'H'\nrise = 120");
    const auto top_at = [&](double time_s) {
        const Image image = picture(scene, time_s);
        const auto first_lit =
            std::ranges::find_if(image.pixels, [](Rgba pixel) { return pixel.green > 127; });
        const ptrdiff_t row = (first_lit - image.pixels.begin()) / 320;
        return static_cast<double>(row);
    };
    for (const double time_s : {1.0, 2.0, 4.0, 7.0})
        EXPECT_NEAR(top_at(time_s) - top_at(time_s + 1), 20, 1);
    EXPECT_EQ(timing_of(scene).duration_s, 11);
    for (const char* keys : {"rise = 300", "rise = 300\ntilt = 55\ncenter_y = 1\nglow = 1"}) {
        for (const Size size : {Size{320, 180}, Size{90, 160}, Size{320, 90}}) {
            const Scene shaped = prose_scene(keys).at_size(size);
            const double end_s = timing_of(shaped).duration_s;
            EXPECT_EQ(end_s, timing_of(prose_scene(keys)).duration_s);
            EXPECT_EQ(total_light(picture(shaped, 0)), 0) << keys;
            EXPECT_GT(total_light(picture(shaped, 0.75 * end_s)), 0.1) << keys;
            EXPECT_EQ(total_light(picture(shaped, end_s)), 0) << keys;
        }
    }
}

TEST(Crawl, InALoopItPassesWholeAndSaysIfItIsHurried) {
    const Scene hurried = prose_scene("rise = 50", "loop = 4");
    EXPECT_THAT(notes_on(hurried), testing::ElementsAre(HasSubstr("rise is about")));
    EXPECT_GT(total_light(picture(hurried, 2)), 100);
    EXPECT_LT(total_light(picture(hurried, 3.99)), 1);
    EXPECT_THAT(notes_on(prose_scene("rise = 500", "loop = 4")), testing::IsEmpty());
    EXPECT_THAT(notes_on(prose_scene("rise = 50", "duration = 4")),
                testing::ElementsAre(HasSubstr("ends before")));
}

TEST(Crawl, ItKeepsItsSpeedUnlessALoopIsAskedFor) {
    const double length_s = timing_of(prose_scene("rise = 50")).duration_s;
    Scene scene = prose_scene("rise = 50", "");
    EXPECT_EQ(timing_of(scene).duration_s, length_s);
    EXPECT_THAT(notes_on(scene), testing::IsEmpty());
    EXPECT_EQ(timing_of(prose_scene("rise = 50\nhidden = true", "")).loop_s(), 8);
    ASSERT_FALSE(set_value(scene, *find_scene_param(scene, "rise"), Constant(0.0)));
    EXPECT_EQ(scene.loop.count, 8);
}

TEST(Crawl, AWideOutlineRoundManyLettersReachesAsFarAsRoundAFew) {
    const auto first_row = [](size_t letters) {
        const Image image = picture(
            scene_from(fmt::format("size = '960x540'\n[[layer]]\neffect = 'text'\nwidth = 1\n"
                                   "font_size = 16\noutline = 40\noutline_color = 'white'\n"
                                   "text = '{}'",
                                   std::string(letters, 'I'))),
            0);
        const auto lit = std::ranges::find_if(image.pixels, [](Rgba p) { return p.green > 127; });
        return static_cast<int>(lit - image.pixels.begin()) / 960;
    };
    EXPECT_NEAR(first_row(10), 247, 2);
    EXPECT_NEAR(first_row(250), first_row(10), 1);
}

TEST(Crawl, FramesDoNotDependOnThoseBefore) {
    const Scene scene = preset_scene("crawl", "size=320x180");
    Renderer renderer(scene);
    Frame frame;
    for (const double time_s : {30.0, 3.0, 19.0}) renderer.draw(time_s, frame);
    EXPECT_TRUE(same_pixels(frame.image(), picture(scene, 19, {.workers = real_threads(3)})));
}

TEST(Crawl, WrappedLinesAreJoinedAndOtherBreaksKept) {
    const std::string credits =
        "Directed by Alice Example and Bob Example and Carol\n"
        "Édité par Daniel Example and Eve Example and Co\nMusic by Frank";
    const std::pair<std::string, std::string> cases[] = {
        {"\xef\xbb\xbfPART ONE\r\nTHE START\r\n\r\nIt was a dark\r\nnight on far\r\nMars.\r\n\r\n",
         "PART ONE\nTHE START\n\nIt was a dark night on far Mars."},
        {"Heading\n  For nine hundred years the beacons have guided the ships of the\nRim home. "
         "\nThen night fell.",
         "Heading\nFor nine hundred years the beacons have guided the ships of the Rim home.\nThen "
         "night fell."},
        {"Thanks to\rAda Lovelace\rGrace Hopper", "Thanks to\nAda Lovelace\nGrace Hopper"},
        {"THANKS\nnight_owl\nstar_cat", "THANKS\nnight_owl\nstar_cat"},
        {credits, credits},
        {"Корабль ушёл в\nночь.", "Корабль ушёл в ночь."},
        {"Music by\nthe Night Owls", "Music by\nthe Night Owls"},
        {"- first thing\n- second thing", "- first thing\n- second thing"},
        {prose + " " + prose + "\n" + prose, prose + " " + prose + "\n" + prose},
    };
    for (const auto& [file, text] : cases) EXPECT_EQ(unwrapped_paragraphs(file), text);
}

TEST(Crawl, HeadingsAreInCapitalsOfAnyAlphabet) {
    for (const char* line : {"PART 2", "НОВАЯ НАДЕЖДА", "ΝΈΑ ΕΛΠΊΔΑ", "ŁÓDŹ", "STRAßE"})
        EXPECT_TRUE(is_in_capitals(line)) << line;
    for (const char* line : {"Part 2", "Корабль USS ушёл", "宇宙船USS", "Ćć", "1977", ""})
        EXPECT_FALSE(is_in_capitals(line)) << line;
}

TEST(Crawl, WithAChangingScaleItStillEntersAtTheFoot) {
    const Scene scene = prose_scene(
        "rise = 300\nscale = [{at = 0, value = 0.4}, {at = 8, value = 0.4}, {at = 9, value = 1}]");
    const Image image = picture(scene, 0.3);
    const auto first =
        std::ranges::find_if(image.pixels, [](Rgba pixel) { return pixel.green > 60; });
    ASSERT_NE(first, image.pixels.end());
    EXPECT_GT((first - image.pixels.begin()) / 320, 160);
}

class CrawlShell : public ShellTest {
protected:
    static std::string paragraphs(int count) {
        std::string text;
        for (int i = 0; i < count; ++i) text += prose + "\r\n\r\n";
        return text;
    }
};

TEST_F(CrawlShell, AFileGivesTheWordsAndTheLengthAndIsWatched) {
    write("a.toml", "loop = 0\n[[layer]]\neffect = 'text'\ntext_file = 'story.txt'\nrise = 100");
    Assets assets;
    const auto length_with = [&](int count) {
        write("story.txt", paragraphs(count));
        Scene scene = *load_scene(path("a.toml").string());
        EXPECT_FALSE(assets.prepare(scene));
        return timing_of(scene).duration_s;
    };
    const double one_s = length_with(1);
    EXPECT_EQ(one_s, timing_of(prose_scene("rise = 100")).duration_s);
    EXPECT_GT(length_with(200), 30 * one_s);
    EXPECT_THAT(assets.paths(), testing::Contains(path("story.txt").string()));
}

TEST_F(CrawlShell, ABadFileIsRefusedByName) {
    const std::pair<std::string, const char*> cases[] = {
        {std::string("\xff\xfeH\0i\0", 6), "not UTF-8"},
        {"caf\xe9", "not UTF-8"},
        {"{\\rtf1\\ansi hello}", "rich text"},
        {" \r\n", "has no text"},
        {paragraphs(250), "the limit is 20000"},
        {paragraphs(2000), "more than 100000 bytes"},
        {std::string(2001, 'a'), "a paragraph of 2001"}};
    for (const auto& [text, cause] : cases) {
        write("story.txt", text);
        const Outcome outcome = run("starwheel render crawl --set text_file=story.txt -o a.png");
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("story.txt"), HasSubstr(cause)));
    }
    EXPECT_THAT(run("starwheel render crawl --set text_file=gone.txt -o a.png").err,
                HasSubstr("No such file"));
}

TEST_F(CrawlShell, NewWordsReplaceTheFile) {
    const std::string shown = output_of("starwheel show crawl --set text_file=a.txt --set text=hi");
    EXPECT_THAT(shown, testing::AllOf(HasSubstr("\"hi\""), testing::Not(HasSubstr("a.txt"))));
}

}  // namespace
}  // namespace starwheel::test
