// Text through Pango. This is a module of its own, loaded only for a scene that needs it.
#include "assets/pango_text.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-font.h>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "assets/font_source.h"

namespace starwheel {
namespace {

// Scripts whose letters touch, through their strokes or along a headline. web/src/text_runs.ts has
// the same list.
constexpr GUnicodeScript joined_scripts[] = {G_UNICODE_SCRIPT_ARABIC,
                                             G_UNICODE_SCRIPT_SYRIAC,
                                             G_UNICODE_SCRIPT_NKO,
                                             G_UNICODE_SCRIPT_MANDAIC,
                                             G_UNICODE_SCRIPT_MONGOLIAN,
                                             G_UNICODE_SCRIPT_PHAGS_PA,
                                             G_UNICODE_SCRIPT_ADLAM,
                                             G_UNICODE_SCRIPT_HANIFI_ROHINGYA,
                                             G_UNICODE_SCRIPT_MANICHAEAN,
                                             G_UNICODE_SCRIPT_SOGDIAN,
                                             G_UNICODE_SCRIPT_PSALTER_PAHLAVI,
                                             G_UNICODE_SCRIPT_DEVANAGARI,
                                             G_UNICODE_SCRIPT_BENGALI,
                                             G_UNICODE_SCRIPT_GURMUKHI,
                                             G_UNICODE_SCRIPT_SYLOTI_NAGRI,
                                             G_UNICODE_SCRIPT_TIRHUTA,
                                             G_UNICODE_SCRIPT_MODI,
                                             G_UNICODE_SCRIPT_SHARADA,
                                             G_UNICODE_SCRIPT_NEWA,
                                             G_UNICODE_SCRIPT_OGHAM};

int units(double pixels) {
    return pango_units_from_double(pixels);
}

void add_attribute(PangoAttrList* list, PangoAttribute* attribute, ptrdiff_t start, ptrdiff_t end) {
    attribute->start_index = static_cast<guint>(start);
    attribute->end_index = static_cast<guint>(end);
    pango_attr_list_change(list, attribute);
}

// Spaces, digits and punctuation count as part of the script before them. Pango leaves out optional
// ligatures where it has a spacing, even of 0, so letters keep their shapes as the spacing changes.
void space_letters(const char* text, double spacing, PangoAttrList* list) {
    PangoScriptIter* const run = pango_script_iter_new(text, -1);
    do {
        const char* start = nullptr;
        const char* end = nullptr;
        PangoScript script{};
        pango_script_iter_get_range(run, &start, &end, &script);
        if (std::ranges::count(joined_scripts, static_cast<GUnicodeScript>(script)) == 0)
            add_attribute(list, pango_attr_letter_spacing_new(units(spacing)), start - text,
                          end - text);
    } while (pango_script_iter_next(run) != FALSE);
    pango_script_iter_free(run);
}

// Joiners, variation selectors and spaces need no glyph.
bool is_visible(gunichar character) {
    return g_unichar_isgraph(character) != FALSE && pango_is_zero_width(character) == FALSE &&
           (character < 0xfe00 || character > 0xfe0f);
}

// Pango takes emoji from the system's emoji font, even if the font asked for is one too.
void keep_own_emoji(const FcPattern* face, PangoLayout* layout, PangoAttrList* list) {
    FcCharSet* own = nullptr;
    if (FcPatternGetCharSet(face, FC_CHARSET, 0, &own) != FcResultMatch) return;
    const char* const text = pango_layout_get_text(layout);
    int count = 0;
    const PangoLogAttr* const boundaries = pango_layout_get_log_attrs_readonly(layout, &count);
    const char* start = text;
    const char* at = text;
    bool has_all = true;
    for (int i = 1; i < count; ++i) {
        const gunichar character = g_utf8_get_char(at);
        has_all =
            has_all && (!is_visible(character) || FcCharSetHasChar(own, character) != FcFalse);
        at = g_utf8_next_char(at);
        if (boundaries[i].is_cursor_position == 0) continue;
        if (has_all) add_attribute(list, pango_attr_fallback_new(FALSE), start - text, at - text);
        start = at;
        has_all = true;
    }
}

GObjectPtr<PangoLayout> lay_out(const PangoSelection& font, const TextSpec& spec) {
    // Without hinting, a scene has one composition at every size.
    const GObjectPtr<PangoContext> context(pango_font_map_create_context(font.map.get()));
    cairo_font_options_t* const options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context.get(), options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context.get(), FALSE);

    GObjectPtr<PangoLayout> layout(pango_layout_new(context.get()));
    PangoFontDescription* const description = font.match.description.get();
    pango_font_description_set_absolute_size(description, std::max(spec.size, 0.5) * PANGO_SCALE);
    pango_layout_set_font_description(layout.get(), description);
    pango_layout_set_text(layout.get(), spec.text.data(), static_cast<int>(spec.text.size()));
    PangoAttrList* const attributes = pango_attr_list_new();
    space_letters(pango_layout_get_text(layout.get()), spec.letter_spacing, attributes);
    if (font.match.face && has_flag(font.match.face.get(), FC_COLOR))
        keep_own_emoji(font.match.face.get(), layout.get(), attributes);
    pango_layout_set_attributes(layout.get(), attributes);
    pango_attr_list_unref(attributes);
    pango_layout_set_width(layout.get(), spec.most_width > 0 ? units(spec.most_width) : -1);
    pango_layout_set_wrap(layout.get(), spec.breaks_words ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD);
    if (spec.align == Align::justify) {
        pango_layout_set_justify(layout.get(), TRUE);
    } else {
        pango_layout_set_alignment(layout.get(), static_cast<PangoAlignment>(spec.align));
    }
    return layout;
}

// The lines, and any glyph that overhangs them.
PangoRectangle box_of(PangoLayout* layout) {
    PangoRectangle ink;
    PangoRectangle lines;
    pango_layout_get_pixel_extents(layout, &ink, &lines);
    if (ink.width == 0) return lines;
    const int top = std::min(ink.y, lines.y);
    return {ink.x, top, ink.width, std::max(ink.y + ink.height, lines.y + lines.height) - top};
}

// A scroller may be wider than any one of Cairo's surfaces. `paint(cairo)` starts at the layout's
// origin, and `take_row(bytes, left, width, y)` gets each row of each strip.
template <class Paint, class TakeRow>
void draw_in_strips(PangoLayout* layout, int margin, Size size, cairo_format_t format,
                    const Paint& paint, const TakeRow& take_row) {
    constexpr int strip = 16384;
    const PangoRectangle box = box_of(layout);
    for (int left = 0; left < size.width; left += strip) {
        const int width = std::min(strip, size.width - left);
        cairo_surface_t* const surface = cairo_image_surface_create(format, width, size.height);
        cairo_t* const cairo = cairo_create(surface);
        cairo_move_to(cairo, margin - left - box.x, margin - box.y);
        paint(cairo);
        cairo_surface_flush(surface);
        const uint8_t* row = cairo_image_surface_get_data(surface);
        for (int y = 0; row != nullptr && y < size.height;
             ++y, row += cairo_image_surface_get_stride(surface))
            take_row(row, left, width, y);
        cairo_destroy(cairo);
        cairo_surface_destroy(surface);
    }
}

const FcPattern* face_of(const PangoGlyphItem& run) {
    PangoFont* const font = run.item->analysis.font;
    return font != nullptr ? pango_fc_font_get_pattern(PANGO_FC_FONT(font)) : nullptr;
}

template <class Visit>
void for_each_run(PangoLayout* layout, const Visit& visit) {
    for (const GSList* line = pango_layout_get_lines_readonly(layout); line != nullptr;
         line = line->next) {
        for (const GSList* run = static_cast<PangoLayoutLine*>(line->data)->runs; run != nullptr;
             run = run->next)
            visit(*static_cast<const PangoGlyphItem*>(run->data));
    }
}

// Adds the glyphs to Cairo's path, except those of colour fonts that are pictures: Cairo would
// trace their pixels in steps.
void add_contours(PangoLayout* layout, cairo_t* cairo) {
    double left = 0;
    double top = 0;
    cairo_get_current_point(cairo, &left, &top);
    PangoLayoutIter* const place = pango_layout_get_iter(layout);
    do {
        const PangoGlyphItem* const run = pango_layout_iter_get_run_readonly(place);
        const FcPattern* const face = run != nullptr ? face_of(*run) : nullptr;
        if (face == nullptr || (has_flag(face, FC_COLOR) && !has_flag(face, FC_OUTLINE))) continue;
        PangoRectangle box;
        pango_layout_iter_get_run_extents(place, nullptr, &box);
        cairo_move_to(cairo, left + pango_units_to_double(box.x + run->start_x_offset),
                      top + pango_units_to_double(pango_layout_iter_get_run_baseline(place)));
        pango_cairo_glyph_string_path(cairo, run->item->analysis.font, run->glyphs);
    } while (pango_layout_iter_next_run(place) != FALSE);
    pango_layout_iter_free(place);
}

TextTraits traits_of(const PangoSelection& font, PangoLayout* layout) {
    TextTraits traits;
    const char* const text = pango_layout_get_text(layout);
    std::vector<std::string> missing;
    std::map<std::string, std::vector<std::string>> borrowed;  // By the family that has them.
    for_each_run(layout, [&](const PangoGlyphItem& run) {
        const FcPattern* const face = face_of(run);
        const bool is_color = face != nullptr && has_flag(face, FC_COLOR);
        traits.has_color_glyphs = traits.has_color_glyphs || is_color;
        // Emoji are expected to come from an emoji font.
        const bool is_borrowed =
            face != nullptr && font.match.face && !is_color &&
            font_property(face, FC_FILE) != font_property(font.match.face.get(), FC_FILE);
        const char* const start = text + run.item->offset;
        for (const char* at = start; at < start + run.item->length; at = g_utf8_next_char(at)) {
            const gunichar character = g_utf8_get_char(at);
            if (!is_visible(character)) continue;
            const std::string bytes(at, static_cast<size_t>(g_utf8_next_char(at) - at));
            const bool is_box =
                std::any_of(run.glyphs->glyphs, run.glyphs->glyphs + run.glyphs->num_glyphs,
                            [&](const PangoGlyphInfo& info) {
                                return info.glyph == PANGO_GET_UNKNOWN_GLYPH(character);
                            });
            if (is_box) {
                missing.push_back(bytes);
            } else if (is_borrowed) {
                borrowed[std::string(font_property(face, FC_FAMILY))].push_back(bytes);
            }
        }
    });
    if (!font.match.note.empty()) traits.notes.push_back(font.match.note);
    for (const auto& [family, characters] : borrowed)
        traits.notes.push_back("the font \"" + font.family + "\" lacks " +
                               list_characters(characters) + ", for which \"" + family +
                               "\" stands in");
    if (!missing.empty()) {
        traits.notes.push_back("no font has " + list_characters(missing) + ", so boxes stand in");
    } else if (pango_layout_get_unknown_glyphs_count(layout) > 0) {
        traits.notes.emplace_back("no font has some of the text's characters, so boxes stand in");
    }
    return traits;
}

class PangoTypeface final : public Typeface {
public:
    bool open(const char* name, bool is_file) {
        return is_file ? source_.open_file(name) : source_.open_named(name);
    }

    [[nodiscard]] TextTraits inspect(const TextSpec& spec) const override {
        const std::scoped_lock lock(mutex_);
        const PangoSelection& font = source_.select(spec.style);
        return traits_of(font, lay_out(font, spec).get());
    }

    [[nodiscard]] TextMetrics measure(const TextSpec& spec) const override {
        const std::scoped_lock lock(mutex_);
        const auto layout = lay_out(source_.select(spec.style), spec);
        const PangoRectangle box = box_of(layout.get());
        return {{box.width, box.height}, pango_layout_get_line_count(layout.get())};
    }

    void draw(const TextSpec& spec, int margin, CoverageMask& mask) const override {
        const std::scoped_lock lock(mutex_);
        const auto layout = lay_out(source_.select(spec.style), spec);
        const auto paint = [&](cairo_t* cairo) {
            pango_cairo_show_layout(cairo, layout.get());
            if (spec.outline <= 0) return;
            add_contours(layout.get(), cairo);
            cairo_set_line_width(cairo, 2 * spec.outline);
            cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
            cairo_stroke(cairo);
        };
        draw_in_strips(layout.get(), margin, mask.size, CAIRO_FORMAT_A8, paint,
                       [&](const uint8_t* row, int left, int width, int y) {
                           std::copy_n(row, width, mask.row(y) + left);
                       });
    }

    void draw_in_color(const TextSpec& spec, int margin, uint8_t level,
                       Image& image) const override {
        const std::scoped_lock lock(mutex_);
        const auto layout = lay_out(source_.select(spec.style), spec);
        const auto paint = [&](cairo_t* cairo) {
            const double grey = level / 255.0;
            cairo_set_source_rgb(cairo, grey, grey, grey);
            pango_cairo_show_layout(cairo, layout.get());
        };
        const auto take_row = [&](const uint8_t* row, int left, int width, int y) {
            for (int x = 0; x < width; ++x, row += sizeof(uint32_t)) {
                uint32_t argb = 0;
                std::memcpy(&argb, row, sizeof argb);
                image.row(y)[left + x] = {
                    static_cast<uint8_t>(argb >> 16), static_cast<uint8_t>(argb >> 8),
                    static_cast<uint8_t>(argb), static_cast<uint8_t>(argb >> 24)};
            }
        };
        draw_in_strips(layout.get(), margin, image.size, CAIRO_FORMAT_ARGB32, paint, take_row);
    }

private:
    mutable std::mutex mutex_;
    mutable FontSource source_;
};

}  // namespace

Typeface* starwheel_open_typeface(const char* name, bool is_file) {
    auto typeface = std::make_unique<PangoTypeface>();
    return typeface->open(name, is_file) ? typeface.release() : nullptr;
}

}  // namespace starwheel
