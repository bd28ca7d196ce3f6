# shellcheck shell=bash
# Shared by the scripts. Everything here prints to standard error and reads no input, so that a
# script can stand in a pipe.

unset CDPATH
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/release

# shellcheck disable=SC2034
{
    run_packages=(g++ cmake ninja-build pkg-config libcli11-dev libdeflate-dev libeigen3-dev libfast-float-dev libfmt-dev libhwy-dev
        libpng-dev libtbb-dev libtomlplusplus-dev libwebp-dev libsdl2-dev libimgui-dev libfontconfig-dev
        libuv1-dev libx11-dev libpango1.0-dev frei0r-plugins-dev libobs-dev liblcms2-dev libexif-dev libjpeg-dev librsvg2-dev
        libopenexr-dev libxml2-dev nasm fonts-inter fonts-noto-color-emoji ffmpeg)
    test_packages=(chromium fontconfig fonts-dejavu-core jq locales parallel tmux xauth xdotool xscreensaver xvfb libgif-dev libgmock-dev libgtest-dev librapidcheck-dev
        binutils-m68k-linux-gnu dosbox libegl-mesa0 libgl1-mesa-dri melt python3-unicorn
        desktop-file-utils dpkg-dev file fish git man-db python3-jsonschema zsh)
    bench_packages=(libcairo2-dev libegl-mesa0 libgl1-mesa-dri xauth libopencv-imgproc-dev libopenmpt-dev libosmesa6-dev time xdotool xscreensaver-data-extra xvfb)
    lint_packages=(clang-format clang-tidy emscripten flake8 git shellcheck)
}

# files PATTERN...: the project's files that match, for xargs -0.
files() { git ls-files -z --cached --others --exclude-standard "$@"; }

# need WHY PACKAGE...: installs those that are missing.
need() {
    local why=$1
    shift
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        # Nothing can be checked here, so the names are kept for when the build fails.
        unchecked+="${unchecked:+$'\n'}To $why, install your system's equivalents of: $*"
        return
    fi
    local installed package missing=()
    # A package may also be present under a name that another one provides.
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed' | tr , ' ')
    for package in "$@"; do
        [[ $installed == *" $package "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local as_root=()
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "To $why, have root run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing with ${as_root[*]:+sudo }apt-get, to $why: ${missing[*]}" >&2
    # One unreachable repository fails the update, yet the packages may be in another.
    "${as_root[@]}" apt-get -qq update </dev/null >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
        install --no-install-recommends "${missing[@]}" </dev/null >&2
}

# private_apt STATE ARCHITECTURE ARGUMENT...: apt-get as on an empty machine of that architecture, from this
# machine's Debian mirror. Its lists and downloads are in the folder STATE, so the system's packages stay as they are.
private_apt() {
    local state=$1 architecture=$2
    shift 2
    local apt=(apt-get -qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
        -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
        -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/none"
        -o "APT::Sandbox::User=$(id -un)")
    if [[ ! -f $state/updated ]]; then
        mkdir -p "$state"/{lists/partial,archives/partial,none}
        touch "$state/status"
        # shellcheck disable=SC2016
        apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Identifier: Packages' |
            sort -u | sed 's/.*/deb &\ndeb-src &/' >"$state/sources.list"
        if [[ ! -s $state/sources.list ]]; then
            echo "This needs Debian's own packages, and apt lists none. On Debian, run: apt-get update" >&2
            exit 1
        fi
        "${apt[@]}" update --error-on=any </dev/null >&2
        touch "$state/updated"
    fi
    "${apt[@]}" "$@" </dev/null >&2
}

# unpack_packages FOLDER ARCHITECTURE PACKAGE...: puts their headers and libraries, and those of all that they
# depend on, in FOLDER. Nothing is installed.
unpack_packages() {
    local folder=$1 architecture=$2 package link
    shift 2
    [[ $(cat "$folder/packages" 2>/dev/null) != "$*" ]] || return 0
    echo "Unpacking Debian's $architecture packages into ${folder#"$root"/}" >&2
    rm -rf "$folder"
    private_apt "$folder/apt" "$architecture" install --download-only --no-install-recommends "$@"
    for package in "$folder"/apt/archives/*.deb; do
        dpkg-deb --extract "$package" "$folder"
        rm "$package"
    done
    # qemu would show a program these in place of the machine's own fonts and settings.
    rm -rf "${folder:?}"/{bin,etc,tmp,var,usr/bin,usr/share/{fontconfig,fonts}}
    find "$folder" -type l -lname '/*' | while read -r link; do
        ln -sfn "$folder$(readlink "$link")" "$link"
    done
    echo "$*" >"$folder/packages"
}

# make_target TARGET [OPTION]: builds what changed, turning on the CMake option that it needs.
make_target() {
    mkdir -p "$build"
    (
        # Two scripts in one pipeline take turns.
        if command -v flock >/dev/null; then flock 9; fi
        local log options=()
        if [[ -n ${2:-} ]] && ! grep -qsx "$2:BOOL=ON" "$build/CMakeCache.txt"; then
            options=("-D$2=ON")
        fi
        if [[ ! -f $build/build.ninja ]] || ((${#options[@]})); then
            echo "Configuring ${build#"$root"/}" >&2
            if ! log=$(cmake -S "$root" --preset release "${options[@]}" 2>&1); then
                printf '%s\n%s\n' "$log" "${unchecked:-}" >&2
                # A half-made configuration would break the targets that worked before.
                rm -f "$build/CMakeCache.txt" "$build/build.ninja"
                exit 1
            fi
        fi
        if [[ $(ninja -C "$build" -n "$1" 2>&1) != *"no work to do"* ]]; then
            ninja -C "$build" "$1" >&2
        fi
    ) 9>"$build/.lock" </dev/null
}
