// The OBS plugin as built, in libobs. All these share one process, since libobs is slow to start.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <malloc.h>
#include <util/platform.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>
#include <memory>
#include <set>
#include <starwheel/starwheel.hpp>
#include <utility>
#include <vector>

#include "host.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Properties = std::unique_ptr<obs_properties_t, void (*)(obs_properties_t*)>;

constexpr size_t frame_bytes = size_t{4} * ObsHost::width * ObsHost::height;

int level(const std::string& frame, size_t index) {
    return static_cast<unsigned char>(frame[index]);
}

int largest_difference(const std::string& one, const std::string& other) {
    int largest = one.size() == other.size() ? 0 : 255;
    for (size_t i = 0; i < std::min(one.size(), other.size()); ++i)
        largest = std::max(largest, std::abs(level(one, i) - level(other, i)));
    return largest;
}

Properties properties_of(obs_sceneitem_t* item) {
    return {obs_source_properties(obs_sceneitem_get_source(item)), obs_properties_destroy};
}

std::string problem_of(obs_sceneitem_t* item) {
    const Properties all = properties_of(item);
    obs_property_t* const problem = obs_properties_get(all.get(), "problem");
    return problem != nullptr ? obs_property_description(problem) : "";
}

void change(obs_sceneitem_t* item, const std::string& settings) {
    update_source(obs_sceneitem_get_source(item), settings);
}

class Obs : public ShellTest {
protected:
    static void SetUpTestSuite() { host = std::make_unique<ObsHost>(); }
    static void TearDownTestSuite() { host.reset(); }
    void TearDown() override { host->clear(); }

    // The frames that `starwheel render` writes, at the size and rate of the canvas.
    [[nodiscard]] std::string rendered(const std::string& arguments) const {
        return output_of(
            fmt::format("starwheel render {} -q --size {}x{} --fps {} --format rgba -o -",
                        arguments, ObsHost::width, ObsHost::height, ObsHost::fps));
    }

    OBSSceneItem add_file(const std::string& name, const std::string& toml,
                          const std::string& more = "") {
        write(name, toml);
        return host->add(
            fmt::format(R"({{"scene": "file", "file": "{}" {}}})", path(name).string(), more));
    }

    // Whether a frame of the canvas comes to pass the test.
    static bool eventually(const std::function<bool(const std::string& frame)>& passes) {
        for (int i = 0; i < 30 * ObsHost::fps; ++i) {
            if (passes(host->next_frame())) return true;
        }
        return false;
    }
    static bool shows(const std::string& wanted, int tolerance = 0) {
        return eventually(
            [&](const auto& frame) { return largest_difference(frame, wanted) <= tolerance; });
    }
    static bool reports(obs_sceneitem_t* item, const std::string& words) {
        return eventually(
            [&](const auto&) { return problem_of(item).find(words) != std::string::npos; });
    }
    static bool goes_blank() { return shows(std::string(frame_bytes, '\0')); }
    static std::string first_picture() {
        std::string picture;
        EXPECT_TRUE(eventually([&](const auto& frame) { return level(picture = frame, 3) > 0; }));
        return picture;
    }
    // Returns the value once it has stayed the same for some frames.
    template <class Read>
    static auto settled(const Read& read) {
        auto last = read(host->next_frame());
        int same = 0;
        EXPECT_TRUE(eventually([&](const auto& frame) {
            const auto& now = read(frame);
            same = std::exchange(last, now) == now ? same + 1 : 0;
            return same == 8;
        }));
        return last;
    }

    void SetUp() override { ASSERT_TRUE(goes_blank()); }

    static inline std::unique_ptr<ObsHost> host;
};

// A flat picture whose green tells the time.
std::string fade_in(const std::string& top, const std::string& length) {
    return fmt::format(
        "{}\nbackground = [{{at = 0, value = '#000000', ease = 'linear'}}, {{at = {}, value = "
        "'#00ff00'}}]\n",
        top, length);
}

TEST_F(Obs, ItsFramesAreThoseOfRender) {
    const std::string loop = rendered("vortex");
    host->add(R"({"scene": "vortex"})");
    first_picture();
    std::set<size_t> seen;
    EXPECT_TRUE(eventually([&](const std::string& frame) {
        const size_t at = loop.find(frame);
        EXPECT_NE(at, std::string::npos);
        seen.insert(at);
        return seen.size() == 10 || at == std::string::npos;
    }));
}

TEST_F(Obs, TextLogoPaletteAndValuesAreThoseOfTheScene) {
    output_of("starwheel render rings --size 64x64 -q -o logo.png");
    const auto item = host->add(fmt::format(
        R"({{"scene": "starting-soon", "speed": 0, "text": "A\\n <b>", "logo": "{}", "colors": 2,
            "color1": {}, "color2": {}, "starting-soon|stars.count": 900,
            "starting-soon|main.font": {{"face": "DejaVu Sans", "style": "Bold", "size": 9}},
            "starting-soon|main.font_size": 200.0, "warp|stars.count": 1}})",
        path("logo.png").string(), 0xff2080ffU, 0xffc04000U));
    EXPECT_TRUE(shows(rendered(R"(starting-soon --time 0 --set 'main.text=A\\n <b>' )"
                               "--set logo.file=logo.png --set logo.hidden=false "
                               "--palette '#ff8020,#0040c0' --set stars.count=900 "
                               "--set main.font_size=200 --set 'main.font=DejaVu Sans Bold'")))
        << problem_of(item);
}

TEST_F(Obs, ASceneWithNoPlaceForALogoOrATitleGetsThem) {
    output_of("starwheel render rings --size 64x64 -q -o logo.png");
    const std::string toml = "background = '#203040'\n";
    auto wanted = Scene::parse(toml +
                               "[[layer]]\neffect = 'image'\nfile = 'logo.png'\n"
                               "scale = 0.2\ncenter_y = 0.22\n");
    ASSERT_FALSE(wanted->add_layer("text") || wanted->set_text("text", "Hello"));
    write("wanted.toml", wanted->toml());
    add_file("bare.toml", toml, R"(, "text": "Hello", "logo": "logo.png")");
    EXPECT_TRUE(shows(rendered("wanted.toml --time 0")));
}

TEST_F(Obs, EveryPresetListsItsValuesAndHasNoProblem) {
    const auto item = host->add(R"({"canvas_size": false, "width": 32, "height": 18})");
    const OBSDataAutoRelease data = obs_source_get_settings(obs_sceneitem_get_source(item));
    obs_sceneitem_set_visible(item, false);
    for (const starwheel_preset& preset : presets()) {
        change(item, fmt::format(R"({{"scene": "{}"}})", preset.name));
        const std::string seed = fmt::format("{}|seed", preset.name);
        EXPECT_TRUE(eventually([&](const auto&) {
            return obs_properties_get(properties_of(item).get(), seed.c_str()) != nullptr;
        })) << preset.name;
        EXPECT_EQ(problem_of(item), "") << preset.name;
    }
    EXPECT_EQ(obs_data_get_int(data, "outlaw|main.count"), 250);
    EXPECT_THAT(obs_data_get_json(data), Not(HasSubstr("|"))) << "only changes are stored";
    EXPECT_EQ(obs_source_get_width(obs_sceneitem_get_source(item)), 32U);
}

TEST_F(Obs, ATransparentSceneIsLaidOnOthersAsEditorsLayIt) {
    add_file("under.toml", "background = '#c06020'");
    host->add(R"({"scene": "bokeh", "speed": 0, "transparent": true})");
    const std::string over = rendered("bokeh --alpha --time 0");
    std::string wanted = rendered("under.toml --time 0");
    std::set<int> alphas;
    for (size_t i = 0; i < frame_bytes; ++i) {
        const int alpha = level(over, i | 3);
        alphas.insert(alpha);
        if (i % 4 == 3) continue;
        wanted[i] = static_cast<char>(
            std::lround((level(over, i) * alpha + level(wanted, i) * (255 - alpha)) / 255.0));
    }
    EXPECT_GT(alphas.size(), 50U);
    EXPECT_TRUE(shows(wanted, 1)) << "premultiplying rounds once";
}

TEST_F(Obs, AnEnlargedEdgeHasNoDarkFringe) {
    add_file("under.toml", "background = '#ffffff'");
    const std::string white = first_picture();
    const auto item = add_file(
        "over.toml", "[[layer]]\nshape = 'pixel'\ncount = 60\nfar_brightness = 1",
        R"(, "speed": 0, "transparent": true, "canvas_size": false, "width": 32, "height": 18)");
    const vec2 scale{{{5, 5}}};
    obs_sceneitem_set_scale(item, &scale);
    for (int i = 0; i < 10; ++i) EXPECT_LE(largest_difference(host->next_frame(), white), 1);
    write("under.toml", "background = '#000000'");
    EXPECT_TRUE(eventually([](const std::string& frame) {
        std::set<int> greens;
        for (size_t i = 1; i < frame_bytes; i += 4) greens.insert(level(frame, i));
        return greens.size() > 20;
    })) << "the stars are there";
}

TEST_F(Obs, ATenBitCanvasShowsTheSameColours) {
    host->reset_video(VIDEO_FORMAT_I010);
    add_file("flat.toml", "background = '#806040'");
    EXPECT_TRUE(shows(rendered("flat.toml --time 0"), 3)) << "it passes through YUV";
    host->reset_video(VIDEO_FORMAT_BGRA);
}

TEST_F(Obs, AChangeOfSpeedContinuesFromThePresentPicture) {
    const auto item = add_file("stars.toml", "[[layer]]\ncount = 200\nstar_size = 12");
    const std::string loop = rendered("stars.toml");
    const std::string layer_speed =
        fmt::format(R"({{"{}|1.speed": 0}})", path("stars.toml").string());
    for (const std::string& stop : {std::string(R"({"speed": 0})"), layer_speed}) {
        change(item, R"({"speed": 1})");
        size_t before = 0;
        EXPECT_TRUE(eventually([&, moves = 0](const std::string& frame) mutable {
            const size_t at = loop.find(frame) / frame_bytes;
            return std::exchange(before, at) != at && ++moves == 5;
        }));
        change(item, stop);
        const std::string stopped = settled(std::identity());
        size_t at = before;
        while (at < loop.size() / frame_bytes &&
               largest_difference(stopped, loop.substr(at * frame_bytes, frame_bytes)) > 1)
            ++at;
        EXPECT_LT(at, loop.size() / frame_bytes) << stop << " is no later frame of the loop";
    }
}

TEST_F(Obs, AOneShotStartsAfreshWhenShownAndALoopGoesOn) {
    const auto once = add_file("once.toml", fade_in("loop = 0\nduration = 0.5", "0.4"));
    const auto is_full = [](const std::string& frame) { return level(frame, 1) == 255; };
    EXPECT_TRUE(eventually(is_full));
    obs_sceneitem_set_visible(once, false);
    EXPECT_TRUE(goes_blank());
    settled([](const auto&) { return threads_named("starwheel").cpu_s; });
    obs_sceneitem_set_visible(once, true);
    EXPECT_EQ(level(first_picture(), 1), 0);
    EXPECT_TRUE(eventually(is_full));

    // Studio mode: it has played in the preview, and then goes live.
    obs_source_inc_showing(obs_sceneitem_get_source(once));
    obs_sceneitem_set_visible(once, false);
    EXPECT_TRUE(goes_blank());
    obs_sceneitem_set_visible(once, true);
    EXPECT_TRUE(
        eventually([&](const auto& frame) { return level(frame, 3) > 0 && !is_full(frame); }));
    obs_source_dec_showing(obs_sceneitem_get_source(once));
    obs_sceneitem_set_visible(once, false);
    EXPECT_TRUE(goes_blank());

    const auto endless = add_file("endless.toml", fade_in("loop = 0", "0.4"));
    EXPECT_TRUE(eventually(is_full));
    obs_sceneitem_set_visible(endless, false);
    EXPECT_TRUE(goes_blank());
    obs_sceneitem_set_visible(endless, true);
    first_picture();
    for (int i = 0; i < 4; ++i) EXPECT_TRUE(is_full(host->next_frame()));
}

TEST_F(Obs, ACountdownCountsRealSecondsFromEachShowing) {
    const auto item = add_file("count.toml",
                               "loop = 0\n[[layer]]\neffect = 'text'\ntext = '{time}'\n"
                               "countdown = 600\nfont_size = 400",
                               R"(, "speed": 0)");
    const std::string start = rendered("count.toml --time 0");
    const auto shows_a_later_second = [&](const std::string& flags) {
        const std::string seconds = rendered("count.toml --frames 30:800 --step 20 " + flags);
        return eventually([&](const auto& frame) { return seconds.find(frame) != seconds.npos; });
    };
    EXPECT_TRUE(shows_a_later_second(""));
    obs_sceneitem_set_visible(item, false);
    EXPECT_TRUE(goes_blank());
    settled([](const auto&) { return threads_named("starwheel").cpu_s; });
    obs_sceneitem_set_visible(item, true);
    EXPECT_TRUE(first_picture() == start);
    change(item, R"({"text": "Soon"})");
    EXPECT_TRUE(shows_a_later_second(R"(--set 'text=Soon\n{time}')"));
}

TEST_F(Obs, ItFollowsAnAudioSourceThatIsMadeLaterMutedAndRenamed) {
    const auto item = add_file("level.toml",
                               "[[layer]]\neffect = 'gradient'\ncolors = ['#00ff00', '#00ff00']\n"
                               "opacity = {audio = 'level', from = 0, to = 1}",
                               R"(, "audio_source": "Music")");
    EXPECT_EQ(level(first_picture(), 1), 0) << problem_of(item);
    obs_source_info info{};
    info.id = "tone";
    info.output_flags = OBS_SOURCE_AUDIO;
    info.get_name = [](void*) { return "Tone"; };
    info.create = [](obs_data_t*, obs_source_t* source) -> void* { return source; };
    info.destroy = [](void*) {};
    obs_register_source(&info);
    const OBSSourceAutoRelease music = obs_source_create("tone", "Music", nullptr, nullptr);
    std::vector<float> tone(ObsHost::sample_rate / ObsHost::fps);
    for (size_t i = 0; i < tone.size(); ++i)
        tone[i] = 0.5F * std::sin(static_cast<float>(i % 120) * 6.2831853F / 120);
    const auto with_music = [&](int least, int most) {
        return eventually([&](const std::string& frame) {
            const obs_source_audio audio{{reinterpret_cast<const uint8_t*>(tone.data())},
                                         static_cast<uint32_t>(tone.size()),
                                         SPEAKERS_MONO,
                                         AUDIO_FORMAT_FLOAT,
                                         ObsHost::sample_rate,
                                         os_gettime_ns()};
            obs_source_output_audio(music, &audio);
            return level(frame, 1) >= least && level(frame, 1) <= most;
        });
    };
    EXPECT_TRUE(with_music(160, 255));
    // It goes on listening after a change.
    change(item, R"({"colors": 1, "color1": 4278255360})");
    obs_source_set_name(music, "Playlist");
    obs_source_set_muted(music, true);
    EXPECT_TRUE(with_music(0, 60));
    const OBSDataAutoRelease saved = obs_save_source(obs_sceneitem_get_source(item));
    EXPECT_THAT(obs_data_get_json(saved), HasSubstr("Playlist"));
    obs_source_set_muted(music, false);
    EXPECT_TRUE(with_music(160, 255));
}

TEST_F(Obs, ASavedFileIsReloadedAndABadOneLeavesThePicture) {
    const auto save_picture = [&](const std::string& preset) {
        output_of("starwheel render --size 64x36 -q -o new.png " + preset + "; mv new.png a.png");
    };
    save_picture("rings");
    const std::string toml = "[[layer]]\neffect = 'image'\nfile = 'a.png'\n";
    const auto item = add_file("mine.toml", toml);
    EXPECT_TRUE(shows(rendered("mine.toml --time 0")));
    save_picture("rays");
    const std::string good = rendered("mine.toml --time 0");
    EXPECT_TRUE(shows(good));

    std::atomic<int> refreshes = 0;
    const OBSSignal signal(
        obs_source_get_signal_handler(obs_sceneitem_get_source(item)), "update_properties",
        [](void* count, calldata_t*) { ++*static_cast<std::atomic<int>*>(count); }, &refreshes);
    write("mine.toml", toml + "'<b>' = 1");
    EXPECT_TRUE(reports(item, "mine.toml:4:1"));
    EXPECT_THAT(problem_of(item), testing::AllOf(HasSubstr("&lt;b>"), Not(HasSubstr("<b>"))));
    EXPECT_TRUE(settled(std::identity()) == good);
    EXPECT_GT(refreshes, 0);
    change(item, R"({"logo": "/no/logo.png"})");
    write("mine.toml", toml + "scale = 0.5");
    EXPECT_TRUE(reports(item, "/no/logo.png"));
    EXPECT_TRUE(host->next_frame() == good);
    change(item, R"({"logo": ""})");
    EXPECT_TRUE(shows(rendered("mine.toml --time 0")));
    EXPECT_EQ(problem_of(item), "");
}

TEST_F(Obs, ASceneTooHeavyForTheSourcesSizeLeavesTheLastOnePlaying) {
    const auto item = add_file("mine.toml", fade_in("loop = 0", "60"));
    first_picture();
    write("heavy.toml",
          "size = '16x16'\nallow_flashing = true\n[[layer]]\ncount = 10000000\nstar_size = 200");
    change(item,
           fmt::format(R"({{"file": "{}", "canvas_size": false}})", path("heavy.toml").string()));
    ASSERT_TRUE(reports(item, "at 1920x1080"));
    const std::string then = host->next_frame();
    EXPECT_TRUE(
        eventually([&](const auto& frame) { return level(frame, 1) > level(then, 1) + 2; }));
}

TEST_F(Obs, AnErrorFromTheStartPutsNothingOnTheStream) {
    const auto item = host->add(R"({"scene": "file", "file": "/no/scene.toml"})");
    EXPECT_TRUE(reports(item, "/no/scene.toml"));
    EXPECT_TRUE(settled(std::identity()) == std::string(frame_bytes, '\0'));
}

TEST_F(Obs, AStrobeIsStoppedUntilItIsSlowedDown) {
    const std::string toml =
        "[[layer]]\neffect = 'spiral'\narms = 0\ntwist = 0\nbanded = true\n"
        "colors = ['black', 'white']\nspeed = ";
    const auto item = add_file("blink.toml", toml + "1.25");
    first_picture();
    change(item, R"({"speed": 4})");
    EXPECT_TRUE(reports(item, "seizures"));
    const std::string held = settled(std::identity());
    for (int i = 0; i < ObsHost::fps; ++i) EXPECT_TRUE(host->next_frame() == held);
    change(item, R"({"speed": 1})");
    EXPECT_TRUE(eventually([&](const auto& frame) { return frame != held; }));
    EXPECT_EQ(problem_of(item), "");
    EXPECT_TRUE(reports(add_file("strobe.toml", toml + "5"), "seizures"));
}

TEST_F(Obs, ASlowSceneDoesNotHoldUpTheCanvas) {
    add_file("clock.toml", fade_in("loop = 0", "12"));
    first_picture();
    add_file("slow.toml", "background = 'red'\n[[layer]]\ncount = 3000000", R"(, "threads": 1)");
    std::set<int> greens;
    EXPECT_TRUE(eventually([&](const std::string& frame) {
        greens.insert(level(frame, 1));
        return level(frame, 0) > 0;
    }));
    EXPECT_GT(greens.size(), 4U) << "the source under it went on while it loaded";
}

TEST_F(Obs, ItsThreadsSleepWhileItIsHidden) {
    const auto item = host->add(R"({"scene": "warp"})");
    first_picture();
    obs_sceneitem_set_visible(item, false);
    const double cpu_s = settled([](const auto&) { return threads_named("starwheel").cpu_s; });
    obs_sceneitem_set_visible(item, true);
    EXPECT_TRUE(eventually([&](const auto&) { return threads_named("starwheel").cpu_s > cpu_s; }));
}

TEST_F(Obs, AThousandSourcesLeaveNothingBehind) {
    const auto cycle = [&](int count) {
        for (int i = 1; i <= count; ++i) {
            host->add(R"({"scene": "outlaw", "audio_source": "Nobody"})");
            // Some are destroyed as they load, and some once they have been drawn.
            if (i % 100 == 0) first_picture();
            if (i % 50 == 0) host->clear();
        }
        EXPECT_TRUE(goes_blank());
        host->clear();
    };
    const auto heap_bytes = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    cycle(100);
    const size_t bytes = heap_bytes();
    const long obs_blocks = bnum_allocs();
    const int threads = threads_named("").count;
    cycle(1000);
    EXPECT_LT(heap_bytes(), bytes + 200'000);
    EXPECT_LT(bnum_allocs(), obs_blocks + 100);
    // oneTBB starts up to a thread for each processor, as it needs them.
    EXPECT_LT(threads_named("").count, threads + os_get_logical_cores());
}

}  // namespace
}  // namespace starwheel::test
