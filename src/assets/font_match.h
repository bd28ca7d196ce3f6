// Finds the face that a font's name means. Part of the module for text.
#pragma once

#include <fontconfig/fontconfig.h>
#include <pango/pango.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace starwheel {

template <auto release>
struct Releaser {
    template <class T>
    void operator()(T* object) const {
        release(object);
    }
};
using FontPattern = std::unique_ptr<FcPattern, Releaser<FcPatternDestroy>>;
using FontDescription =
    std::unique_ptr<PangoFontDescription, Releaser<pango_font_description_free>>;

struct FontMatch {
    FontPattern face;             // A variable face has been given one weight and one width.
    FontDescription description;  // Its style, for Pango to vary it and to find fallbacks by.
    std::string note = {};        // If the face is only the nearest to what was asked.
};

// A text property of a face, or "".
std::string_view font_property(const FcPattern* face, const char* property, int index = 0);
bool has_flag(const FcPattern* face, const char* property);

// The name is a family and then a style, as in "Inter Semi-Bold Italic", or a face's full name.
// There is no match if none of the faces is of that family.
std::optional<FontMatch> match_named_font(const std::vector<FcPattern*>& faces,
                                          std::string_view name);

// Among the faces of one file, of which there is at least one. The name is a style, with or without
// the file's family. Any other name gives the file's first face, at its regular weight.
FontMatch match_font_in_file(const std::vector<FcPattern*>& faces, std::string_view name);

// A name such as "Serif Bold", for which the system chooses the family.
FontDescription describe_generic_font(std::string_view name);

}  // namespace starwheel
