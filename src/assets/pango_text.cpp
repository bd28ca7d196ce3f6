// Text through Pango. This is a module of its own, loaded only for a scene that needs it.
#include "assets/pango_text.h"

#include <fontconfig/fontconfig.h>
// Must follow fontconfig.h.
#include <fontconfig/fcfreetype.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include <cmath>
#include <cstring>
#include <memory>
#include <mutex>

namespace starwheel {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(void*)>;
using Description = std::unique_ptr<PangoFontDescription, void (*)(PangoFontDescription*)>;

int units(double pixels) {
    return pango_units_from_double(pixels);
}

class PangoTypeface final : public Typeface {
public:
    bool open_named(const char* name) {
        // The whole may be a family whose last word passes for a style, as in Times New Roman.
        if (has_family(name)) {
            pango_font_description_set_family(font_.get(), name);
            return true;
        }
        font_.reset(pango_font_description_from_string(name));
        const char* const family = pango_font_description_get_family(font_.get());
        return family != nullptr && has_family(family);
    }

    bool open_file(const char* path) {
        const auto* const file = reinterpret_cast<const FcChar8*>(path);
        int faces = 0;
        FcPattern* const pattern = FcFreeTypeQuery(file, 0, nullptr, &faces);
        if (pattern == nullptr) return false;
        font_.reset(pango_fc_font_description_from_pattern(pattern, FALSE));
        FcPatternDestroy(pattern);
        FcConfig* const config = FcInitLoadConfigAndFonts();
        FcConfigAppFontAddFile(config, file);
        // A name of its own keeps a system font of the same family from standing in for it.
        constexpr const char* family = "Starwheel's font file";
        const FcFontSet* const added = FcConfigGetFonts(config, FcSetApplication);
        for (int i = 0; added != nullptr && i < added->nfont; ++i) {
            FcPatternDel(added->fonts[i], FC_FAMILY);
            FcPatternAddString(added->fonts[i], FC_FAMILY,
                               reinterpret_cast<const FcChar8*>(family));
        }
        pango_font_description_set_family(font_.get(), family);
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map_.get()), config);
        FcConfigDestroy(config);
        return true;
    }

    [[nodiscard]] TextBlock measure(const Typesetting& setting) const override {
        const std::scoped_lock lock(mutex_);
        const auto layout = lay_out(setting);
        const PangoRectangle box = box_of(layout.get());
        return {{box.width, box.height},
                pango_layout_get_line_count(layout.get()),
                pango_layout_get_unknown_glyphs_count(layout.get()) > 0};
    }

    void draw(const Typesetting& setting, int margin, Stencil& stencil) const override {
        const std::scoped_lock lock(mutex_);
        const auto layout = lay_out(setting);
        const PangoRectangle box = box_of(layout.get());
        // A scroller may be wider than any one of Cairo's surfaces.
        constexpr int strip = 16384;
        for (int left = 0; left < stencil.size.width; left += strip) {
            const int width = std::min(strip, stencil.size.width - left);
            cairo_surface_t* const surface =
                cairo_image_surface_create(CAIRO_FORMAT_A8, width, stencil.size.height);
            cairo_t* const cairo = cairo_create(surface);
            cairo_move_to(cairo, margin - left - box.x, margin - box.y);
            pango_cairo_show_layout(cairo, layout.get());
            if (setting.outline > 0) {
                pango_cairo_layout_path(cairo, layout.get());
                cairo_set_line_width(cairo, 2 * setting.outline);
                cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
                cairo_stroke(cairo);
            }
            cairo_surface_flush(surface);
            const uint8_t* row = cairo_image_surface_get_data(surface);
            for (int y = 0; row != nullptr && y < stencil.size.height;
                 ++y, row += cairo_image_surface_get_stride(surface))
                std::copy_n(row, width, stencil.row(y) + left);
            cairo_destroy(cairo);
            cairo_surface_destroy(surface);
        }
    }

private:
    bool has_family(const char* name) const {
        PangoFontFamily** families = nullptr;
        int count = 0;
        pango_font_map_list_families(map_.get(), &families, &count);
        const bool found = std::any_of(families, families + count, [&](PangoFontFamily* family) {
            return g_ascii_strcasecmp(pango_font_family_get_name(family), name) == 0;
        });
        g_free(families);
        return found || g_ascii_strcasecmp(name, "sans-serif") == 0;
    }

    // The lines, and any ink that overhangs them.
    static PangoRectangle box_of(PangoLayout* layout) {
        PangoRectangle ink;
        PangoRectangle lines;
        pango_layout_get_pixel_extents(layout, &ink, &lines);
        if (ink.width == 0) return lines;
        const int top = std::min(ink.y, lines.y);
        return {ink.x, top, ink.width, std::max(ink.y + ink.height, lines.y + lines.height) - top};
    }

    [[nodiscard]] Owned<PangoLayout> lay_out(const Typesetting& setting) const {
        // Without hinting, a scene has one composition at every size.
        const Owned<PangoContext> context(pango_font_map_create_context(map_.get()),
                                          g_object_unref);
        cairo_font_options_t* const options = cairo_font_options_create();
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
        pango_cairo_context_set_font_options(context.get(), options);
        cairo_font_options_destroy(options);
        pango_context_set_round_glyph_positions(context.get(), FALSE);

        Owned<PangoLayout> layout(pango_layout_new(context.get()), g_object_unref);
        pango_font_description_set_absolute_size(font_.get(),
                                                 std::max(setting.size, 0.5) * PANGO_SCALE);
        pango_layout_set_font_description(layout.get(), font_.get());
        pango_layout_set_text(layout.get(), setting.text.data(),
                              static_cast<int>(setting.text.size()));
        PangoAttrList* const attributes = pango_attr_list_new();
        pango_attr_list_insert(attributes,
                               pango_attr_letter_spacing_new(units(setting.letter_spacing)));
        pango_layout_set_attributes(layout.get(), attributes);
        pango_attr_list_unref(attributes);
        pango_layout_set_width(layout.get(),
                               setting.most_width > 0 ? units(setting.most_width) : -1);
        pango_layout_set_wrap(layout.get(),
                              setting.breaks_words ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD);
        pango_layout_set_alignment(layout.get(), static_cast<PangoAlignment>(setting.align));
        return layout;
    }

    mutable std::mutex mutex_;
    Owned<PangoFontMap> map_{pango_cairo_font_map_new(), g_object_unref};
    Description font_{pango_font_description_new(), pango_font_description_free};
};

}  // namespace

Typeface* starwheel_open_typeface(const char* name, bool is_file) {
    auto typeface = std::make_unique<PangoTypeface>();
    return (is_file ? typeface->open_file(name) : typeface->open_named(name)) ? typeface.release()
                                                                              : nullptr;
}

}  // namespace starwheel
