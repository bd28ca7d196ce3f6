#include "window/windows/screensaver_settings.h"

#include "platform/windows/system.h"
#include "scene/presets.h"
#include "window/windows/screensaver_controls.h"
#include "window/windows/system_dialogs.h"

namespace starwheel {
namespace {

constexpr const wchar_t* settings_key = LR"(Software\Starwheel\Screensaver)";

Failure store_settings(const ScreensaverSettings& settings) {
    const std::wstring scene = to_utf16(settings.scene);
    LSTATUS status =
        ::RegSetKeyValueW(HKEY_CURRENT_USER, settings_key, L"Scene", REG_SZ, scene.c_str(),
                          static_cast<DWORD>(sizeof(wchar_t) * (scene.size() + 1)));
    if (status == ERROR_SUCCESS)
        status = ::RegSetKeyValueW(HKEY_CURRENT_USER, settings_key, L"Fps", REG_DWORD,
                                   &settings.fps, sizeof settings.fps);
    if (status == ERROR_SUCCESS) return std::nullopt;
    return Error{"cannot keep the settings: " +
                 windows_error(static_cast<DWORD>(status)).message()};
}

void fill_dialog(HWND dialog) {
    for (const Preset& preset : presets()) {
        if (preset.has_stripes) continue;
        ::SendDlgItemMessageW(dialog, SCENE_BOX, CB_ADDSTRING, 0,
                              reinterpret_cast<LPARAM>(to_utf16(preset.name).c_str()));
    }
    const ScreensaverSettings settings = load_screensaver_settings();
    ::SetDlgItemTextW(dialog, SCENE_BOX, to_utf16(settings.scene).c_str());
    ::SetDlgItemInt(dialog, FPS_BOX, static_cast<UINT>(settings.fps), FALSE);
}

std::string typed_scene(HWND dialog) {
    return to_utf8(text_from([&](wchar_t* into, DWORD room) {
        const UINT length = ::GetDlgItemTextW(dialog, SCENE_BOX, into, static_cast<int>(room));
        return length + 1 < room ? length : room;
    }));
}

// A scene that cannot be played is refused now, while the user is here to read why.
Failure accept_dialog(HWND dialog) {
    ScreensaverSettings settings{typed_scene(dialog),
                                 static_cast<int>(::GetDlgItemInt(dialog, FPS_BOX, nullptr, TRUE))};
    if (names_a_file(settings.scene)) settings.scene = absolute_path(settings.scene).string();
    auto scene = settings.scene_request().load();
    if (!scene) return scene.error();
    if (auto failure = Assets().prepare(*scene)) return failure;
    return store_settings(settings);
}

INT_PTR CALLBACK on_dialog_message(HWND dialog, UINT message, WPARAM detail, LPARAM /*unused*/) {
    if (message == WM_INITDIALOG) {
        fill_dialog(dialog);
        return TRUE;
    }
    const int command = message == WM_COMMAND ? LOWORD(detail) : 0;
    if (command == BROWSE_BUTTON) {
        if (const auto path =
                ask_for_path("Choose a scene", typed_scene(dialog), {".toml"}, FilePurpose::open))
            ::SetDlgItemTextW(dialog, SCENE_BOX, to_utf16(*path).c_str());
    } else if (const Failure failure = command == IDOK ? accept_dialog(dialog) : Failure{}) {
        show_error_box(describe(*failure));
    } else if (command == IDOK || command == IDCANCEL) {
        ::EndDialog(dialog, command);
    }
    return FALSE;
}

}  // namespace

SceneRequest ScreensaverSettings::scene_request() const {
    SceneRequest request{scene};
    if (fps != screensaver_fps)
        request.overrides.push_back({"fps", std::to_string(fps), {"Frames a second"}});
    return request;
}

ScreensaverSettings load_screensaver_settings() {
    const auto read = [](const wchar_t* name, DWORD type, void* into, size_t bytes) {
        auto size = static_cast<DWORD>(bytes);
        return ::RegGetValueW(HKEY_CURRENT_USER, settings_key, name, type, nullptr, into, &size) ==
               ERROR_SUCCESS;
    };
    ScreensaverSettings settings;
    std::vector<wchar_t> scene(32768);  // The longest path.
    if (read(L"Scene", RRF_RT_REG_SZ, scene.data(), sizeof(wchar_t) * scene.size()))
        settings.scene = to_utf8(scene.data());
    if (int fps = 0; read(L"Fps", RRF_RT_REG_DWORD, &fps, sizeof fps)) settings.fps = fps;
    return settings;
}

void edit_screensaver_settings(int64_t parent) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it came as a number.
    const auto owner = reinterpret_cast<HWND>(parent);
    ::DialogBoxParamW(nullptr, MAKEINTRESOURCEW(SETTINGS_DIALOG),
                      ::IsWindow(owner) != 0 ? owner : nullptr, on_dialog_message, 0);
}

}  // namespace starwheel
