# shellcheck shell=bash disable=SC2154
# Makes the zip, the installer and the archive of sources from a finished build. For scripts/windows.

out=$root/build/windows
stage=$out/Starwheel

# Debian's binary packages that end up in ours.
header_packages=(frei0r-plugins-dev libcli11-dev libeigen3-dev libfast-float-dev libtomlplusplus-dev)
font_packages=(fonts-inter fonts-noto-color-emoji)
runtime_packages=(g++-mingw-w64-x86-64-posix mingw-w64-x86-64-dev libstd-rust-dev-windows nsis)

built_sources() { printf '%s\n' "${library_sources[@]}" "${codec_sources[@]}" ffmpeg; }

# source_of PACKAGE...: NAME=VERSION for the source of each installed package.
source_of() { dpkg-query --show --showformat '${source:Package}=${source:Version}\n' "$@"; }

stage_programs() {
    cmake --install "$out/project" --prefix "$stage" --strip >/dev/null
    install -Dm755 -t "$stage/libexec/starwheel" "$prefix"/bin/{ffmpeg,ffprobe}.exe
    install -Dm644 -t "$stage/share/starwheel" "$root/build/web/playground.html"
    install -Dm644 -t "$stage/share/starwheel/fonts" /usr/share/fonts/{opentype/inter/Inter-*,truetype/noto/NotoColorEmoji.ttf}
    install -Dm644 -t "$stage/share/starwheel/fontconfig" "$prefix"/etc/fonts/conf.d/*.conf
    # Coloured fringes suit one screen, not a picture.
    rm "$stage"/share/starwheel/fontconfig/10-sub-pixel-rgb.conf

    # MinGW's own DLLs are not on a user's machine.
    local imports
    imports=$(find "$stage" -regex '.*\.\(exe\|dll\|scr\)' -exec "$host-objdump" --private-headers {} + | sed -n 's/.*DLL Name: //p')
    if grep -E '^(lib|zlib)' <<<"$imports" >&2; then
        echo "The package would need these DLLs, which Windows does not have" >&2
        exit 1
    fi
}

stage_licences() {
    local folder=$stage/licences package source
    mkdir -p "$folder"
    cp "$root/LICENSE" "$folder/starwheel.txt"
    cp -rL /usr/share/common-licenses "$folder"
    {
        cat "$root/packaging/windows/licences.txt"
        for package in $(built_sources); do
            cp "$prefix/licences/$package.txt" "$folder"
            sed -n "s/^Version: /$package=/p;T;q" "$cache/sources/$package"/*.dsc
        done
        for package in "${header_packages[@]}" "${font_packages[@]}" "${runtime_packages[@]}"; do
            source=$(source_of "$package")
            cp "/usr/share/doc/$package/copyright" "$folder/${source%=*}.txt"
            echo "$source"
        done
    } >"$folder/README.txt"
}

gather_sources() {
    local archive=$out/starwheel-windows-sources.tar source headers
    headers=$(source_of "${header_packages[@]}")
    for source in $headers; do fetch "$source"; done
    files | tar --create --file "$archive" --null --files-from - --transform 's,^,starwheel/,S'
    { built_sources && cut -d= -f1 <<<"$headers"; } | sed 's,^,sources/,' |
        tar --append --file "$archive" --directory "$cache" --files-from -
}

# list_for_installer TYPE: the stage's files or folders, innermost first, as installer.nsi reads them.
list_for_installer() {
    # shellcheck disable=SC2016
    find "$stage" -mindepth 1 -depth -type "$1" -printf '${EACH} "%P"\n' | tr / '\134'
}

make_installer() {
    "$host-g++-posix" -std=c++20 -Os -municode -mwindows -static -s "$root/packaging/windows/edit_path.cpp" -o "$out/edit-path.exe"
    list_for_installer f >"$out/files.nsh"
    list_for_installer d >"$out/folders.nsh"
    LC_ALL=C.UTF-8 makensis -V2 -WX -DSTAGE="$stage" -DFILES="$out/files.nsh" -DFOLDERS="$out/folders.nsh" \
        -DVERSION="$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$out/project/CMakeCache.txt")" \
        -DEDIT_PATH="$out/edit-path.exe" -DICON="$root/packaging/starwheel.ico" \
        -DOUTPUT="$out/starwheel-setup.exe" "$root/packaging/windows/installer.nsi"
}

make_package() {
    rm -rf "$stage" "$out"/starwheel-{windows.zip,setup.exe,windows-sources.tar}
    stage_programs
    stage_licences
    (cd "$out" && zip -qr starwheel-windows.zip "${stage##*/}")
    make_installer
    gather_sources
    echo "Built starwheel-windows.zip, starwheel-setup.exe and starwheel-windows-sources.tar in ${out#"$root"/}" >&2
}
