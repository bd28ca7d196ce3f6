// The real program on a real X server, driven by xdotool.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "support/shell.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

class Window : public ShellTest {
protected:
    // `open ARGUMENTS` starts the program, and sets `pid` and `window`.
    std::string on_display(const std::string& script) const {  // NOLINT(modernize-use-nodiscard)
        return output_of(R"sh(unset WAYLAND_DISPLAY
            await() { for _ in $(seq 400); do eval "$1" && return; sleep 0.05; done; echo "never: $1" >&2; false; }
            trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
            Xvfb -displayfd 3 -screen 0 1500x860x24 -dpi 96 -noreset 3>display 2>/dev/null &
            await '[ -s display ]'; export DISPLAY=:$(cat display)
            open() {
                starwheel "$@" & pid=$!
                await 'window=$(xdotool search --onlyvisible --name Starwheel)'
                xdotool mousemove --window $window 20 100 windowfocus $window
            }
            shot() { ffmpeg -v error -f x11grab -draw_mouse 0 ${1:+-window_id $1} -i $DISPLAY -frames:v 1 -f rawvideo -pix_fmt rgba - | md5sum; }
            drawn() { starwheel render "$@" -q --format rgba -o - | md5sum; }
            shows() { wanted=$(drawn "$@"); await 'seen=$(shot $window) && [ "$seen" = "$wanted" ]'; }
            changes_from() { old=$1; await 'seen=$(shot $window) && [ "$seen" != "$old" ]'; }
            title() { xdotool getwindowname $window; }
            scroll() { xdotool mousemove 1200 500 sleep 0.5 click --repeat $1 --delay 200 5 sleep 0.5; }
            click() { xdotool mousemove $1 $2 sleep 0.15 mousedown 1 sleep 0.15 mouseup 1 sleep 0.15; }
        )sh" + script);
    }
};

TEST_F(Window, APausedPictureIsWhatRenderWrites) {
    on_display(R"sh(open play warp --size 640x360
        sleep 0.3; xdotool key p; await '[[ $(title) =~ at\ ([0-9.]+) ]]'; time=${BASH_REMATCH[1]}
        shows warp --size 640x360 --time $time
        xdotool windowsize $window 333 501; shows warp --size 333x501 --time $time
        xdotool key Home period period; shows warp --size 333x501 --frames 2:3
        xdotool key s; await '[ -s warp.png ]'
        starwheel render warp -q --size 333x501 --frames 2:3 -o expected.png; cmp warp.png expected.png
        before=$(shot $window); xdotool key h; changes_from "$before"
        xdotool key Escape; wait $pid)sh");
}

TEST_F(Window, ASceneFileIsFollowed) {
    on_display(
        R"sh(starwheel show rings > a.toml; open play a.toml --size 320x200 --paused --time 1 2>errors
        starwheel show stos > new; mv new a.toml; shows stos --size 320x200 --time 1
        echo 'sped = 1' >> a.toml; await 'grep -q sped errors'
        starwheel show rays > a.toml; shows rays --size 320x200 --time 1)sh");
}

TEST_F(Window, TheDesignerSavesASlidersChangeAndAsksBeforeLosingOne) {
    on_display("cp " + plain_scene("warp") +
               R"sh( a.toml; cp a.toml old.toml; open design a.toml --paused
        click 1280 307; await '[[ $(title) == \** ]]'
        xdotool key ctrl+s; await '[[ $(title) == [^*]* ]]'
        [ "$(diff old.toml a.toml | grep -c '^> speed = -.*# depths')" = 1 ]; [ $(diff old.toml a.toml | wc -l) = 4 ]
        starwheel render a.toml -q --size 64x36 -o a.png
        xdotool key ctrl+z; await '[[ $(title) == \** ]]'
        xdotool key ctrl+q sleep 0.5; kill -0 $pid
        xdotool key Return; wait $pid; cmp a.toml old.toml)sh");
}

TEST_F(Window, TheDesignerKeepsWhatIsHalfTyped) {
    on_display("cp " + plain_scene("warp") + R"sh( a.toml; open design a.toml --paused
        scroll 2; click 1420 179; xdotool type --delay 100 55; click 1420 661; xdotool type --delay 100 777
        click 1350 791; xdotool type --delay 100 a.png; xdotool key --delay 100 ctrl+s
        await 'grep -q a.png a.toml'; grep -q '^fov = 55' a.toml; grep -q '^clear_zone = 777' a.toml)sh");
}

TEST_F(Window, TheDesignerKeepsWhatWasDoneWhileItStalled) {
    on_display("cp " + plain_scene("warp") + R"sh( a.toml; open design a.toml --paused
        scroll 2; click 385 25; await '[[ $(title) == \** ]]'; kill -STOP $pid
        click 1420 179; xdotool type 55; click 1350 791; xdotool type a.png; xdotool key ctrl+s
        kill -CONT $pid; await 'grep -q a.png a.toml'; grep -q '^fov = 55' a.toml)sh");
}

TEST_F(Window, TheDesignerExportsAndRescuesWorkWhenKilled) {
    on_display(R"sh(starwheel show retro --size 64x36 > a.toml; open design a.toml
        xdotool key ctrl+e sleep 0.5 key Return; await '[ -s a.mp4 ]'
        click 385 25; await '[[ $(title) == \** ]]'
        kill $pid; wait $pid || true; starwheel check -q a-unsaved.toml)sh");
    EXPECT_NE(read_file(path("a-unsaved.toml")), read_file(path("a.toml")));
}

TEST_F(Window, TheScreensaverDrawsInTheWindowItIsGivenWithANewSeed) {
    on_display(R"sh(echo "background = 'red'" > red.toml; open play red.toml --paused --size 320x200
        XSCREENSAVER_WINDOW=$(printf 0x%x $window) starwheel screensaver -root warp --seed 5 --paused &
        shows warp --size 320x200 --seed 5 --loop 0 --time 0
        [ $(xdotool search --onlyvisible --name Starwheel | wc -l) = 1 ]; kill $!; wait $!
        for run in 1 2; do
            before=$(shot $window); starwheel screensaver warp --paused -window-id $window &
            changes_from "$before"; kill $!; wait $!
        done)sh");
}

TEST_F(Window, TheScreensaverRestsWhileItsWindowIsUnmapped) {
    on_display(R"sh(echo "background = 'red'" > red.toml; open play red.toml --paused --size 320x200
        shows red.toml --size 320x200 --time 0;
        xdotool windowunmap --sync $window
        starwheel screensaver warp --set count=300000 --allow-flashing --window-id $window & saver=$!
        ticks() { awk '{ print $14 + $15 }' /proc/$saver/stat; }
        rests() { await 'first=$(ticks) && sleep 1 && (( $(ticks) - first < 2 ))'; }
        rests
        xdotool windowmap --sync $window; before=$(shot $window); changes_from "$before"; changes_from "$seen"
        xdotool windowunmap --sync $window; rests
        kill $saver; wait $saver)sh");
}

TEST_F(Window, OnItsOwnTheScreensaverCoversTheScreenUntilAnyInput) {
    on_display(R"sh(for input in 'key x' 'click 1' 'mousemove 300 300 mousemove 400 400'; do
            open screensaver rays; [[ $(xdotool getwindowgeometry $window) == *1500x860* ]]
            xdotool $input; wait $pid
        done)sh");
}

TEST_F(Window, TheDaemonRunsTheInstalledHack) {
    // It starts no hack as root.
    on_display(
        fmt::format(R"sh(cmake --install "$PROGRAM_FOLDER/.." --prefix "$PWD/usr" >/dev/null
        grep -q 'scene warp' usr/share/xscreensaver/config/starwheel.xml
        echo "background = '#123456'" > flat.toml
        printf 'mode: one\nselected: 0\nfade: False\nsplash: False\nprograms: %s\n' \
            "$PWD/usr/libexec/xscreensaver/starwheel --root --scene $PWD/flat.toml" > .xscreensaver
        chmod a+rx .. .
        {} env HOME=$PWD xscreensaver --no-splash 2>log &
        await 'xscreensaver-command --activate >/dev/null 2>&1'
        window=; shows flat.toml --size 1500x860 --time 0)sh",
                    ::geteuid() == 0 ? "setpriv --reuid=4321 --regid=4321 --clear-groups" : ""));
}

TEST_F(Window, WithNoDisplayItPointsToTermAndRender) {
    for (const char* command : {"play", "design", "screensaver"}) {
        const Outcome outcome =
            run(fmt::format("env -u DISPLAY -u WAYLAND_DISPLAY starwheel {}", command));
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err,
                    testing::AllOf(HasSubstr("starwheel term"), HasSubstr("starwheel render")));
    }
}

}  // namespace
}  // namespace starwheel::test
