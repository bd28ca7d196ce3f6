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
        return output_of(R"sh(unset WAYLAND_DISPLAY; export SDL_AUDIODRIVER=dummy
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
            drag() { xdotool mousemove $1 $2 mousedown 1 sleep 0.1 mousemove $3 $4 sleep 0.1 mouseup 1; }
            saved() { xdotool key ctrl+s; await "$1"; }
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
        scroll 2; click 437 25; await '[[ $(title) == \** ]]'; kill -STOP $pid
        click 1420 179; xdotool type 55; click 1350 791; xdotool type a.png; xdotool key ctrl+s
        kill -CONT $pid; await 'grep -q a.png a.toml'; grep -q '^fov = 55' a.toml)sh");
}

TEST_F(Window, TheDesignerExportsAndRescuesWorkWhenKilled) {
    on_display(R"sh(starwheel show retro --size 64x36 > a.toml; open design a.toml
        xdotool key ctrl+e sleep 0.5 key Return; await '[ -s a.mp4 ]'
        click 437 25; await '[[ $(title) == \** ]]'
        kill $pid; wait $pid || true; starwheel check -q a-unsaved.toml)sh");
    EXPECT_NE(read_file(path("a-unsaved.toml")), read_file(path("a.toml")));
}

TEST_F(Window, TheDesignerStartsAnewAndArrangesLayers) {
    on_display(
        R"sh(echo "size = '64x36'" > a.toml; starwheel render a.toml -q -o logo.png; open design a.toml --paused
        xdotool key Escape sleep 0.3 key ctrl+n; await '[[ $(title) == untitled* ]]'
        # A picture that is never chosen adds no layer.
        click 1413 336; xdotool sleep 0.3 key Escape sleep 0.3; [[ $(title) == untitled* ]]
        click 1462 75; click 1413 336; xdotool sleep 0.3 type --delay 50 logo.png; xdotool key Return; await '[[ $(title) == \** ]]'
        click 1462 75; click 1285 336; click 1447 107
        xdotool key ctrl+s sleep 0.5 key Return; await '[ -s untitled.toml ]'
        names() { echo $(sed -n 's/^name = "\(.*\)"/\1/p' untitled.toml); }
        [ "$(names)" = 'image text text2' ]; grep -q '^file = "logo.png"' untitled.toml
        drag 1250 163 1250 107; saved '[ "$(names)" = "text text2 image" ]'
        # Solo shows the text that the picture covers, and is not saved.
        lit() { ffmpeg -v error -f x11grab -video_size 400x80 -i $DISPLAY+335,315 -frames:v 1 -f rawvideo -pix_fmt gray - | tr -dc '\340-\377' | wc -c; }
        await '[ $(lit) = 0 ]'; click 1421 135; await '[ $(lit) -gt 1000 ]'; [[ $(title) == [^*]* ]])sh");
}

TEST_F(Window, TheDesignersHandlesAndTracksChangeValuesAndKeepTheirMotion) {
    write("a.toml", R"(size = "640x360"
        [[layer]]
        effect = "image"
        file = "logo.png"
        opacity = [{at = 0, value = 0.5}, {at = 4, value = 1}]
        scale = {audio = "kick", from = 0.25, to = 0.5}
    )");
    on_display(
        R"sh(echo "background = 'red'" > red.toml; starwheel render red.toml -q --size 64x36 -o logo.png
        open design a.toml --paused; sleep 0.5
        drag 663 280 791 208; saved 'grep -Eq "audio = .kick., from = 0.(49|5).*, to = (0.9[89]|1)" a.toml'
        drag 535 352 275 352; saved 'grep -Eq "center_x = 0.2[45]" a.toml'
        drag 603 749 387 749; saved 'grep -Eq "at = (1.99|2).*, value = 1" a.toml')sh");
}

TEST_F(Window, TheDesignerListsTheFonts) {
    write("a.toml", "size = '64x36'\n[[layer]]\neffect = 'text'\n");
    on_display(R"sh(open design a.toml --paused; click 1340 273
        xdotool sleep 0.3 type --delay 50 'vu sans mono'; click 1200 345
        saved 'grep -q "^font = .DejaVu Sans Mono Bold.$" a.toml')sh");
}

TEST_F(Window, TheDesignerShowsAPictureThatWasReplaced) {
    write("a.toml", "size = '64x36'\n[[layer]]\neffect = 'image'\nfile = 'logo.png'\n");
    on_display(
        R"sh(paint() { echo "background = '$1'" > b.toml; starwheel render b.toml -q --size 64x36 -o logo.png; }
        middle() { ffmpeg -v error -f x11grab -draw_mouse 0 -video_size 1x1 -i $DISPLAY+535,350 -frames:v 1 -f rawvideo -pix_fmt rgb24 - | od -An -tx1; }
        paint red; open design a.toml --paused; await '[ "$(middle)" = " ff 00 00" ]'
        paint blue; click 1320 273; await '[ "$(middle)" = " 00 00 ff" ]')sh");
}

TEST_F(Window, TheDesignerExportsAStillIntoAnotherFolder) {
    // No MP4 can have this size, so the dialog opens on a format that can.
    on_display("cp " + plain_scene("warp") +
               R"sh( a.toml; mkdir out; open design a.toml --paused --size 65x37 --time 2
        xdotool key ctrl+e sleep 0.5 key Return; await '[ -s a.webm ]'
        xdotool sleep 1 key ctrl+e sleep 0.5; click 800 316; click 800 548; click 938 508
        xdotool sleep 0.3 type --delay 50 out; xdotool key Return sleep 0.5 key Return; await '[ -s out/a.png ]'
        starwheel render a.toml -q --size 65x37 --time 2 -o expected.png; cmp out/a.png expected.png)sh");
}

TEST_F(Window, TheDesignerTakesASongAndSavesItsPathFromAnyFolder) {
    on_display("cp " + plain_scene("warp") +
               R"sh( a.toml; mkdir out; ffmpeg -v error -f lavfi -i sine=d=2 song.wav
        open design a.toml --paused --mute; click 512 25; xdotool sleep 0.3 type --delay 50 song.wav; xdotool key Return
        await '[[ $(title) == \** ]]'; click 1105 307; click 1180 387
        xdotool key ctrl+shift+s sleep 0.5 type --delay 50 out/b; xdotool key Return; await '[ -s out/b.toml ]'
        grep -q '^audio = "../song.wav"' out/b.toml; grep -q '^speed = {audio = "kick"' out/b.toml)sh");
}

// SDL's disk driver writes what a device would play, and reads what one would hear.
TEST_F(Window, ThePlayerPlaysTheSongFromItsTimeAndIsSilentWhilePaused) {
    on_display(
        R"sh(ffmpeg -v error -f lavfi -i 'aevalsrc=t/100|t/100:s=48000:d=90' -c:a pcm_f32le ramp.wav
        export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=played.raw
        open play retro --size 64x36 --audio ramp.wav --time 50 --paused 2>/dev/null
        heard() { tail -c 4 played.raw | od -An -f | awk '{ print int(100 * $1) }'; }
        await '[ -s played.raw ]'; [ $(tr -d '\0' < played.raw | wc -c) = 0 ]
        xdotool key p; await '[[ $(heard) == 5? ]]'
        xdotool key p; await '[ $(heard) = 0 ]'
        xdotool key Home p; await '[[ $(heard) == [1-9] ]]')sh");
}

TEST_F(Window, WithNoSoundDeviceItPlaysAfterANoteButCannotListen) {
    on_display(R"sh(ffmpeg -v error -f lavfi -i sine=d=1 song.wav; export SDL_AUDIODRIVER=none
        starwheel play --listen 2>errors && exit 1; grep -q 'no sound device to listen to' errors
        open play retro --size 64x36 --audio song.wav 2>errors; await 'grep -q "^note: there is no sound device" errors'
        changes_from "$(shot $window)"; xdotool key q; wait $pid)sh");
}

TEST_F(Window, ListeningFollowsTheInput) {
    write("a.toml",
          "background = {audio = 'level', from = 'black', to = '#404040', release = 0.05}");
    on_display(R"sh(mkfifo heard.raw; exec 4<>heard.raw
        SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILEIN=heard.raw open play a.toml --listen --size 64x36 2>/dev/null 4>&-
        shows a.toml --size 64x36 --time 0
        ffmpeg -nostdin -v error -f lavfi -i sine=r=48000:d=600 -f f32le - >&4 & tone=$!
        changes_from "$seen"; kill -9 $tone; shows a.toml --size 64x36 --time 0; exec 4>&-)sh");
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
