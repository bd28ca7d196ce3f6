#include <cairo.h>

#include <memory>
#include <numbers>

#include "workload.h"

namespace rivals {

namespace {

std::shared_ptr<cairo_t> cairoContext(Target& s) {
    s.bgra = true;
    cairo_surface_t* surface = cairo_image_surface_create_for_data(
        reinterpret_cast<uint8_t*>(s.pixels.data()), CAIRO_FORMAT_ARGB32, s.w, s.h, s.w * 4);
    std::shared_ptr<cairo_t> context(cairo_create(surface), cairo_destroy);
    cairo_surface_destroy(surface);
    return context;
}

}  // namespace

Draw cairoSprites(Target& s, const char* png, bool bilinear) {
    const std::shared_ptr<cairo_surface_t> sprite(cairo_image_surface_create_from_png(png),
                                                  cairo_surface_destroy);
    return [&s, context = cairoContext(s), sprite, bilinear](int frame) {
        cairo_t* cr = context.get();
        cairo_set_source_rgb(cr, 0, 0, 0);
        cairo_paint(cr);
        const double side = cairo_image_surface_get_width(sprite.get());
        forVisibleStars(s, frame, [&](const Star& p) {
            const double radius = std::min(48.0, 10.0 / p.z);
            cairo_save(cr);
            cairo_translate(cr, p.x - radius, p.y - radius);
            cairo_scale(cr, 2 * radius / side, 2 * radius / side);
            cairo_set_source_surface(cr, sprite.get(), 0, 0);
            if (bilinear) cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
            cairo_paint(cr);
            cairo_restore(cr);
        });
        cairo_surface_flush(cairo_get_target(cr));
    };
}

Draw cairoStars(Target& s, bool streaks) {
    return [&s, context = cairoContext(s), streaks](int frame) {
        cairo_t* cr = context.get();
        cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
        cairo_set_source_rgb(cr, 0, 0, 0);
        cairo_paint(cr);
        cairo_set_operator(cr, CAIRO_OPERATOR_ADD);
        forVisibleStars(s, frame, [&](const Star& p) {
            cairo_set_source_rgb(cr, p.channel(0), p.channel(1), p.channel(2));
            if (streaks) {
                Tail tail = tailOf(s, p);
                cairo_set_line_width(cr, p.width());
                cairo_move_to(cr, p.x, p.y);
                cairo_rel_line_to(cr, tail.ux * tail.length, tail.uy * tail.length);
                cairo_stroke(cr);
            } else {
                cairo_arc(cr, p.x, p.y, p.radius(), 0, 2 * std::numbers::pi_v<float>);
                cairo_fill(cr);
            }
        });
        cairo_surface_flush(cairo_get_target(cr));
    };
}

}  // namespace rivals
