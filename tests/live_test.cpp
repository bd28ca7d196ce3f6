#include <gmock/gmock.h>

#include "base/text.h"
#include "live/document_file.h"
#include "live/player_session.h"
#include "scene/edit.h"
#include "scene/layer_edit.h"
#include "support/pictures.h"
#include "support/shell.h"
#include "terminal/tty.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

// A show on a clock of the test's own.
struct Watching {
    explicit Watching(const std::string& scene, Size size = {160, 90})
        : session(std::move(*PlayerSession::open({{scene}, 0, false, 1}, in_player))) {
        playback().resize(size);
        session->update(now_s);
    }

    [[nodiscard]] Playback& playback() const { return session->playback(); }
    void press(int key, bool held = false) const { session->press(key, held, now_s); }
    const Image& wait(double seconds, int frames = 1) {
        for (int i = 0; i < frames; ++i) {
            session->update(now_s += seconds / frames);
            playback().draw();
        }
        return playback().image();
    }

    std::unique_ptr<PlayerSession> session;
    double now_s = 100;
};

TEST(Live, MotionFollowsTheClockAtAnyRefreshRate) {
    Watching slow("vortex");
    Watching fast("vortex");
    EXPECT_TRUE(
        same_pixels(slow.wait(1.5, 3), picture(preset_scene("vortex", "size=160x90"), 1.5)));
    fast.wait(1.5, 216);
    for (const int key : {int{'+'}, int{'d'}, int{key::left}}) {
        slow.press(key);
        fast.press(key);
    }
    EXPECT_TRUE(same_pixels(slow.wait(1, 7), fast.wait(1, 144), 1));
}

TEST(Live, ASceneThatPlaysOnceHoldsItsEndUntilItIsPlayedAgain) {
    Watching watching("stinger");
    watching.wait(6, 60);
    EXPECT_EQ(watching.playback().time_s(), 1.5);
    EXPECT_FALSE(watching.playback().draw());
    watching.playback().pause(true);
    watching.playback().pause(false);
    EXPECT_EQ(watching.playback().time_s(), 0);
}

TEST(Live, NoKeyOfMotionMakesThePictureJump) {
    for (const char* name : {"warp", "fizz", "spiral"}) {
        Watching watching(name);
        for (const int key : {int{'+'}, int{'-'}, int{key::right}, int{'a'}, int{' '},
                              int{key::left}, int{'t'}, int{'t'}}) {
            const Image before = watching.wait(0.4, 4);
            watching.press(key);
            EXPECT_TRUE(same_pixels(before, watching.wait(1e-6), 2)) << name << ' ' << key;
        }
    }
}

TEST(Live, SpaceReversesStarsAndStopsASpiral) {
    for (const auto& [name, expected_s] : {std::pair{"warp", -1.0}, {"spiral", 0.0}}) {
        Watching watching(name);
        watching.press(' ');
        watching.wait(4);
        const double before_s = watching.playback().time_s();
        watching.wait(1);
        EXPECT_NEAR(watching.playback().time_s() - before_s, expected_s, 1e-6) << name;
    }
}

TEST(Live, TappingSetsTheTempoAndFindsTheBeat) {
    Watching watching("pulse");
    watching.wait(0.123);
    for (int tap = 0; tap < 6; ++tap) {
        watching.press('t');
        watching.wait(0.6, 6);
    }
    watching.wait(6, 6);
    EXPECT_NEAR(watching.playback().pace(), 100.0 / 128, 1e-6);
    EXPECT_NEAR(std::remainder(watching.playback().time_s(), 60.0 / 128), 0, 1e-3);

    watching.press('n');
    EXPECT_NE(watching.session->name(), "pulse");
    EXPECT_NEAR(watching.playback().beat_s() / watching.playback().pace(), 0.6, 1e-6);
}

TEST(Live, HeldKeysStopAtTheFlashLimitAndTogglesCannotStrobe) {
    for (const char* name : {"spiral", "k29"}) {
        for (const bool toggles : {false, true}) {
            Watching watching(name);
            FlashCheck check({160, 90});
            for (int frame = 0; frame < 300; ++frame) {
                watching.press(toggles ? "grb"[frame % 3] : int{key::right}, !toggles && frame > 0);
                ASSERT_FALSE(check.add(watching.wait(1.0 / 60), frame / 60.0))
                    << name << " at " << frame;
            }
            EXPECT_FALSE(watching.playback().is_paused()) << name;
        }
    }
}

TEST(Live, SpiralKeysChangeTheSpiral) {
    Watching watching("spiral");
    for (const int key :
         {int{'p'}, int{'2'}, int{'r'}, int{key::up}, int{key::up}, int{key::up}, int{key::up}})
        watching.press(key);
    watching.wait(3, 30);
    // Until a seek, its details stay laid out for the first twist.
    watching.playback().seek(0);
    EXPECT_TRUE(same_pixels(
        watching.wait(0.1),
        picture(preset_scene("spiral", "size=160x90 arms=2 channels=gb twist=2.5"), 0), 1));
}

TEST(Live, TheStripedPresetsAreNeverComeUpon) {
    Watching watching("warp", {32, 18});
    std::set<std::string> seen;
    for (size_t i = 0; i < presets().size(); ++i) {
        watching.press('n');
        watching.wait(0.4);
        seen.insert(watching.session->name());
    }
    EXPECT_EQ(seen.size(), presets().size() - 2);
    EXPECT_THAT(seen, testing::Each(testing::Not(HasSubstr("k29"))));
}

using LiveFiles = ShellTest;

TEST_F(LiveFiles, ASceneThatFlashesIsPaused) {
    write("a.toml",
          "[[layer]]\neffect = 'starfield'\nshape = 'disc'\nstar_size = 150\nmax_size = 500\ncount "
          "= 12\nspeed = 5\nbrightness = 4\n"
          "opacity = [{at = 0, value = 0, ease = 'hold'}, {at = 1, value = 1, ease = 'hold'}]");
    Watching watching(path("a.toml"));
    watching.wait(3, 180);
    EXPECT_TRUE(watching.playback().is_paused());
    EXPECT_THAT(watching.session->message(), HasSubstr("seizures"));
}

TEST_F(LiveFiles, ASaveIsPickedUpAndABrokenOneKeepsThePicture) {
    write("a.toml", "background = 'red'\n");
    Watching watching(path("a.toml"), {2, 2});
    output_of("echo \"background = 'blue'\" > new; mv new a.toml");
    EXPECT_EQ(watching.wait(1, 5).pixels[0], (Rgba{0, 0, 255, 255}));
    write("a.toml", "backgrund = 'red'\n");
    EXPECT_EQ(watching.wait(1, 5).pixels[0], (Rgba{0, 0, 255, 255}));
    EXPECT_THAT(watching.session->message(), HasSubstr("a.toml:1:1"));
    write("a.toml", "background = 'white'\n");
    EXPECT_EQ(watching.wait(1, 5).pixels[0].red, 255);
    EXPECT_EQ(watching.session->message(), "");
}

TEST_F(LiveFiles, ADocumentKeepsCommentsAndOrderThroughEveryEdit) {
    const std::string first = "# The sky.\r\n[[layer]]\r\nspeed = 0 # still\r\nname = 'a'\r\n";
    const std::string second = "# The rest.\r\n[[layer]]\r\nname = 'b'\r\n";
    const std::string text = "# Mine.\r\nseed = 3\r\n\r\n" + first + "\r\n" + second;
    write("a.toml", text);
    DocumentFile document = *DocumentFile::open({path("a.toml")});
    for (const double speed : {0.25, 0.5})
        document.change(with_value(document.scene(), 0, "speed", speed));
    document.end_gesture();
    document.change(with_layer_moved(document.scene(), 0, 1));
    document.end_gesture();
    document.change(with_layer_added(document.scene(), "nebula"));
    document.change(without_layer(document.scene(), 2));
    EXPECT_TRUE(document.is_unsaved());
    ASSERT_FALSE(document.save(document.path()));
    EXPECT_EQ(read_file(path("a.toml")),
              "# Mine.\r\nseed = 3\r\n\r\n" + second + "layer_seed = 2\r\n\r\n" +
                  replace_all(first, "= 0", "= 0.5") + "layer_seed = 1\r\n");
    for (int i = 0; i < 3; ++i) document.undo();
    EXPECT_EQ(document.scene().source, text);
    document.redo();
    EXPECT_THAT(document.scene().source, HasSubstr("speed = 0.5 # still"));
}

TEST_F(LiveFiles, LayersInBracesCanBeEditedAndASpriteFollowsTheScene) {
    output_of("mkdir other; starwheel render retro --size 8x8 -o dot.png");
    write("a.toml",
          "layer = [{name = 'a', shape = 'sprite', sprite = 'dot.png'}, {name = 'b'}]\nseed = 2\n");
    DocumentFile document = *DocumentFile::open({path("a.toml")});
    EXPECT_FALSE(document.change(with_layer_moved(document.scene(), 0, 1)));
    ASSERT_FALSE(document.save(path("other/b.toml")));
    EXPECT_EQ(document.scene().layers[0].name, "b");
    output_of("starwheel render other/b.toml --size 8x8 -o b.png");
}

TEST(Terminal, KeysAreToldFromSequences) {
    std::string bytes = "a\x1b[A\x1bOD\x1b[1;5C\x1b[6~ \x1b";
    std::vector<int> keys;
    parse_keys(bytes, false, keys);
    EXPECT_THAT(keys, testing::ElementsAre('a', key::up, key::left, key::page_down, ' '));
    parse_keys(bytes, true, keys);
    EXPECT_EQ(keys.back(), key::escape);
}

}  // namespace
}  // namespace starwheel::test
