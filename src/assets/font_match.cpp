// Pango and Fontconfig always answer with some font, and do not say how near it is. So the face is
// chosen here, and Pango is then given that face alone.
#include "assets/font_match.h"

#include <pango/pangofc-fontmap.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace starwheel {
namespace {

using Faces = std::vector<FcPattern*>;

// Names are compared without regard to case, spaces, hyphens or commas.
std::string folded(std::string_view name) {
    std::string key;
    for (const char letter : name) {
        if (letter != ' ' && letter != '-' && letter != ',') key += g_ascii_tolower(letter);
    }
    return key;
}

template <class Test>
bool any_name(const FcPattern* face, const char* property, const Test& test) {
    for (int i = 0; !font_property(face, property, i).empty(); ++i) {
        if (test(folded(font_property(face, property, i)))) return true;
    }
    return false;
}

bool has_name(const FcPattern* face, const char* property, const std::string& key) {
    return any_name(face, property, [&](const std::string& name) { return name == key; });
}

int number_of(const FcPattern* face, const char* property) {
    int number = 0;
    FcPatternGetInteger(face, property, 0, &number);
    return number;
}

// A variable face has a range of weights or widths, and any other face has one.
double nearest_value(const FcPattern* face, const char* property, double wanted) {
    double least = wanted;
    double most = wanted;
    FcRange* range = nullptr;
    if (FcPatternGetRange(face, property, 0, &range) == FcResultMatch) {
        FcRangeGetDouble(range, &least, &most);
    } else if (FcPatternGetDouble(face, property, 0, &least) == FcResultMatch) {
        most = least;
    }
    return std::max(least, std::min(wanted, most));
}

// What style words ask for, in Fontconfig's units.
struct Style {
    FontDescription description;
    double weight = FC_WEIGHT_REGULAR;
    double width = FC_WIDTH_NORMAL;
    bool is_slanted = false;
    bool names_weight = false;
};

// There is none if some word is not a style.
std::optional<Style> parse_style(std::string_view words) {
    // Pango knows "Extra-Bold", and fonts often call it "Extra Bold".
    std::string text = "x, ";
    for (const char letter : words) {
        const bool follows_prefix = text.ends_with("extra") || text.ends_with("semi") ||
                                    text.ends_with("demi") || text.ends_with("ultra");
        const bool is_axis = text.find('@') != std::string::npos;
        text += is_axis ? letter : letter == ' ' && follows_prefix ? '-' : g_ascii_tolower(letter);
    }
    Style style{FontDescription(pango_font_description_from_string(text.c_str()))};
    PangoFontDescription* const parsed = style.description.get();
    const char* const family = pango_font_description_get_family(parsed);
    if (family == nullptr || folded(family) != "x") return std::nullopt;
    // Pango takes a number for a size, where CSS and font sites mean a weight.
    const int number = pango_font_description_get_size(parsed) / PANGO_SCALE;
    if (number >= 100 && number <= 1000)
        pango_font_description_set_weight(parsed, static_cast<PangoWeight>(number));
    const int weight = pango_font_description_get_weight(parsed);
    constexpr double widths[] = {50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200};
    style.weight = FcWeightFromOpenTypeDouble(weight);
    style.width = widths[pango_font_description_get_stretch(parsed)];
    style.is_slanted = pango_font_description_get_style(parsed) != PANGO_STYLE_NORMAL;
    style.names_weight = weight != PANGO_WEIGHT_NORMAL || number == weight ||
                         text.find("regular") != std::string::npos;
    return style;
}

// As in CSS, width matters most, then slant, then weight. Of equals, a fixed face and a newer
// version come first.
auto distance_to(const FcPattern* face, const Style& style) {
    return std::tuple(
        std::floor(std::abs(nearest_value(face, FC_WIDTH, style.width) - style.width)),
        (number_of(face, FC_SLANT) != FC_SLANT_ROMAN) != style.is_slanted,
        std::abs(nearest_value(face, FC_WEIGHT, style.weight) - style.weight),
        has_flag(face, FC_VARIABLE), -number_of(face, FC_FONTVERSION));
}

// With `may_synthesize`, Pango slants or thickens a face that falls short of the style.
FontMatch nearest_face(const Faces& faces, const Style& style, std::string_view name,
                       bool may_synthesize) {
    const FcPattern* const best = *std::ranges::min_element(
        faces, {}, [&](const FcPattern* face) { return distance_to(face, style); });
    const double weight = nearest_value(best, FC_WEIGHT, style.weight);
    const double width = nearest_value(best, FC_WIDTH, style.width);
    FontPattern face(FcPatternDuplicate(best));
    std::string axes;
    if (has_flag(best, FC_VARIABLE)) {
        axes = "wght=" + std::to_string(std::lround(FcWeightToOpenTypeDouble(weight))) +
               ",wdth=" + std::to_string(std::lround(width));
        for (const char* property : {FC_WEIGHT, FC_WIDTH, FC_VARIABLE})
            FcPatternDel(face.get(), property);
        FcPatternAddDouble(face.get(), FC_WEIGHT, weight);
        FcPatternAddDouble(face.get(), FC_WIDTH, width);
        FcPatternAddBool(face.get(), FC_VARIABLE, FcFalse);
    }
    FontDescription description(pango_fc_font_description_from_pattern(face.get(), FALSE));
    const PangoFontDescription* const asked = style.description.get();
    pango_font_description_set_variant(description.get(),
                                       pango_font_description_get_variant(asked));
    if (const char* const own = pango_font_description_get_variations(asked))
        axes.append(axes.empty() ? "" : ",").append(own);
    if (!axes.empty()) pango_font_description_set_variations(description.get(), axes.c_str());

    const bool lacks_weight =
        style.names_weight &&
        std::abs(FcWeightToOpenTypeDouble(weight) - FcWeightToOpenTypeDouble(style.weight)) > 25;
    const bool lacks_width = style.width != FC_WIDTH_NORMAL && std::abs(width - style.width) > 1;
    const bool lacks_slant = style.is_slanted && number_of(best, FC_SLANT) == FC_SLANT_ROMAN;
    if (may_synthesize && lacks_weight)
        pango_font_description_set_weight(description.get(),
                                          pango_font_description_get_weight(asked));
    if (may_synthesize && lacks_slant)
        pango_font_description_set_style(description.get(),
                                         pango_font_description_get_style(asked));
    FontMatch match{std::move(face), std::move(description)};
    if (lacks_weight || lacks_width || lacks_slant) {
        std::string own(font_property(best, FC_FAMILY));
        if (!has_flag(best, FC_VARIABLE)) own += ' ' + std::string(font_property(best, FC_STYLE));
        match.note = "there is no font \"" + std::string(name) +
                     "\", so it is drawn from the nearest style of its family, \"" + own + '"';
    }
    return match;
}

template <class Test>
Faces faces_where(const Faces& faces, const Test& test) {
    Faces kept;
    std::ranges::copy_if(faces, std::back_inserter(kept), test);
    return kept;
}

FontMatch plainest_face(const Faces& faces) {
    return nearest_face(faces, *parse_style(""), "", false);
}

// A style by the name that the font gives it, as a variable font's named instances have.
Faces with_style_name(const Faces& faces, std::string_view words) {
    const std::string key = folded(words);
    return faces_where(faces, [&](const FcPattern* face) {
        return !key.empty() && folded(font_property(face, FC_STYLE)) == key;
    });
}

std::optional<FontMatch> match_in_family(const Faces& faces, std::string_view name,
                                         size_t family_length, bool may_synthesize) {
    const std::string key = folded(name.substr(0, family_length));
    const std::string_view words = name.substr(std::min(family_length + 1, name.size()));
    Faces family =
        faces_where(faces, [&](const FcPattern* face) { return has_name(face, FC_FAMILY, key); });
    if (const Faces named = with_style_name(family, words); !named.empty())
        return plainest_face(named);
    const std::optional<Style> style = parse_style(words);
    if (!style) return std::nullopt;
    // A width is often a family of its own, so "Roboto Bold Condensed" is in "Roboto Condensed".
    if (style->width != FC_WIDTH_NORMAL) {
        const auto is_that_width = [&](const std::string& other) {
            if (!other.starts_with(key)) return false;
            const std::optional<Style> rest = parse_style(other.substr(key.size()));
            return rest && rest->width == style->width;
        };
        for (FcPattern* const face : faces) {
            if (any_name(face, FC_FAMILY, is_that_width)) family.push_back(face);
        }
    }
    if (family.empty()) return std::nullopt;
    return nearest_face(family, *style, name, may_synthesize);
}

// The longest family is tried first, since its last word may pass for a style: Times New Roman.
std::optional<FontMatch> match_name(const Faces& faces, std::string_view name,
                                    bool may_synthesize) {
    std::optional<FontMatch> nearest;
    for (size_t end = name.size(); end != std::string_view::npos && end > 0;
         end = name.find_last_of(" ,", end - 1)) {
        std::optional<FontMatch> match = match_in_family(faces, name, end, may_synthesize);
        if (match && match->note.empty()) return match;
        if (!nearest) nearest = std::move(match);
    }
    const std::string key = folded(name);
    const Faces named = faces_where(faces, [&](const FcPattern* face) {
        return has_name(face, FC_FULLNAME, key) || has_name(face, FC_POSTSCRIPT_NAME, key);
    });
    if (!named.empty()) return plainest_face(named);
    return nearest;
}

}  // namespace

std::string_view font_property(const FcPattern* face, const char* property, int index) {
    FcChar8* text = nullptr;
    return FcPatternGetString(face, property, index, &text) == FcResultMatch
               ? reinterpret_cast<const char*>(text)
               : "";
}

bool has_flag(const FcPattern* face, const char* property) {
    FcBool flag = FcFalse;
    FcPatternGetBool(face, property, 0, &flag);
    return flag != FcFalse;
}

std::optional<FontMatch> match_named_font(const Faces& faces, std::string_view name) {
    return match_name(faces, name, true);
}

FontMatch match_font_in_file(const Faces& faces, std::string_view name) {
    // The low half of an index counts the fonts of a collection, and the high half their instances.
    const Faces first = faces_where(faces, [&](const FcPattern* face) {
        return (number_of(face, FC_INDEX) & 0xffff) == (number_of(faces[0], FC_INDEX) & 0xffff);
    });
    if (name.empty()) return plainest_face(first);
    if (auto match = match_name(faces, name, false)) return std::move(*match);
    const std::string whole =
        std::string(font_property(faces[0], FC_FAMILY)) + ' ' + std::string(name);
    if (auto match = match_name(faces, whole, false)) return std::move(*match);
    FontMatch match = plainest_face(first);
    if (faces.size() > 1) {
        match.note = "the font file has no style \"" + std::string(name) + "\", so its \"" +
                     std::string(font_property(match.face.get(), FC_STYLE)) + "\" stands in";
    }
    return match;
}

FontDescription describe_generic_font(std::string_view name) {
    const size_t end = std::min(name.find_first_of(" ,"), name.size());
    const std::string family(name.substr(0, end));
    constexpr std::string_view generics[] = {"sans",     "sansserif", "serif",  "monospace",
                                             "systemui", "cursive",   "fantasy"};
    std::optional<Style> style = parse_style(name.substr(std::min(end + 1, name.size())));
    if (!style || std::ranges::count(generics, folded(family)) == 0) return nullptr;
    pango_font_description_set_family(style->description.get(), family.c_str());
    return std::move(style->description);
}

}  // namespace starwheel
