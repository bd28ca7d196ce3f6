# shellcheck shell=bash disable=SC2154,SC2016
# The checks that open no window.

short=(--size 160x96 --loop 0.4 --fps 10 --allow-flashing -q)

check_every_preset_draws_as_on_linux() {
    local preset
    for preset in $("$linux" list | cut -d ' ' -f 1); do
        draws_as_on_linux "$preset" 1 "$preset" --size 320x200 --time 1.5 --allow-flashing
    done
}

check_text_commands_print_what_linux_prints() {
    local command
    for command in --version list 'show warp --all' 'bake outlaw --format h -o - -q'; do
        # shellcheck disable=SC2086
        cmp <(starwheel $command) <("$linux" $command)
    done
    starwheel check warp --size 160x90 --loop 1
    starwheel bench mac | grep ms
    refuses 2 'no preset' starwheel show Ünï
}

check_every_format_decodes() {
    local kind name
    for kind in mp4:h264 mp4:hevc mp4:av1 webm:vp9 webm:av1 mov:prores mov:hap mkv:ffv1; do
        name=${kind#*:}.${kind%:*}
        # Longer than the loop, whose packets are then copied.
        starwheel render warp "${short[@]}" --duration 1 --codec "${kind#*:}" -o "$name"
        [[ $(ffprobe -v error -count_frames -show_entries stream=codec_name,nb_read_frames -of csv=p=0 "$name") == "${kind#*:},10"* ]]
    done
    starwheel check h264.mp4
    starwheel render warp "${short[@]}" --format mp4 -o - | ffmpeg -v error -xerror -i - -f null -
    mkdir linux
    for name in a.gif a.apng a.webp a.y4m a%04d.png a%04d.exr 'sheet.png --sheet'; do
        # shellcheck disable=SC2086
        starwheel render retro "${short[@]}" -o $name
        # shellcheck disable=SC2086
        "$linux" render retro "${short[@]}" -o linux/$name
    done
    for name in linux/*; do cmp "$name" "${name#*/}"; done
    has_no_part_files
}

check_fonts_are_the_systems_and_our_own() {
    local title=(starting-soon --size 640x360 --time 0)
    draws_as_on_linux default 2 "${title[@]}"
    printf '[[layer]]\neffect = "text"\ntext = "Sérif 🚀"\nfont = "DejaVu Serif"\n' >serif.toml
    draws_as_on_linux serif 2 serif.toml --size 640x360 --time 0
    # Windows puts a font here when it is installed for one user.
    local users
    users=$(echo "$drive_c"/users/*/AppData/Local)/Microsoft/Windows/Fonts
    refuses 2 'no font named' starwheel render serif.toml --set 'font=DejaVu Sans Mono' -o a.png
    mkdir -p "$users"
    cp "$(fc-match --format '%{file}' 'DejaVu Sans Mono')" "$users"
    draws_as_on_linux mono 2 serif.toml --set 'font=DejaVu Sans Mono' --size 640x360 --time 0
}

check_unicode_and_long_paths_hold_pictures_fonts_and_a_song() {
    write_scene "$long_folder"
    draws_as_on_linux scene 2 "$long_folder/сцена.toml" --size 640x360 --time 1
    local folder name
    folder=$(windows_path .)\\${long_folder//\//\\}
    for name in видео.mp4 видео.webm 'кадр%02d.png'; do
        starwheel render "$folder\\сцена.toml" "${short[@]}" -o "$folder\\$name"
    done
    [[ -s $long_folder/кадр03.png ]]
    for name in видео.mp4 видео.webm; do
        [[ $(ffprobe -v error -show_entries stream=codec_type -of csv=p=0 "file:$long_folder/$name" | xargs) == 'video audio' ]]
    done
    starwheel check "$folder\\видео.mp4"
    starwheel render warp "${short[@]}" --duration 1 --audio "$folder\\песня.mp3" -o "$folder\\повтор.mkv"
    refuses 2 "scene's own files" starwheel render "$folder\\сцена.toml" --format png -o "$folder\\ЛОГО.JPG"
    has_no_part_files
}

check_drive_letters_and_shares_are_paths() {
    write_scene "$drive_c/art"
    mkdir -p "$WINEPREFIX/dosdevices/unc/server"
    ln -sfn "$drive_c/art" "$WINEPREFIX/dosdevices/unc/server/share"
    printf '[[layer]]\neffect = "image"\nfile = "none.png"\n' >logo.toml
    local file
    "$linux" render logo.toml --set "file=$drive_c/art/лого.jpg" --size 160x90 --time 0 -o linux.rgba -q
    for file in 'C:\art\лого.jpg' 'c:/art/лого.jpg' '\\?\C:\art\лого.jpg' '\\server\share\лого.jpg'; do
        starwheel render "$(windows_path logo.toml)" --set "file=$file" --size 160x90 --time 0 -o "${file/лого.jpg/out.rgba}" -q
        same_pixels "$drive_c/art/out.rgba" linux.rgba 2
        rm "$drive_c/art/out.rgba"
    done
}

check_reserved_names_lose_nothing() {
    starwheel render warp "${short[@]}" --format gif -o NUL
    local name
    for name in nul.gif aux.gif COM1.gif 'con.%04d.png'; do
        refuses 2 'keeps this name for a device' starwheel render warp "${short[@]}" -o "$name"
    done
    for name in 'at 12:30.gif' 'why?.gif'; do
        refuses 2 'none of < > :' starwheel render warp "${short[@]}" -o "$name"
    done
    [[ -z $(ls -A) ]]
}

check_a_closed_pipe_is_one_message() {
    { starwheel render warp --size 640x360 --format rgba -o - -q 2>errors || echo $? >status; } | head -c 100 >/dev/null
    [[ $(<status) == 1 && $(<errors) == 'standard output: error: cannot write here: Broken pipe' ]]
}

check_ctrl_c_and_a_closed_console_leave_no_part_file() {
    local event name status
    echo precious >old.mp4
    for event in 0 2; do
        for name in old.mp4 a%04d.png; do
            status=0
            await 'find . -path "*/.starwheel-*" -type f -size +0 | grep -q .' |
                wine "$tools/console_event.exe" "$event" "\"$(windows_path "$home/bin/starwheel.exe")\" render warp --size 320x180 --loop 0 --duration 10m -o $name" || status=$?
            [[ $status == 1 && $(ls -A) == old.mp4 && $(<old.mp4) == precious ]]
        done
    done
    await '! pgrep -f "ffmpeg[.]exe|^ffmpeg -nostdin -loglevel level" >/dev/null'
}

# hold FILE: until the check ends.
hold() {
    exec {holder}> >(wine "$tools/hold_open.exe" "$1" >"../holding-$1")
    await "grep -qs held '../holding-$1'"
    echo "held through descriptor $holder"
}

check_a_held_target_is_kept_and_so_is_the_new_work() {
    echo precious >early.gif
    hold early.gif
    refuses 2 'another program has this file open' starwheel render warp "${short[@]}" -o early.gif
    [[ $(<early.gif) == precious ]]

    local long=(retro --size 640x360 --loop 0 --fps 30 --duration 10 -q) name held kept
    while read -r name held kept; do
        echo precious >"$held"
        wine "$home/bin/starwheel.exe" render "${long[@]}" -o "$name" 2>errors </dev/null &
        local job=$! status=0
        await 'find . -name ".starwheel-*" -type f -o -name "*0003*" | grep -q .'
        kill -STOP $job
        hold "$held"
        kill -CONT $job
        wait $job || status=$?
        ((status == 1))
        grep "another program has this file open; what was made is kept as ${kept%/*}" errors
        [[ $(<"$held") == precious ]]
        ffmpeg -nostdin -v error -xerror -i "$kept" -f null -
    done <<<$'late.gif late.gif late-new.gif\na%04d.png a0001.png new-frames/a%04d.png'
    has_no_part_files
}

check_the_library_and_the_plugin_work_in_a_host_without_utf8() {
    write_scene "$long_folder"
    local scene=$long_folder/сцена.toml
    "$linux" render "$scene" --size 160x90 --time 1 -o linux.rgba -q
    WINEPATH=$(windows_path "$home/bin")
    export WINEPATH
    wine "$tools/host.exe" "$scene" >library.rgba 2>errors
    same_pixels library.rgba linux.rgba 2
    wine "$tools/host.exe" "$scene" "$(windows_path "$home/lib/frei0r-1/starwheel.dll")" >plugin.rgba 2>>errors
    same_pixels plugin.rgba linux.rgba 2
    [[ ! -s errors ]]
}

check_binaries_export_only_their_own_names() {
    exports() { x86_64-w64-mingw32-objdump -p "$1" | sed -n '/Ordinal\/Name Pointer/,/^$/s/^\t\[ *[0-9]*\] //p' | sort; }
    diff <(exports "$home/bin/libstarwheel.dll") \
        <(grep -oP '\bstarwheel_\w+(?=\()' "$home/include/starwheel/starwheel.h" | sort -u)
    [[ $(exports "$home/lib/frei0r-1/starwheel.dll" | cut -c 1-4 | uniq) == f0r_ ]]
}
