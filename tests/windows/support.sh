# shellcheck shell=bash disable=SC2154
# What the checks share.

starwheel() { wine "$home/bin/starwheel.exe" "$@"; }

# await CONDITION: waits up to a minute for it.
await() {
    local deadline=$((SECONDS + 60))
    until eval "$1"; do
        ((SECONDS < deadline)) || { echo "never came true: $1" >&2; return 1; }
        sleep 0.2
    done
}

# refuses STATUS WORDS COMMAND...: the command fails with that status, and says those words.
refuses() {
    local status=0 said
    said=$("${@:3}" 2>&1) || status=$?
    echo "$said"
    [[ $status == "$1" && $said == *"$2"* ]]
}

has_no_part_files() { [[ -z $(find . -name '.starwheel-*') ]]; }

# same_pixels FILE FILE [LEVELS]: two runs of bytes that are not blank differ by no more than that.
same_pixels() {
    python3 - "$1" "$2" "${3:-0}" <<'PYTHON'
import sys
a, b = (open(name, "rb").read() for name in sys.argv[1:3])
worst = 0 if a == b else max((abs(x - y) for x, y in zip(a, b)), default=255)
print(sys.argv[1], len(a), "bytes, differ by at most", worst)
sys.exit(len(a) != len(b) or len(set(a)) < 2 or worst > int(sys.argv[3]))
PYTHON
}

# draws_as_on_linux NAME LEVELS ARGUMENT...: through a pipe, which must keep every byte.
draws_as_on_linux() {
    starwheel render "${@:3}" --format rgba -o - -q | cat >"$1.rgba"
    "$linux" render "${@:3}" --format rgba -o "$1.linux.rgba" -q
    same_pixels "$1.rgba" "$1.linux.rgba" "$2"
}

# In the form that Windows gives paths.
windows_path() { winepath --windows "$1" | tr -d '\r'; }

# A folder with spaces, a quote and three scripts in its name, whose path passes 260 characters.
# shellcheck disable=SC2034
long_folder="it's Ünï 星/$(printf 'каталог%.0s' {1..15})/$(printf 'long%.0s' {1..40})"

make_song() {
    ffmpeg -v error -f lavfi -i 'aevalsrc=sin(2*PI*60*t)*exp(-12*mod(t\,0.5)):d=3' "file:$1"
}

# write_scene FOLDER: a scene there with a song, a JPEG, an SVG, a font file and the default font.
write_scene() {
    mkdir -p "$1"
    make_song "$1/песня.mp3"
    ffmpeg -v error -f lavfi -i testsrc2=s=96x64 -frames:v 1 "file:$1/лого.jpg"
    cp "$here/../../packaging/starwheel.svg" "$1/標.svg"
    cp "$(fc-match --format '%{file}' 'DejaVu Sans Mono')" "$1/шрифт.ttf"
    cat >"$1/сцена.toml" <<'TOML'
audio = "песня.mp3"
background = {audio = "level", from = "#102030", to = "#406080"}

[[layer]]
effect = "image"
file = "лого.jpg"
scale = 0.4
center_x = 0.25
center_y = 0.3

[[layer]]
effect = "image"
file = "標.svg"
scale = 0.4
center_x = 0.75
center_y = 0.3

[[layer]]
effect = "text"
text = "Inter"
center_x = 0.25
center_y = 0.8

[[layer]]
effect = "text"
text = "Файл"
font_file = "шрифт.ttf"
center_x = 0.75
center_y = 0.8
TOML
}
