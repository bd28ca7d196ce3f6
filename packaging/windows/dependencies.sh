# shellcheck shell=bash disable=SC2154
# Fetches Debian's source packages and runs their recipes, each once. For scripts/windows.

host=x86_64-w64-mingw32
cache=$(realpath -m "${STARWHEEL_WINDOWS_CACHE:-$root/build/windows/cache}")
prefix=$cache/prefix
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
toolchain=(--toolchain "$root/cmake/mingw.cmake" "-DSTARWHEEL_WINDOWS_PREFIX=$prefix")

# fetch PACKAGE[=VERSION]: leaves one version of the source package in sources/PACKAGE.
fetch() (
    mkdir -p "$cache/sources/${1%=*}" "$cache/stamps"
    cd "$cache/sources/${1%=*}" || exit
    private_apt "$cache/apt" amd64 source --only-source --download-only "$1"
    local versions=(*.dsc)
    if ((${#versions[@]} > 1)); then rm ./* && fetch "$1"; fi
)

# check_stack_alignment FOLDER: Windows aligns the stack to 16 bytes, and GCC can spill wider vectors
# as if it were aligned to their size. Wine hides the crash. Objects that GCC did not make, which lack
# its section .rdata$zzz, align their own stacks.
check_stack_alignment() {
    # shellcheck disable=SC2016
    find "$1" -type f \( -name '*.o' -o -name '*.obj' \) -print0 |
        { xargs -0r grep -lFZ '.rdata$zzz' || true; } |
        xargs -0r llvm-objdump --disassemble --no-show-raw-insn | awk '
            /file format/ { file = $1 }
            /\tvmov(ap[sd]|dqa)/ && /%[yz]mm/ && /\(%r[sb]p/ { if (found++ < 10) print file $0 }
            END { if (found) { print found " aligned moves of wide vectors touch the stack"; exit 1 } }' >&2
}

# GCC 12.2 reads a std::filesystem::path's text as Latin-1, yet gives it back as UTF-8, which is what later
# versions read. cmake/mingw.cmake puts this mended copy of the header first.
mend_filesystem_header() {
    local header=bits/fs_path.h library mended
    library=$(dirname "$($host-g++-posix -print-libgcc-file-name)")/include/c++
    mended=$prefix/libstdc++/$header
    mkdir -p "${mended%/*}"
    sed 's/\(struct _UCvt : std::\)codecvt<wchar_t, char, std::mbstate_t>/\1codecvt_utf8_utf16<wchar_t>/' \
        "$library/$header" >"$mended"
    touch -r "$library/$header" "$mended"
}

# The ways to build, for the recipes. Each makes static libraries and installs them in the prefix.

with_cmake() {
    cmake -S . -B out -G Ninja "${toolchain[@]}" --install-prefix "$prefix" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" -DBUILD_{SHARED_LIBS,TESTING}=OFF "$@"
    ninja -C out -j "$jobs" install
}

with_meson() {
    meson setup out --cross-file "$root/packaging/windows/meson.ini" --prefix "$prefix" --libdir lib \
        --default-library static --prefer-static --auto-features disabled --wrap-mode nodownload \
        -Doptimization=2 -Ddebug=false "$@"
    ninja -C out -j "$jobs" install
    # Meson names the system's libraries by their paths, which CMake would link too early.
    sed -i -E 's, /usr/[^ ]*/lib([^/ ]+)\.a, -l\1,g' "$prefix"/lib/pkgconfig/*.pc
}

# leave_out FOLDER...: takes folders out of a Meson project that has no option for them.
leave_out() { sed -i -E "/^ *subdir\('($(IFS='|' && echo "$*"))'\)/d" meson.build; }

configure() {
    # Debian's patches would have make run Autoconf again.
    find . -type f -exec touch -r configure {} +
    ./configure --host $host --prefix "$prefix" --disable-shared --disable-dependency-tracking \
        CC=$host-gcc-posix CXX=$host-g++-posix CFLAGS=-O2 CXXFLAGS=-O2 \
        CPPFLAGS="-I$prefix/include" LDFLAGS="-L$prefix/lib" PKG_CONFIG="pkg-config --static" "$@"
}

make_install() { make -j "$jobs" "$@" && make "$@" install; }

# from_files NAME SOURCE...: for a library with no build system that suits.
from_files() {
    local name=$1
    shift
    printf '%s\n' "$@" | xargs -P "$jobs" -I{} $host-gcc-posix -O2 -DNDEBUG -I. -c {} -o {}.o
    rm -f "$prefix/lib/lib$name.a"
    $host-ar rcs "$prefix/lib/lib$name.a" "${@/%/.o}"
}

# describe NAME LIBS [CFLAGS]: tells pkg-config of a library.
describe() {
    printf '%s\n' "Name: $1" "Description: $1" "Version: ${version%%[-+]*}" "Libs: -L$prefix/lib $2" \
        "Cflags: -I$prefix/include ${3:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

# build_dependency PACKAGE [LINKED...]: builds it, unless its version and recipe are unchanged and
# so are the packages linked into it.
build_dependency() {
    local package=$1 work=$cache/work/$1 dsc version key
    shift
    fetch "$package"
    dsc=$(echo "$cache/sources/$package"/*.dsc)
    version=$(basename "$dsc" .dsc | cut -d_ -f2)
    key="$version $(cd "$cache/stamps" && { declare -f "recipe_$package" && cat /dev/null "$@"; } | sha256sum)"
    grep -qsxF "$key" "$cache/stamps/$package" && return

    echo "Building $package $version for Windows" >&2
    rm -rf "$work" "$cache/stamps/$package"
    mkdir -p "$cache/work" "$prefix"/{bin,include,lib/pkgconfig,licences}
    # A subshell that is tested would not stop at its first failure, but one that is waited for does.
    (
        dpkg-source --no-check --no-copy --extract "$dsc" "$work"
        cd "$work" || exit
        export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig PKG_CONFIG_PATH=
        cp debian/copyright "$prefix/licences/$package.txt"
        "recipe_$package"
        check_stack_alignment "$work"
    ) &>"$work.log" </dev/null &
    if ! wait $!; then
        tail -n 30 "$work.log" >&2
        echo "$package did not build. The whole log is $work.log" >&2
        exit 1
    fi
    echo "$key" >"$cache/stamps/$package"
    rm -rf "$work"
}
