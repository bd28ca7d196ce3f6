#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/shell.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Package : public ShellTest {
protected:
    // Installed in one place and then moved, to "moved here".
    void install() const {
        output_of("cmake --install '" PROGRAM_FOLDER "/..' --prefix first; mv first 'moved here'");
    }
    void expect_frames_of_render(const std::string& program, const std::string& names) const {
        output_of(fmt::format(R"({0} {1} >ours
            for name in {1}; do starwheel render $name --size 160x90 --time 1.5 --format rgba -o -; done | cmp - ours)",
                              program, names));
    }
};

TEST_F(Package, AMovedInstallationServesCMakeAndPkgConfig) {
    install();
    output_of("cmake -G Ninja -S '" SOURCE_FOLDER
              "/tests/embedding' -B app -DCMAKE_PREFIX_PATH=\"$PWD/moved here\"; ninja -C app");
    expect_frames_of_render("app/threads", "warp starting-soon starting-soon k29");
    output_of(
        "mv 'moved here' again; export PKG_CONFIG_PATH=$PWD/again/lib/pkgconfig\n"
        "c++ -std=c++11 -fno-exceptions '" SOURCE_FOLDER
        "/tests/embedding/threads.cpp' $(pkg-config --cflags --libs starwheel) -o by-pkg-config\n"
        "echo '#include <starwheel/starwheel.h>' | cc -std=c99 -pedantic-errors -fsyntax-only "
        "$(pkg-config --cflags starwheel) -xc -");
    expect_frames_of_render("LD_LIBRARY_PATH=again/lib ./by-pkg-config", "fizz");
}

TEST_F(Package, TheManualsProgramsDrawWhatRenderWrites) {
    output_of("cmake --install '" PROGRAM_FOLDER R"(/..' --prefix here
        export PKG_CONFIG_PATH=$PWD/here/lib/pkgconfig LD_LIBRARY_PATH=$PWD/here/lib
        fenced() { sed -n '/^```'$1'$/,/^```$/{/```/!p}' here/share/doc/starwheel/docs/library.md; }
        fenced c >stars.c; fenced cpp >stars.cpp; source <(fenced sh)
        starwheel render warp --set colors=gold,orange --size 640x360 --time 2.5 -o wanted.rgba
        ./stars-c | cmp - wanted.rgba; ./stars-cpp | cmp - wanted.rgba
        ls here/share/doc/starwheel/{retro/st_{stars,bubbles}.s,examples/still.c})");
}

TEST_F(Package, TheLibraryExportsOnlyTheHeadersNamesAndNeedsLittle) {
    const std::string library = "'" PROGRAM_FOLDER "/../lib/libstarwheel.so'";
    EXPECT_EQ(output_of("nm -D --defined-only -j " + library + " | sort"),
              output_of("grep -oP 'STARWHEEL_API .* \\Kstarwheel_\\w+(?=\\()' '" SOURCE_FOLDER
                        "/include/starwheel/starwheel.h' | sort"));
    EXPECT_THAT(output_of("ldd " + library),
                Not(testing::ContainsRegex("SDL|pango|rsvg|jpeg|tbb|libav")));
}

// One more build of the core serves both ends. It is made in batches, and for this processor alone.
TEST_F(Package, AFetchedLibraryDrawsOnManyThreadsUnderThreadSanitizer) {
    output_of("mkdir source; (cd '" SOURCE_FOLDER
              R"('; cp -r CMakeLists.txt cmake include presets src "$OLDPWD/source")
        git -C source init -qb main; git -C source add .; git -C source -c user.name=test -c user.email= commit -qm Test
        cmake -G Ninja -S ')" SOURCE_FOLDER
              R"(/tests/embedding' -B app -DREPOSITORY="file://$PWD/source" \
            -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-fsanitize=thread -march=native -DHWY_COMPILE_ONLY_STATIC" \
            -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 \
            -DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,TBB,CLI11}=ON
        ninja -C app -j2)");
    // ThreadSanitizer cannot start where addresses are randomised widely.
    expect_frames_of_render(
        "setarch -R app/threads",
        "warp warp deep-space cracktro cracktro fizz spiral vortex retro retro outlaw k29 stos");
}

TEST_F(Package, TheDebHasItsDependenciesAndRunsUnpacked) {
    output_of("cpack --config '" PROGRAM_FOLDER
              "/../CPackConfig.cmake'; dpkg-deb -x starwheel_*.deb root");
    const std::string depends = output_of("dpkg-deb -f starwheel_*.deb Depends");
    for (const char* package : {"ffmpeg", "fonts-inter", "libsdl2", "libpango", "libtbb", "libhwy",
                                "libpng", "libjpeg", "librsvg"})
        EXPECT_THAT(depends, HasSubstr(package));
    EXPECT_THAT(depends, Not(HasSubstr("obs")));
    output_of(R"(if pkg-config libobs; then
        nm -D root/usr/lib/*/obs-plugins/starwheel.so | grep obs_module_load; fi)");
    EXPECT_EQ(
        output_of(
            "root/usr/bin/starwheel render starting-soon --size 160x90 --frames 0:5 -o a.mp4\n"
            "ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 a.mp4"),
        "5\n");
    EXPECT_EQ(output_of("desktop-file-validate root/usr/share/applications/starwheel.desktop"), "");
    const Outcome page =
        run("MANWIDTH=200 man --warnings -l root/usr/share/man/man1/starwheel.1.gz");
    EXPECT_EQ(page.err, "");
    for (const char* word : {"--max-bytes", "bake", "deep-space", "--allow-flashing"})
        EXPECT_THAT(page.out, HasSubstr(word));
}

TEST_F(Package, EachShellCompletesCommandsPresetsFilesFlagsAndKeys) {
    write("mine.toml", "[[layer]]\neffect = 'spiral'");
    const std::pair<const char*, const char*> shells[] = {
        {"bash --norc", "source $from/starwheel.bash"},
        {"zsh -f",
         "autoload compinit; compinit -uD; _starwheel() { source $from/starwheel.zsh }; compdef "
         "_starwheel starwheel"},
        {"fish -N", "set fish_autosuggestion_enabled 0; source $from/starwheel.fish"}};
    for (const auto& [shell, setup] : shells) {
        write("setup", setup);
        output_of(fmt::format(R"(export from='{}/packaging/completions' HOME=$PWD; rm -f done.rgba
            tmux() {{ command tmux -S socket$$ "$@"; }}; trap 'tmux kill-server' EXIT
            shows() {{ for _ in {{1..200}}; do tmux capture-pane -p | grep -qF -- "$1" && return; sleep 0.05; done; tmux capture-pane -p >&2; false; }}
            tmux new -d -x 200 '{}'
            tmux send 'source ./setup; printf "%s\n" re''ady | rev' Enter; shows ydaer
            tmux send 'starwheel ren' Tab; shows 'starwheel render'
            tmux send 'hyperj' Tab; shows 'render hyperjump'
            tmux send C-u 'starwheel render min' Tab; shows 'render mine.toml'
            tmux send -- '--se' t ' twis' Tab; shows '--set twist='
            tmux send -- '2 --siz' Tab; shows 'twist=2 --size'
            tmux send 'vert' Tab; shows '--size vertical')",
                              SOURCE_FOLDER, shell));
    }
}

TEST_F(Package, TheSchemaTakesEveryPresetAndRefusesMistakes) {
    write("check.py", R"(import json, sys, tomllib, jsonschema
schema = json.load(open("schema.json"))
jsonschema.Draft7Validator.check_schema(schema)
for name in sys.argv[1:]:
    print(int(jsonschema.Draft7Validator(schema).is_valid(tomllib.load(open(name, "rb")))), end="")
)");
    output_of(
        "starwheel list --schema >schema.json; for name in $(starwheel list | cut -d' ' -f1); do "
        "starwheel show $name --all >good-$name.toml; done");
    EXPECT_THAT(output_of("/usr/bin/python3 check.py good-*.toml"),
                testing::MatchesRegex("1{23,}"));
    write("1.toml", "[[layer]]\nsped = 1");
    write("2.toml", "[[layer]]\neffect = 'spiral'\ncount = 1");
    write("3.toml", "[[layer]]\nspeed = 99");
    write("4.toml", "seed = {wave = 'sine', from = 0, to = 1}");
    EXPECT_EQ(output_of("/usr/bin/python3 check.py ?.toml"), "0000");
}

}  // namespace
}  // namespace starwheel::test
