# shellcheck shell=bash disable=SC2154,SC2016
# The checks of windows and of the terminal. Each leaves screenshots.

export SDL_AUDIODRIVER=dummy

# grab WIDTHxHEIGHT X,Y FILE: that part of the screen, as a PNG or as RGBA.
grab() {
    local raw=()
    [[ $3 == *.png ]] || raw=(-f rawvideo -pix_fmt rgba)
    ffmpeg -nostdin -v error -y -f x11grab -draw_mouse 0 -video_size "$1" -i "$DISPLAY+$2" -frames:v 1 "${raw[@]}" "$3"
}

screenshot() { grab 1600x1000 0,0 "$1.png"; }

# shows WIDTHxHEIGHT X,Y ARGUMENT...: that part of the screen comes to be what Linux renders.
shows() {
    "$linux" render "${@:3}" --size "$1" -o wanted.rgba -q
    await "grab $1 $2 seen.rgba && same_pixels seen.rgba wanted.rgba 1"
}

# focus TITLE: waits for that window, and sets WINDOW, X, Y, WIDTH and HEIGHT.
focus() {
    await "WINDOW=\$(xdotool search --onlyvisible --name '$1')"
    eval "$(xdotool getwindowgeometry --shell "$WINDOW")"
    xdotool mousemove --window "$WINDOW" 5 5 windowfocus "$WINDOW" sleep 1
}

is_gone() { ! xdotool search --onlyvisible --name "$1" >/dev/null; }

# set_value KEY NAME TYPE VALUE, under the user's part of the registry.
set_value() { wine reg add "HKCU\\$1" /v "$2" /t "$3" /d "$4" /f; }

check_play_shows_what_render_writes() {
    starwheel play warp --size 640x360 --time 1 --paused &
    focus Starwheel
    shows 640x360 "$X,$Y" warp --time 1
    xdotool key s h
    await '[[ -s warp.png ]]'
    sleep 2
    screenshot play
    xdotool key Escape
    wait $!
}

check_a_scaled_display_gets_every_pixel() {
    set_value 'Control Panel\Desktop' LogPixels REG_DWORD 144
    trap "set_value 'Control Panel\Desktop' LogPixels REG_DWORD 96" RETURN
    starwheel play warp --size 640x360 --time 1 --paused &
    focus Starwheel
    shows 960x540 "$X,$Y" warp --time 1
    xdotool key Escape
    wait $!
    starwheel design retro --paused &
    focus designer
    ((X >= 0 && Y >= 0 && X + WIDTH <= 1600 && Y + HEIGHT <= 1000))
    sleep 10
    screenshot designer
    xdotool key ctrl+q
    wait $!
}

check_play_sounds_a_song_and_listens() {
    ffmpeg -v error -f lavfi -i 'aevalsrc=t/100|t/100:s=48000:d=90' -c:a pcm_f32le рампа.wav
    SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=played.raw \
        starwheel play mac --size 64x36 --audio рампа.wav --time 50 &
    focus Starwheel
    await '[[ $(tail -c 4 played.raw | od -An -f) == *0.[5-8]* ]]'
    xdotool key Escape
    wait $!

    echo "background = {audio = 'level', from = 'black', to = '#404040'}" >level.toml
    ffmpeg -v error -f lavfi -i sine=r=48000:d=120 -f f32le heard.raw
    SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILEIN=heard.raw starwheel play level.toml --listen --size 320x180 &
    focus Starwheel
    await 'grab 2x2 $((X + 50)),$((Y + 50)) seen.rgba && (($(od -An -N1 -tu1 seen.rgba) > 20))'
    xdotool key Escape
    wait $!
}

check_the_designer_saves_through_the_systems_dialog() {
    echo "background = '#203050'" >a.toml
    wine "$home/bin/starwheel-designer.exe" &
    focus designer
    sleep 10
    screenshot designer
    xdotool key ctrl+shift+s
    focus 'Save the scene'
    screenshot dialog
    xdotool type 'Mine'
    xdotool key Return
    await 'cmp -s "$drive_c"/users/*/Videos/Mine.toml <("$linux" show warp)'
    focus designer
    xdotool key ctrl+q
    wait $!
}

check_the_designer_shows_an_error_without_a_console() {
    local status=0
    wine "$home/bin/starwheel-designer.exe" нет.toml &
    focus '^Starwheel$'
    screenshot error
    xdotool key Return
    wait $! || status=$?
    ((status == 2))
    local program
    for program in starwheel.exe:CUI starwheel-designer.exe:GUI Starwheel.scr:GUI; do
        x86_64-w64-mingw32-objdump -p "$home/bin/${program%:*}" | grep "^Subsystem.*${program#*:}"
    done
}

check_the_screensaver_has_settings_a_preview_and_the_whole_screen() {
    local saver=$home/bin/Starwheel.scr
    printf '[[layer]]\neffect = "spiral"\nspeed = 0\n' >still.toml
    wine "$saver" /c &
    focus 'Starwheel screensaver'
    xdotool type "$(windows_path still.toml)"
    screenshot settings
    xdotool key Return
    wait $!

    # Wine shows nothing that one program draws in another's window, so its trace must do.
    WINEDEBUG=-all,+bitblt wine "$tools/preview_host.exe" "$(windows_path "$saver")" 2>trace &
    await '(($(grep -c "dst .* vis=(0,0)-(320,180)" trace) > 30))'
    xdotool mousemove 150 150 click 1 sleep 1 key space
    wait $!

    wine "$saver" /S &
    shows 1600x1000 0,0 still.toml --time 0
    screenshot saver
    xdotool mousemove 300 300 sleep 0.5 mousemove 500 500
    wait $!
}

# Wine's console passes colour codes on, but breaks lines inside them, so the picture cannot be judged.
check_term_draws_and_ends() {
    refuses 2 'standard output is none' starwheel term
    local terminal=(tmux -S "$results/tmux")
    "${terminal[@]}" -u new-session -d -x 100 -y 30 "wine '$home/bin/starwheel.exe' term retro; echo \$? >status"
    await '"${terminal[@]}" capture-pane -pe | tee screen | grep -q "8;2;"'
    "${terminal[@]}" send-keys q
    await '[[ -s status ]]'
    [[ $(<status) == 0 ]]
}
