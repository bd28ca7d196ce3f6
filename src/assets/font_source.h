// Turns a font's name or file into something that Pango draws with. Part of the module for text.
#pragma once

#include <map>

#include "assets/font_config.h"
#include "assets/font_match.h"

namespace starwheel {

template <class T>
using GObjectPtr = std::unique_ptr<T, Releaser<g_object_unref>>;

struct PangoSelection {
    GObjectPtr<PangoFontMap> map;
    FontMatch match;          // Has no face if the system chooses the family.
    std::string family = {};  // The face's own, for notes.
};

// A system font, or the faces in a file.
class FontSource {
public:
    // Each is false if there is no such font.
    bool open_named(const char* name);
    bool open_file(const char* path);

    // `style` chooses among a file's faces.
    const PangoSelection& select(std::string_view style);

private:
    PangoSelection selection_of(FontMatch match);

    std::unique_ptr<FcConfig, Releaser<FcConfigDestroy>> config_{load_font_config()};
    std::unique_ptr<FcFontSet, Releaser<FcFontSetDestroy>> file_faces_{FcFontSetCreate()};
    std::map<std::string, PangoSelection, std::less<>> selections_;  // By style.
    int faces_added_ = 0;
};

}  // namespace starwheel
