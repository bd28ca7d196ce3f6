// The plugins in melt and ffmpeg, and under a host of our own for what those cannot be made to do.
#include <dlfcn.h>
#include <frei0r.h>
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "frei0r/composite.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

const std::string plugin_folder = BUILD_FOLDER "/lib/frei0r-1";

class Hosted {
public:
    enum Index { scene, text, seed, speed, phase, time_unit, palette };

    explicit Hosted(const std::string& name, Size size = {160, 90})
        : library_(dlopen((plugin_folder + "/" + name + ".so").c_str(), RTLD_NOW)), size_(size) {
        if (library_ == nullptr) throw std::runtime_error(dlerror());
        instance_ = find<decltype(f0r_construct)>("f0r_construct")(unsigned(size.width),
                                                                   unsigned(size.height));
    }
    Hosted(const Hosted&) = delete;
    ~Hosted() {
        // In MLT's order.
        find<decltype(f0r_deinit)>("f0r_deinit")();
        find<decltype(f0r_destruct)>("f0r_destruct")(instance_);
        dlclose(library_);
    }

    template <class Function>
    Function* find(const char* name) const {
        return reinterpret_cast<Function*>(dlsym(library_, name));
    }

    Hosted& set(Index index, const std::string& words) { return pass(index, words.c_str()); }
    Hosted& set(Index index, double number) { return pass(index, number); }
    template <class T>
    [[nodiscard]] T get(Index index) const {
        T value{};
        find<decltype(f0r_get_param_value)>("f0r_get_param_value")(instance_, &value, index);
        return value;
    }

    // Draws in place, over bytes that are not aligned.
    std::string frame(double time, char fill = 'x') {
        std::string bytes(4 * size_.area() + 2, fill);
        auto* const pixels = reinterpret_cast<uint32_t*>(bytes.data() + 1);
        find<decltype(f0r_update)>("f0r_update")(instance_, time, pixels, pixels);
        EXPECT_TRUE(bytes.front() == fill && bytes.back() == fill);
        return bytes.substr(1, bytes.size() - 2);
    }

private:
    template <class T>
    Hosted& pass(Index index, T value) {
        find<decltype(f0r_set_param_value)>("f0r_set_param_value")(instance_, &value, index);
        return *this;
    }

    void* library_;
    Size size_;
    f0r_instance_t instance_ = nullptr;
};

class Frei0r : public Export {
protected:
    Frei0r() {
        write("profile",
              "description=test\nwidth=160\nheight=90\nframe_rate_num=30\nframe_rate_den=1\n"
              "progressive=1\nsample_aspect_num=1\nsample_aspect_den=1\ndisplay_aspect_num=16\n"
              "display_aspect_den=9\ncolorspace=709\n");
    }

    static std::string with_hosts(const std::string& script) {
        return fmt::format(R"(export FREI0R_PATH={0} QT_QPA_PLATFORM=offscreen
            melt() {{
                # On a busy machine, melt now and then hangs, with no plugin loaded too.
                timeout -s KILL 40 {1} melt "$@" || {{ [ $? = 137 ] && timeout -s KILL 200 {1} melt "$@"; }}
            }}
            ffmpeg() {{ {1} ffmpeg -v error "$@"; }}
            {2})",
                           plugin_folder, AS_HOST, script);
    }
    // Six frames at 30 a second, from each of these three.
    // On a busy machine, melt now and then ends before its first frame, and reports success.
    [[nodiscard]] std::string melt(const std::string& arguments, int workers = 1) const {
        return output_of(with_hosts(fmt::format(
            "for try in 1 2 3; do rm -f out; "
            "melt -silent -profile ./profile {} -consumer avformat:out f=rawvideo vcodec=rawvideo "
            "pix_fmt=rgba mlt_image_format=rgba an=1 real_time=-{} >&2; "
            "if [[ -s out ]]; then break; fi; done; cat out",
            arguments, workers)));
    }
    [[nodiscard]] std::string ffmpeg(const std::string& graph) const {
        return output_of(with_hosts(
            fmt::format("ffmpeg -f lavfi -i '{}' -frames:v 6 -f rawvideo -pix_fmt rgba -", graph)));
    }
    [[nodiscard]] std::string clip(const std::string& arguments) const {
        return raw("--size 160x90 --fps 30 --frames 0:6 " + arguments);
    }

    // Premultiplied frames on opaque video of that grey.
    static std::string laid_on(int grey, std::string rgba) {
        for (size_t i = 0; i < rgba.size(); ++i) {
            const int below = i % 4 == 3 ? 255 : grey;
            rgba[i] = char(uint8_t(rgba[i]) + (below * (255 - uint8_t(rgba[i | 3])) + 127) / 255);
        }
        return rgba;
    }

    [[nodiscard]] std::string still(const std::string& arguments) const {
        return raw("--size 160x90 " + arguments);
    }
    // Opaque and dark red, with white letters.
    static bool is_error_frame(const std::string& frame) {
        return frame.starts_with("\x48\x10\x1c\xff") &&
               frame.find("\xff\xff\xff\xff\xff\xff\xff") != std::string::npos;
    }
    static std::string message_of(Hosted& plugin, double time = 0) {
        testing::internal::CaptureStderr();
        EXPECT_TRUE(is_error_frame(plugin.frame(time)));
        EXPECT_TRUE(is_error_frame(plugin.frame(time + 1)));
        return testing::internal::GetCapturedStderr();
    }
};

const std::string ffmpeg_source = "frei0r_src=size=160x90:framerate=30:filter_name=starwheel";

TEST_F(Frei0r, MeltShowsWhatRenderWrites) {
    EXPECT_EQ(worst_difference(melt("frei0r.starwheel out=5"), clip("cruise")), 0);
    EXPECT_EQ(worst_difference(
                  melt("frei0r.starwheel scene=starting-soon text='Back in 5' seed=9 out=5", 3),
                  clip("starting-soon --set text='Back in 5' --seed 9")),
              0);
}

TEST_F(Frei0r, FfmpegShowsWhatRenderWrites) {
    EXPECT_EQ(worst_difference(ffmpeg(ffmpeg_source + ":filter_params=warp"), clip("warp")), 0);
    EXPECT_EQ(worst_difference(ffmpeg(ffmpeg_source + ":filter_params=starting-soon|Hello|9"),
                               clip("starting-soon --set text=Hello --seed 9")),
              0);
}

TEST_F(Frei0r, TheOverlayLaysTheTransparentSceneOnTheVideoInBothHosts) {
    const std::string wanted = laid_on(0x60, clip("warp --premultiplied"));
    // A file with straight alpha has been rounded once more.
    EXPECT_LE(worst_difference(wanted, over(0x60, clip("warp --alpha"))), 1);
    EXPECT_TRUE(Hosted("starwheel_overlay").set(Hosted::scene, "warp").frame(0, '\xff') ==
                laid_on(255, still("warp --premultiplied --time 0")));
    EXPECT_EQ(worst_difference(
                  melt("color:#606060 out=5 -attach frei0r.starwheel_overlay scene=warp"), wanted),
              0);
    EXPECT_EQ(
        worst_difference(
            ffmpeg("color=0x606060:160x90:30,format=rgba,frei0r=starwheel_overlay:warp"), wanted),
        0);
}

TEST_F(Frei0r, TheOverlayKeepsTimeInFfmpegWithTimestampsAndWithout) {
    // Version 5.1 passes them on at this width, and loses them at 160.
    EXPECT_EQ(
        worst_difference(
            ffmpeg(
                "color=0x606060:320x90:30,format=rgba,settb=1/15360,frei0r=starwheel_overlay:warp"),
            laid_on(0x60, raw("warp --premultiplied --size 320x90 --fps 30 --frames 0:6"))),
        0);
    Hosted plugin("starwheel");
    plugin.set(Hosted::time_unit, "ms");
    const double lost = 1000.0 * static_cast<double>(INT64_MIN);
    plugin.frame(lost / 25);
    EXPECT_TRUE(plugin.frame(lost / 25) == still("cruise --time 0.04"));
    EXPECT_THAT(message_of(plugin, lost / 15360), HasSubstr("fps="));
}

TEST_F(Frei0r, KeyframesOnPhaseMoveAStoppedScene) {
    // 0.0625 of 8 s in five frames is three times the pace.
    EXPECT_EQ(
        worst_difference(melt("frei0r.starwheel scene=warp speed=0 phase='0=0;5=0.0625' out=5"),
                         raw("warp --size 160x90 --fps 10 --frames 0:6")),
        0);
}

TEST_F(Frei0r, AClipKeepsItsOwnTimeAnywhereInAPlaylist) {
    const std::string ramp = raw("warp --size 160x90 --fps 10 --frames 0:6");
    const std::string settings = "scene=warp speed=0 phase='0=0;5=0.0625'";
    output_of(with_hosts("melt -silent -profile ./profile frei0r.starwheel " + settings +
                         " out=5 -consumer xml:ramp.mlt"));
    const std::string wrapped = "consumer:frei0r.starwheel producer.scene=warp out=5";
    for (const auto& [arguments, wanted] :
         {std::pair{wrapped, clip("warp")},
          {wrapped + " producer.speed=0 producer.phase='0=0;5=0.0625'", ramp},
          {"ramp.mlt", ramp},
          {"color:#606060 in=20 out=25 -attach frei0r.starwheel_overlay scene=warp speed=0 "
           "phase='0=0;240=1'",
           laid_on(0x60, clip("warp --premultiplied"))}}) {
        const std::string frames = melt("color:black out=6 " + arguments);
        ASSERT_EQ(frames.size(), wanted.size() / 6 * 13) << arguments;
        EXPECT_EQ(worst_difference(frames.substr(frames.size() - wanted.size()), wanted), 0)
            << arguments;
    }
}

TEST_F(Frei0r, ABadSceneGivesAnErrorFrameInBothHosts) {
    write("bad.toml", "[[layer]]\neffect = 'starfield'\nsped = 2\n");
    const std::string frames = melt("frei0r.starwheel scene=bad.toml out=5");
    EXPECT_TRUE(is_error_frame(frames));
    EXPECT_EQ(worst_difference(frames, ffmpeg(ffmpeg_source + ":filter_params=bad.toml")), 0);
    EXPECT_EQ(worst_difference(frames, ffmpeg("color=s=160x90,frei0r=starwheel_overlay:bad.toml")),
              0);
}

TEST_F(Frei0r, TheManualsCommandsWriteMovingPictures) {
    output_of(with_hosts(R"(ffmpeg -f lavfi -i color=s=320x180:d=0.2 talk.mp4
        sed -n '/^### melt/,$p' )" SOURCE_FOLDER
                         R"(/docs/editors.md | sed -n '/^```sh/,/^```$/{/```/!p}' |
            sed 's/1920x1080/320x180/; s|atsc_1080p_25|./profile|; s/out=199/out=5/; s/-t 8/-t 0.2/' > commands
        source commands >&2)"));
    for (const char* file : {"warp.mp4", "ramp.mp4", "fizzy.mp4", "break.mp4", "starry.mp4"}) {
        const std::string frames = decode(file, "gray");
        const size_t part = 160 * size_t{90};
        ASSERT_GT(frames.size(), 4 * part) << file;
        EXPECT_GT(worst_difference(frames, std::string(frames.size(), 0)), 100) << file;
        const size_t area =
            std::string_view(file) == "warp.mp4" || std::string_view(file) == "ramp.mp4" ? part
                                                                                         : 4 * part;
        EXPECT_NE(frames.substr(frames.size() - 2 * area, area),
                  frames.substr(frames.size() - area))
            << file;
        EXPECT_FALSE(std::abs(uint8_t(decode(file, "rgba")[0]) - 0x48) < 8) << file;
    }
}

TEST_F(Frei0r, DescribesItselfAndExportsNothingElse) {
    for (const auto& [name, type] : {std::pair{"starwheel", F0R_PLUGIN_TYPE_SOURCE},
                                     {"starwheel_overlay", F0R_PLUGIN_TYPE_FILTER}}) {
        const Hosted plugin(name);
        f0r_plugin_info_t info{};
        plugin.find<decltype(f0r_get_plugin_info)>("f0r_get_plugin_info")(&info);
        EXPECT_EQ(info.plugin_type, type);
        std::string order;
        for (int i = 0; i < info.num_params; ++i) {
            f0r_param_info_t parameter{};
            plugin.find<decltype(f0r_get_param_info)>("f0r_get_param_info")(&parameter, i);
            order +=
                fmt::format("{}{} ", parameter.name, parameter.type == F0R_PARAM_STRING ? "$" : "");
        }
        EXPECT_EQ(order, "scene$ text$ seed speed phase time_unit$ palette$ ");
        EXPECT_EQ(output_of(fmt::format("nm -D --defined-only -j {}/{}.so | cut -c 1-4 | uniq",
                                        plugin_folder, name)),
                  "f0r_\n");
    }
}

TEST_F(Frei0r, EveryPresetMatchesRenderAtAnOddSize) {
    Hosted plugin("starwheel", {163, 91});
    for (const Preset& preset : presets()) {
        plugin.set(Hosted::scene, std::string(preset.name)).frame(7);
        EXPECT_EQ(worst_difference(plugin.frame(1.5),
                                   raw(fmt::format("{} --size 163x91 --time 1.5", preset.name))),
                  0)
            << preset.name;
    }
}

TEST_F(Frei0r, SpeedPhaseAndUnitMakeTheTime) {
    Hosted plugin("starwheel");
    plugin.set(Hosted::scene, "warp");
    const std::string wanted = still("warp --time 3");
    EXPECT_TRUE(plugin.set(Hosted::speed, 0.5).frame(6) == wanted);
    EXPECT_TRUE(plugin.set(Hosted::speed, -1).frame(5) == wanted);
    EXPECT_TRUE(plugin.set(Hosted::speed, 1).set(Hosted::phase, 0.25).frame(1) == wanted);
    EXPECT_TRUE(plugin.set(Hosted::time_unit, "ms").frame(1000) == wanted);
    EXPECT_THAT(message_of(plugin.set(Hosted::time_unit, "hours")), HasSubstr("auto, s or ms"));

    plugin.set(Hosted::time_unit, "s").set(Hosted::scene, "k29").set(Hosted::phase, 0.0);
    const std::string backward = plugin.set(Hosted::speed, -1).frame(0.5);
    EXPECT_FALSE(backward == plugin.frame(0));
    EXPECT_TRUE(backward == plugin.set(Hosted::speed, 0.5).set(Hosted::phase, 1).frame(-1));
}

TEST_F(Frei0r, APaletteRecoloursTheScene) {
    Hosted plugin("starwheel");
    const std::string own = plugin.set(Hosted::scene, "warp").frame(1);
    EXPECT_TRUE(plugin.set(Hosted::palette, "teal, gold").frame(1) ==
                still("warp --palette teal,gold --time 1"));
    EXPECT_FALSE(plugin.frame(1) == own);
    EXPECT_THAT(message_of(plugin.set(Hosted::palette, "tael")), HasSubstr("tael"));
    EXPECT_TRUE(plugin.set(Hosted::palette, "").frame(1) == own);
}

TEST_F(Frei0r, WildValuesAreClamped) {
    Hosted plugin("starwheel");
    EXPECT_EQ(plugin.set(Hosted::speed, -1e99).get<double>(Hosted::speed), -8);
    EXPECT_EQ(plugin.set(Hosted::speed, NAN).get<double>(Hosted::speed), 1);
    plugin.set(Hosted::seed, INFINITY).set(Hosted::scene, "warp");
    EXPECT_STREQ(plugin.get<char*>(Hosted::scene), "warp");
    EXPECT_TRUE(plugin.frame(NAN) == still("warp --seed 4294967295 --time 0"));
    EXPECT_EQ(Hosted("starwheel", {0, 0}).frame(0), "");
    EXPECT_THAT(Hosted("starwheel", {100000, 1}).frame(0), testing::EndsWith("\x48\x10\x1c\xff"));
}

TEST_F(Frei0r, TextIsATitleWhereTheSceneHasNone) {
    output_of(R"(starwheel show warp > titled.toml
        printf '[[layer]]\neffect = "text"\ntext = """a "b" = [c]"""' >> titled.toml)");
    Hosted plugin("starwheel");
    plugin.set(Hosted::scene, "warp").set(Hosted::text, R"(a "b" = [c])");
    EXPECT_TRUE(plugin.frame(1) == still("titled.toml --time 1"));
    EXPECT_THAT(message_of(plugin.set(Hosted::scene, "mac")), HasSubstr("leave the text empty"));
}

TEST_F(Frei0r, SpeedCannotMakeASafeSceneStrobe) {
    const std::string scene =
        "[[layer]]\neffect = 'spiral'\ncolors = ['black', 'white']\nspeed = 1\n";
    write("safe.toml", scene);
    Hosted plugin("starwheel");
    plugin.set(Hosted::scene, path("safe.toml"));
    EXPECT_TRUE(plugin.set(Hosted::speed, 2).frame(0.6) == still("safe.toml --time 1.2"));
    for (const double speed : {5, -5})
        EXPECT_THAT(message_of(plugin.set(Hosted::speed, speed)), HasSubstr("seizures"));
    write("safe.toml", "allow_flashing = true\n" + scene);
    EXPECT_TRUE(plugin.set(Hosted::speed, 5).frame(0.25) == still("safe.toml --time 1.25"));
}

TEST_F(Frei0r, ASceneThatRenderRefusesForItsPixelsIsRefused) {
    write("bars.toml",
          "[[layer]]\neffect = 'text'\nfont = 'pixel'\ntext = 'IIIIIIIIIIIIIIIIIIII'\n"
          "font_size = 900\nscroll = 4000\n");
    const Outcome check = run("starwheel check bars.toml --size 320x180");
    ASSERT_EQ(check.status, 3) << check.err;
    Hosted plugin("starwheel");
    EXPECT_THAT(message_of(plugin.set(Hosted::scene, path("bars.toml"))), HasSubstr("seizures"));
}

TEST_F(Frei0r, ADarkOverlayThatWouldStrobeOverLightVideoIsRefused) {
    write("bars.toml",
          "[[layer]]\neffect = 'text'\nfont = 'pixel'\ntext = 'IIIIIIIIIIIIIIIIIIII'\n"
          "colors = ['black']\nfont_size = 900\nscroll = 4000\n");
    Hosted source("starwheel");
    EXPECT_FALSE(is_error_frame(source.set(Hosted::scene, path("bars.toml")).frame(1)));
    Hosted overlay("starwheel_overlay");
    EXPECT_THAT(message_of(overlay.set(Hosted::scene, path("bars.toml"))), HasSubstr("seizures"));
}

TEST_F(Frei0r, KeyframesOnPhaseCannotMakeItStrobeButMayCut) {
    write("safe.toml",
          "loop = 1\n[[layer]]\neffect = 'spiral'\ncolors = ['black', 'white']\nspeed = 1\n");
    // A letter for each frame: x if it was refused.
    const auto play = [&](int frames, double (*phase_at)(double)) {
        Hosted plugin("starwheel");
        plugin.set(Hosted::scene, path("safe.toml")).set(Hosted::speed, 0.0);
        std::string shown;
        for (int i = 0; i < frames; ++i)
            shown += is_error_frame(plugin.set(Hosted::phase, phase_at(i / 30.0)).frame(i / 30.0))
                         ? 'x'
                         : '.';
        return shown;
    };
    using testing::MatchesRegex;
    EXPECT_THAT(play(60, [](double s) { return 2.5 * s + (s > 1 ? 0.4 : 0); }),
                MatchesRegex(R"(\.+)"));
    EXPECT_THAT(play(30, [](double s) { return -5 * s; }), MatchesRegex(R"(\.{3}x+)"));
    EXPECT_THAT(play(30, [](double s) { return std::fmod(s, 0.2) < 0.09 ? 0 : 0.5; }),
                MatchesRegex(R"(\.{3,15}x+)"));
    EXPECT_THAT(play(120, [](double s) { return 8 * std::clamp(s, 1.0, 2.0); }),
                MatchesRegex(R"(\.{30,40}x{30,70}\.+)"));

    // Its threads reorder the frames, and each may show only its first three.
    const std::string frames =
        melt("frei0r.starwheel scene=safe.toml speed=0 phase='0=0;89=15' out=89", 3);
    const size_t length = frames.size() / 90;
    int shown = 0;
    for (size_t i = 0; i < 90; ++i)
        shown += is_error_frame(frames.substr(i * length, length)) ? 0 : 1;
    EXPECT_LE(shown, 3 * 3);
}

TEST_F(Frei0r, ALongSceneIsCheckedWhereverItIsPlayed) {
    for (const char* loop : {"loop = 0", "loop = 600"}) {
        write("late.toml", std::string(loop) + R"(
            fps = 25
            [[layer]]
            count = 120
            speed = 6
            star_size = 60
            shape = "disc"
            opacity = [{at = 0, value = 0, ease = "hold"}, {at = 510, value = 1, ease = "hold"}])");
        Hosted plugin("starwheel");
        EXPECT_FALSE(is_error_frame(plugin.set(Hosted::scene, path("late.toml")).frame(40)));
        EXPECT_THAT(message_of(plugin, 512), HasSubstr("near 511.")) << loop;
    }
}

TEST_F(Frei0r, FollowsItsFilesFromErrorToEdit) {
    Hosted plugin("starwheel");
    plugin.set(Hosted::scene, path("mine.toml"));
    EXPECT_THAT(message_of(plugin), HasSubstr("cannot read the scene"));

    write("mine.toml", "[[layer]]\neffect = 'starfield'\nsped = \"\"\"'''\xc3\xa9\"\"\"\n");
    const std::string message = message_of(plugin);
    EXPECT_THAT(message, HasSubstr("mine.toml:3:1"));
    EXPECT_EQ(message.find("starwheel: "), message.rfind("starwheel: ")) << "told once";

    write("mine.toml", "[[layer]]\neffect = 'starfield'\nshape = 'sprite'\nsprite = 'star.png'\n");
    EXPECT_THAT(message_of(plugin), HasSubstr("star.png"));
    for (const char* sprite : {"rings", "spiral"}) {
        render(fmt::format("{} --size 16x16 -o star.png", sprite));
        EXPECT_TRUE(plugin.frame(1) == still("mine.toml --time 1")) << sprite;
    }
    write("mine.toml", "[[layer]]\neffect = 'starfield'\n");
    EXPECT_TRUE(plugin.frame(1) == still("mine.toml --time 1"));
}

TEST_F(Frei0r, KdenlivesFilesOfferEveryPresetByThePluginsOwnNames) {
    EXPECT_EQ(output_of(R"(python3 - <<'END'
import glob, xml.etree.ElementTree as tree
for path in sorted(glob.glob(")" BUILD_FOLDER R"(/share/kdenlive/*/*.xml")):
    root = tree.parse(path).getroot()
    print(root.tag, root.get("tag"), *(p.get("name") + ":" + p.get("type") for p in root.iter("parameter")))
END)"),
              "effect frei0r.starwheel_overlay scene:list text:keywords seed:constant "
              "speed:constant phase:animated palette:keywords\n"
              "effect frei0r.starwheel_overlay scene:url text:keywords seed:constant "
              "speed:constant phase:animated palette:keywords\n"
              "generator frei0r.starwheel scene:list text:keywords seed:constant speed:constant "
              "phase:constant palette:keywords\n"
              "generator frei0r.starwheel scene:url text:keywords seed:constant speed:constant "
              "phase:constant palette:keywords\n");
    const std::string names =
        output_of(R"(starwheel list --json | jq -j 'map(.name) | join(";")')");
    EXPECT_THAT(read_file(BUILD_FOLDER "/share/kdenlive/generators/frei0r_starwheel.xml"),
                HasSubstr("paramlist=\"" + names + '"'));
}

TEST(Composite, IsSourceOverForEveryPairOfAlphas) {
    constexpr size_t half = size_t{256} * 256;
    constexpr size_t pixels = 2 * half + 3;
    std::mt19937 random(1);
    std::vector<uint8_t> above(4 * pixels);
    std::vector<uint8_t> below(4 * pixels);
    for (size_t i = above.size(); i-- > 0;) {
        // The second half of the video is opaque.
        above[i] = uint8_t(i % 4 == 3 ? 255 - i / 1024 : random() % (above[i | 3] + 1U));
        below[i] = uint8_t(i % 4 != 3 ? random() : i / 4 < half ? i / 4 : 255);
    }
    for_each_target([&] {
        std::vector<uint8_t> out(4 * pixels);
        frei0r::composite(above.data(), below.data(), out.data(), pixels);
        for (size_t i = 0; i < out.size(); ++i) {
            const double cover = above[i | 3] / 255.0;
            const double through = below[i | 3] / 255.0 * (1 - cover);
            const double wanted = i % 4 == 3 ? 255 * (cover + through)
                                  : cover == 0
                                      ? below[i]
                                      : (above[i] + below[i] * through) / (cover + through);
            ASSERT_NEAR(out[i], wanted, 0.501) << i;
        }
        std::vector<uint8_t> in_place = above;
        frei0r::composite(in_place.data(), below.data(), in_place.data(), pixels);
        EXPECT_TRUE(in_place == out);
    });
}

}  // namespace
}  // namespace starwheel::test
