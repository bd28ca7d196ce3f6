// Windows has no configuration for Fontconfig, so the rules and the default fonts come with us.
#include "assets/font_config.h"

#include <fmt/format.h>

#include "platform/file_system.h"
#include "platform/module.h"
#include "platform/windows/system.h"

namespace starwheel {
namespace {

std::filesystem::path shared_folder(const char* name) {
    return absolute_path(libexec_folder() / "../../share/starwheel" / name);
}

// A build in MSYS2 has none, and uses those that are installed there.
bool has_own_rules() {
    return is_folder(shared_folder("fontconfig"));
}

const FcChar8* as_fc_string(const std::string& text) {
    return reinterpret_cast<const FcChar8*>(text.c_str());
}

}  // namespace

void prepare_default_font_config() {
    [[maybe_unused]] static const bool is_set =
        has_own_rules() && FcConfigSetCurrent(load_font_config()) != FcFalse;
}

FcConfig* load_font_config() {
    if (!has_own_rules()) return FcInitLoadConfigAndFonts();
    // A cache holds names in the code page of the process that wrote it, so each has its own.
    const std::string folders = fmt::format(R"(<fontconfig>
  <dir salt="{0}">WINDOWSFONTDIR</dir>
  <dir salt="{0}">WINDOWSUSERFONTDIR</dir>
  <cachedir>LOCAL_APPDATA_FONTCONFIG_CACHE</cachedir>
</fontconfig>)",
                                            ::GetACP());
    FcConfig* const config = FcConfigCreate();
    if (config == nullptr) return nullptr;
    FcConfigParseAndLoadFromMemory(config, as_fc_string(folders), FcTrue);
    const std::string rules = path_in_code_page(shared_folder("fontconfig"));
    const std::string fonts = path_in_code_page(shared_folder("fonts"));
    if (!rules.empty()) FcConfigParseAndLoad(config, as_fc_string(rules), FcTrue);
    FcConfigBuildFonts(config);
    if (!fonts.empty()) FcConfigAppFontAddDir(config, as_fc_string(fonts));
    return config;
}

}  // namespace starwheel
