#include <map>

#include "base/text.h"
#include "effects/classic/common.h"
#include "support/export_test.h"

namespace starwheel::test {
namespace {

class Dos : public Export {
protected:
    // `overrides` is KEY=VALUE pairs between spaces. Returns the program's size.
    size_t bake(const std::string& preset, const std::string& overrides,
                const std::string& flags = "") {
        scene_ = preset_scene(preset, overrides);
        write("scene.toml", scene_.source);
        output_of("starwheel bake scene.toml -o p.com " + flags);
        return read_file(path("p.com")).size();
    }

    // The program gets the keys `pressed`, and the engine those `heeded`, one after each frame.
    // Returns the microseconds that the program rested.
    int expect_engine_frames(int frames, const std::string& pressed = "",
                             const std::optional<std::string>& heeded = {}) {
        const Outcome ran =
            run(fmt::format("/usr/bin/python3 {}/tests/retro/dos_machine.py p.com {} {}",
                            SOURCE_FOLDER, frames, shell_words(pressed)));
        constexpr size_t frame_bytes = 64000 + 768;
        if (ran.status != 0 || ran.out.size() != frame_bytes * static_cast<size_t>(frames)) {
            ADD_FAILURE() << ran.err;
            return -1;
        }
        const std::vector<KeyPress> script = script_of(heeded.value_or(pressed));
        Renderer renderer(scene_);
        renderer.steer({.script = script});
        Frame picture;
        for (int frame = 0; frame < frames && !HasFailure(); ++frame) {
            renderer.draw(static_cast<double>(frame) / vga_hz, picture);
            const IndexedImage& screen = *renderer.indexed();
            std::string expected(screen.indices.begin(), screen.indices.end());
            for (const Color color : screen.palette) {
                for (const uint8_t level : {color.red, color.green, color.blue})
                    expected += static_cast<char>(level >> 2);
            }
            const auto shown = ran.out.begin() + frame * static_cast<ptrdiff_t>(frame_bytes);
            EXPECT_EQ(
                std::mismatch(expected.begin(), expected.end(), shown).first - expected.begin(),
                frame_bytes)
                << "frame " << frame << " of\n"
                << scene_.source;
        }
        return std::stoi(ran.err);
    }

    void expect_dosbox_to_draw_and_quit(const std::string& judge) {
        output_of(fmt::format(
            "xvfb-run -a -s '-noreset -screen 0 800x600x24' {}/tests/retro/in-dosbox p.com {}",
            SOURCE_FOLDER, judge));
    }

private:
    static std::string shell_words(const std::string& keys) {
        return replace_all(keys, "space", "' '");
    }

    static std::vector<KeyPress> script_of(const std::string& keys) {
        const std::map<std::string_view, int> named = {{"left", key::left},
                                                       {"right", key::right},
                                                       {"up", key::up},
                                                       {"down", key::down},
                                                       {"space", ' '}};
        std::vector<KeyPress> script;
        for (const std::string_view name : split(keys, ' ')) {
            if (!name.empty())
                script.push_back({std::ssize(script), name.size() > 1 ? named.at(name) : name[0]});
        }
        return script;
    }

    Scene scene_;
};

std::string pressed_times(int count, const std::string& key) {
    return fmt::format("{} ", fmt::join(std::vector(static_cast<size_t>(count), key), " "));
}

TEST_F(Dos, TheSpiralFitsAndTurnsAsTheEngineDoes) {
    EXPECT_LE(bake("k29", ""), 256);
    expect_engine_frames(258);
    EXPECT_LE(bake("k29", "", "--no-keys"), 128);
    expect_engine_frames(258, "r 5 up right", "");
}

TEST_F(Dos, TheSpiralTakesTheScenesValues) {
    for (const char* overrides : {"arms=0 scale=1 speed=-10 phase=0 channels=rgb",
                                  "arms=64 scale=65535 speed=250 phase=77 channels=b",
                                  "arms=37 scale=300 speed=100 channels=r allow_flashing=true"}) {
        for (const char* flags : {"", "--no-keys"}) {
            bake("k29", overrides, flags);
            expect_engine_frames(4);
        }
    }
}

TEST_F(Dos, TheSpiralHasAllItsKeys) {
    bake("k29", "speed=0 scale=3");
    expect_engine_frames(44,
                         "right right left left left r b g R x / : space 0 1 2 3 4 5 6 7 8 9 up "
                         "down down down down down up M M K H P g");
    bake("k29", "scale=65534");
    expect_engine_frames(6, "up up down");
}

TEST_F(Dos, TheSpiralsKeysStopShortOfFlashing) {
    const std::string keys = pressed_times(13, "right") + pressed_times(24, "left");
    bake("k29", "speed=0");
    expect_engine_frames(40, keys,
                         pressed_times(10, "right") + "x x x " + pressed_times(20, "left"));
    EXPECT_GE(expect_engine_frames(5, "g up 7"), 1'000'000);

    bake("k29", "speed=0 allow_flashing=true");
    expect_engine_frames(40, keys);
    EXPECT_EQ(expect_engine_frames(5, "g up 7"), 0);
    expect_nothing_lost("starwheel bake k29 --set speed=11 -o p.com", 3, "seizures");
}

TEST_F(Dos, TheStarfieldFitsAndFliesAsTheEngineDoes) {
    EXPECT_LE(bake("outlaw", ""), 256);
    expect_engine_frames(600, "x up");
    for (const char* overrides :
         {"seed=0 count=1", "seed=70000 speed=64 start_depth=1024", "speed=7 start_depth=16",
          "speed=0", "speed=33 count=8000 allow_flashing=true"}) {
        bake("outlaw", overrides);
        expect_engine_frames(40);
    }
}

TEST_F(Dos, WhatAProgramCannotShowIsRefused) {
    write("p.com", "old");
    for (const auto& [arguments, words] : std::initializer_list<std::array<const char*, 2>>{
             {"warp", "only the effects k29 and outlaw"},
             {"k29 --set formula=article", "formula"},
             {"k29 --set opacity=0.5", "opacity"},
             {"k29 --layout st", "no layout"},
             {"outlaw --set count=0", "1 to 8000"},
             {"outlaw --set count=8001", "1 to 8000"},
             {"outlaw --set direction=backward", "forward"},
             {"outlaw --set canvas=320x400", "320x200"},
             {"outlaw --set background=navy", "black"}}) {
        expect_nothing_lost(fmt::format("starwheel bake {} -o p.com", arguments), 2, words);
    }
}

TEST_F(Dos, EachStartsDrawsAndQuitsInDosbox) {
    for (const char* flags : {"", "--no-keys"}) {
        bake("k29", "speed=0", flags);
        render("scene.toml --time 0 -o still.rgba");
        expect_dosbox_to_draw_and_quit("cmp -s still.rgba screen.rgba");
    }
    bake("outlaw", "speed=0 start_depth=100 count=2000");
    render("scene.toml --time 1 -o still.rgba");
    expect_dosbox_to_draw_and_quit("cmp -s still.rgba screen.rgba");
}

}  // namespace
}  // namespace starwheel::test
