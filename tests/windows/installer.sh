# shellcheck shell=bash disable=SC2154,SC2016
# The checks of the installer.

# get_value KEY NAME, from the user's part of the registry. A missing value is empty.
get_value() { { wine reg query "HKCU\\$1" /v "$2" || true; } | tr -d '\r' | sed -n 's/.* REG_[A-Z_]* *//p'; }

check_installing_upgrading_and_removing_keep_what_was_there() {
    local user folder menu
    user=$drive_c/users/$(id -un)
    folder=$user/AppData/Local/Programs/Starwheel
    menu="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Starwheel"
    set_value Environment Path REG_EXPAND_SZ 'C:\mine'
    set_value 'Control Panel\Desktop' SCRNSAVE.EXE REG_SZ 'C:\old.scr'

    wine "$package/starwheel-setup.exe" /S /SCREENSAVER
    echo precious >"$folder/bin/mine.toml"
    wine "$package/starwheel-setup.exe" /S
    diff -r --exclude mine.toml --exclude uninstall.exe "$home" "$folder"
    grep -qa 'starwheel-designer.exe' "$menu/Starwheel Designer.lnk"
    [[ $(get_value Environment Path) == "C:\\mine;$(windows_path "$folder/bin")" ]]
    [[ $(get_value 'Control Panel\Desktop' SCRNSAVE.EXE) == *Starwheel.scr ]]
    wine cmd /c starwheel render warp "${short[@]}" -o a.mp4
    [[ -s a.mp4 ]]

    wine "$folder/uninstall.exe" /S
    await '[[ $(find "$folder" -type f) == "$folder/bin/mine.toml" ]]'
    [[ ! -e $menu && $(get_value Environment Path) == 'C:\mine' ]]
    [[ $(get_value 'Control Panel\Desktop' SCRNSAVE.EXE) == 'C:\old.scr' ]]
}

check_the_installer_replaces_nobodys_file() {
    mkdir -p "$drive_c/taken/bin"
    echo precious >"$drive_c/taken/bin/starwheel.exe"
    refuses 2 '' wine "$package/starwheel-setup.exe" /S '/D=C:\taken'
    [[ $(find "$drive_c/taken" -type f -exec cat {} +) == precious ]]
}

check_the_installer_opens_its_pages() {
    wine "$package/starwheel-setup.exe" &
    focus 'Starwheel Setup'
    screenshot installer
    xdotool key Escape
    await 'is_gone "Starwheel Setup"'
}
