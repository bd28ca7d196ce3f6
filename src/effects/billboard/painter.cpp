#include "effects/billboard/painter.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

#include "effects/occluder.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/billboard/painter.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/billboard/sampling-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// What lies under a run of pixels, summed over the parts. All is from 0 to 1.
struct ArtSums {
    Column<float> letter;
    Column<float> solid;  // The letters with their outline.
    Column<float> blur;
    Column<float> gradient;  // How far down its line a letter is.
    Column<float> picture[4];
    bool has_letters;
    bool has_picture;
};

// The share of light that the dust lets through to a block of pixels, found at every fourth pixel.
class DustShares {
public:
    DustShares(const BillboardFrame& frame, int left, int top) {
        Column<float> x;
        Column<float> y;
        Column<float> depth;
        Column<float> shown;
        const auto pixel = [&](int texel) {
            return static_cast<float>((texel + 0.5) * frame.texel_side);
        };
        for (size_t i = 0; i < batch_size; ++i) {
            x.values[i] = pixel(left + static_cast<int>(i % across) * spacing);
            y.values[i] = pixel(top + static_cast<int>(i / across) * spacing);
            depth.values[i] = static_cast<float>(frame.pose.depth);
            shares_.values[i] = 1;
        }
        for (const Occluder* occluder : frame.occluders) {
            occluder->transmittance(x.values, y.values, depth.values, count, shown.values);
            for (size_t i = 0; i < count; ++i) shares_.values[i] *= shown.values[i];
        }
    }

    // Within the block.
    [[nodiscard]] HWY_INLINE Floats at(size_t x, int y) const {
        const float* const upper = shares_.values + static_cast<size_t>(y / spacing) * across;
        const Floats down = splat(static_cast<float>(y % spacing) / spacing);
        const Floats along = hn::Mul(hn::Iota(f32, static_cast<float>(x)), splat(1.0F / spacing));
        const Ints node = hn::ConvertTo(i32, along);
        const auto column = [&](const float* first) HWY_ATTR {
            return mixed(floats_at(first, node), floats_at(first + across, node), down);
        };
        return mixed(column(upper), column(upper + 1), hn::Sub(along, hn::Floor(along)));
    }

private:
    static constexpr int spacing = 4;
    static constexpr size_t across = filter_run / spacing + 1;
    static constexpr size_t count = across * (billboard_job_rows / spacing + 1);
    static_assert(count <= batch_size);

    Column<float> shares_;
};

// Where a run of pixels falls on the plane.
struct PlaneRun {
    HWY_INLINE PlaneRun(const BillboardFrame& frame, Point2 first_pixel) {
        const BillboardPose& pose = frame.pose;
        const Point2 step = std::conj(pose.turn) / std::norm(pose.turn);
        const Point2 start = (first_pixel - pose.pivot) * step;
        const auto upright = static_cast<float>(pose.upright);
        for (size_t i = 0; i < filter_run; i += lanes) {
            const Floats index = hn::Iota(f32, static_cast<float>(i));
            const Floats across =
                scaled(index, static_cast<float>(step.real()), static_cast<float>(start.real()));
            const Floats down =
                scaled(index, static_cast<float>(step.imag()), static_cast<float>(start.imag()));
            const Floats nearness = scaled(down, static_cast<float>(pose.lean), upright);
            const Floats least = splat(upright / static_cast<float>(BillboardPose::most_distance));
            const Floats far = hn::Div(splat(upright), hn::Max(nearness, least));
            x.set(i, hn::Mul(hn::Mul(across, far), splat(static_cast<float>(1 / pose.scale))));
            y.set(i, hn::Mul(hn::Mul(down, far),
                             splat(static_cast<float>(1 / (pose.scale * pose.upright)))));
            distance.set(i, hn::IfThenElse(hn::Gt(nearness, least), far, splat(1e9F)));
        }
        constexpr size_t last = filter_run - 1;
        bounds =
            FloatRect{std::min(x.values[0], x.values[last]), std::min(y.values[0], y.values[last]),
                      std::max(x.values[0], x.values[last]), std::max(y.values[0], y.values[last])};
        footprint = pose.footprint({x.values[filter_run / 2], y.values[filter_run / 2]});
        bounds = bounds.grown(2 * std::max(footprint.real(), footprint.imag()) + frame.wave);
        for (size_t i = 0; frame.wave > 0 && i < filter_run; i += lanes) {
            const Floats lift =
                sine_of_turns(scaled(x.get(i), static_cast<float>(1 / frame.wave_length),
                                     static_cast<float>(frame.wave_phase)));
            y.set(i, hn::Add(y.get(i), hn::Mul(lift, splat(static_cast<float>(frame.wave)))));
        }
    }

    Column<float> x;
    Column<float> y;
    Column<float> distance;  // As a multiple of the pivot's.
    FloatRect bounds;
    Point2 footprint;
};

HWY_INLINE void add_letters(const BillboardArt& art, const FilterRun& run, float least_side,
                            ArtSums& sums) {
    Column<float> letter;
    Column<float> solid;
    if (!art.outlined.empty() && !read_means<1>(art.outlined, run, least_side, &solid)) return;
    if (!read_means<1>(art.letters, run, least_side, &letter) && art.outlined.empty()) return;
    sums.has_letters = true;
    // An enlarged edge is a slope that is a texel wide, and is made a pixel wide again.
    const float contrast =
        art.has_hard_pixels ? 1 : std::max(1 / std::max(run.width, run.height), 1.0F);
    const auto per_line = static_cast<float>(1 / art.line_height);
    for (size_t i = 0; i < filter_run; i += lanes) {
        const auto sharp = [&](const Column<float>& means) HWY_ATTR {
            return clamp_unit(scaled(means.get(i), contrast, (1 - contrast) / 2));
        };
        const Floats inner = sharp(letter);
        const Floats outer = art.outlined.empty() ? inner : sharp(solid);
        const Floats lines = hn::Clamp(
            scaled(run.v.get(i), per_line, -static_cast<float>(art.first_line_top) * per_line),
            hn::Zero(f32), splat(static_cast<float>(art.lines) - 1e-3F));
        sums.gradient.set(
            i, hn::IfThenElse(hn::Ge(inner, sums.letter.get(i)), hn::Sub(lines, hn::Floor(lines)),
                              sums.gradient.get(i)));
        sums.letter.set(i, hn::Add(sums.letter.get(i), inner));
        sums.solid.set(i, hn::Add(sums.solid.get(i), outer));
    }
}

HWY_INLINE void add_picture(const BillboardArt& art, FilterRun run, float least_side,
                            ArtSums& sums) {
    // Blending enlarged texels with the clear border would blur the picture's own edge.
    Column<float> inside;
    std::fill_n(inside.values, filter_run, 1.0F);
    const auto keep_inside = [&](Column<float>& places, float side, int texels) HWY_ATTR {
        const Floats end = splat(static_cast<float>(texels));
        for (size_t i = 0; side < least_side && i < filter_run; i += lanes) {
            const Floats from_edge = hn::Min(places.get(i), hn::Sub(end, places.get(i)));
            inside.set(i, hn::Mul(inside.get(i), clamp_unit(scaled(from_edge, 1 / side, 0.5F))));
            places.set(i, hn::Clamp(places.get(i), splat(0.5F), hn::Sub(end, splat(0.5F))));
        }
    };
    if (!art.has_hard_pixels) {
        keep_inside(run.u, run.width, art.size.width);
        keep_inside(run.v, run.height, art.size.height);
    }
    Column<float> means[4];
    if (!read_means<4>(art.picture, run, least_side, means)) return;
    for (size_t c = 0; c < 4; ++c) {
        for (size_t i = 0; i < filter_run; i += lanes)
            sums.picture[c].set(i,
                                hn::MulAdd(means[c].get(i), inside.get(i), sums.picture[c].get(i)));
    }
    sums.has_picture = true;
}

HWY_INLINE void add_part(const BillboardFrame& frame, const PlacedArt& part, const PlaneRun& plane,
                         ArtSums& sums) {
    const BillboardArt& art = *part.art;
    const double across = art.size.width / part.place.width();
    const double down = art.size.height / part.place.height();
    FilterRun run;
    run.width = static_cast<float>(plane.footprint.real() * across);
    run.height = static_cast<float>(plane.footprint.imag() * down);
    run.lift = static_cast<float>(2 * frame.wave * down);
    for (size_t i = 0; i < filter_run; i += lanes) {
        run.u.set(i, scaled(plane.x.get(i), static_cast<float>(across),
                            static_cast<float>(-part.place.left * across)));
        run.v.set(i, scaled(plane.y.get(i), static_cast<float>(down),
                            static_cast<float>(-part.place.top * down)));
    }
    if (!art.glow.levels.empty()) {
        // A glow that is narrower than a pixel would twinkle, so it fades.
        const Floats kept = splat(std::min(
            3 * static_cast<float>(art.glow_radius) / std::max(run.width, run.height), 1.0F));
        for (size_t i = 0; i < filter_run; i += lanes)
            sums.blur.set(i, hn::MulAdd(read_blurred(art.glow, run.u.get(i), run.v.get(i)), kept,
                                        sums.blur.get(i)));
    }
    if (!plane.bounds.clipped(part.place)) return;
    constexpr float point_side = 1.0F / 64;
    if (art.has_hard_pixels && frame.has_canvas && std::max(run.width, run.height) < 2)
        run.width = run.height = point_side;
    const float least_side = art.has_hard_pixels ? point_side / 4 : 1;
    if (!art.letters.empty()) add_letters(art, run, least_side, sums);
    if (!art.picture.empty()) add_picture(art, run, least_side, sums);
}

// As flat text does, it leaves a hole where a picture is nearly opaque.
HWY_INLINE void store_light(const BillboardFrame& frame, const ArtSums& sums,
                            const Column<float>& shown, LinearRgba16* out) {
    for (size_t i = 0; i < filter_run; i += lanes) {
        const Floats kept = clamp_unit(scaled(sums.picture[3].get(i), -8, 8));
        const Floats outer = hn::Min(sums.solid.get(i), splat(1));
        const Floats letter = hn::Min(sums.letter.get(i), outer);
        const Floats solid = mixed(letter, outer, kept);
        const Floats blur = sums.blur.get(i);
        const Floats haze = hn::Mul(hn::Mul(blur, blur), hn::Mul(hn::Sub(splat(1), outer), kept));
        const Ints step = hn::ConvertTo(
            i32, hn::Mul(sums.gradient.get(i), splat(BillboardFrame::gradient_steps - 1)));
        const auto channel = [&](size_t c) HWY_ATTR {
            const Floats fill =
                sums.has_letters ? floats_at(frame.gradient[c].data(), step) : letter;
            return hn::Mul(
                hn::MulAdd(letter, fill,
                           hn::MulAdd(hn::Sub(solid, letter), splat(frame.outline_color[c]),
                                      hn::Mul(haze, splat(frame.glow_color[c])))),
                shown.get(i));
        };
        store_texels(channel(0), channel(1), channel(2),
                     hn::Mul(hn::Mul(solid, shown.get(i)), splat(opaque)), out + i);
    }
}

HWY_INLINE void store_picture(const ArtSums& sums, const Column<float>& shown, LinearRgba16* out) {
    for (size_t i = 0; i < filter_run; i += lanes) {
        const auto channel = [&](size_t c) HWY_ATTR {
            return hn::Mul(hn::Mul(hn::Min(sums.picture[c].get(i), splat(1)), shown.get(i)),
                           splat(opaque));
        };
        store_texels(channel(0), channel(1), channel(2), channel(3), out + i);
    }
}

// Returns whether any part is near the run.
HWY_INLINE bool sum_parts(const BillboardFrame& frame, std::span<const FloatRect> reaches,
                          const PlaneRun& plane, ArtSums& sums) {
    bool is_near = false;
    for (size_t part = 0; part < reaches.size(); ++part) {
        const FloatRect& reach = reaches[part];
        if (plane.bounds.top > reach.bottom || plane.bounds.bottom < reach.top ||
            plane.bounds.left > reach.right || plane.bounds.right < reach.left)
            continue;
        if (!is_near) {
            for (Column<float>* sum :
                 {&sums.letter, &sums.solid, &sums.blur, &sums.gradient, &sums.picture[0],
                  &sums.picture[1], &sums.picture[2], &sums.picture[3]})
                std::fill_n(sum->values, filter_run, 0.0F);
            sums.has_letters = sums.has_picture = false;
        }
        is_near = true;
        add_part(frame, frame.parts[part], plane, sums);
    }
    return is_near;
}

// Squared, so that it looks even once it is encoded.
HWY_INLINE Floats share_at_distance(const BillboardFrame& frame, Floats distance) {
    if (frame.vanishing_distance == 0)
        return hn::IfThenElseZero(hn::Lt(distance, splat(1e8F)), splat(1));
    const auto fade = static_cast<float>(0.7 * (frame.vanishing_distance - 1));
    const Floats share = clamp_unit(
        scaled(distance, -1 / fade, static_cast<float>(frame.vanishing_distance) / fade));
    return hn::Mul(share, share);
}

}  // namespace

void paint_billboard_rows(const BillboardFrame& frame, const BillboardTarget& target,
                          int first_row) {
    const Size size = (target.light != nullptr ? target.light : target.srgb)->size;
    std::vector<FloatRect> reaches;
    reaches.reserve(frame.parts.size());
    for (const PlacedArt& part : frame.parts) reaches.push_back(part.reach());
    std::vector<std::optional<DustShares>> dust_blocks(
        static_cast<size_t>(size.width) / filter_run + 1);
    for (int y = first_row; y < std::min(first_row + billboard_job_rows, size.height); ++y) {
        for (int x = 0; x < size.width; x += static_cast<int>(filter_run)) {
            const size_t count = std::min(filter_run, static_cast<size_t>(size.width - x));
            std::optional<DustShares>& dust = dust_blocks[static_cast<size_t>(x) / filter_run];
            const PlaneRun plane(frame, {target.left + x + 0.5, target.top + y + 0.5});
            ArtSums sums;
            const bool is_near = sum_parts(frame, reaches, plane, sums);
            if (is_near && !dust && !frame.occluders.empty())
                dust.emplace(frame, target.left + x, target.top + first_row);
            Column<float> shown;
            for (size_t i = 0; is_near && i < filter_run; i += lanes) {
                const Floats share = share_at_distance(frame, plane.distance.get(i));
                shown.set(i, dust ? hn::Mul(share, dust->at(i, y - first_row)) : share);
            }
            LinearRgba16 texels[filter_run];
            // A copy of a known length needs no call.
            const auto copy_to = [&](Texture::Level& texture) HWY_ATTR {
                if (count == filter_run) {
                    std::memcpy(static_cast<void*>(texture.row(y) + x), texels, sizeof texels);
                } else {
                    std::copy_n(texels, count, texture.row(y) + x);
                }
            };
            if (target.srgb != nullptr) {
                if (is_near && sums.has_picture) store_picture(sums, shown, texels);
                copy_to(*target.srgb);
            }
            if (target.light != nullptr) {
                if (is_near) store_light(frame, sums, shown, texels);
                copy_to(*target.light);
            }
        }
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {

FloatRect PlacedArt::reach() const {
    const int texels = 3 * art->glow_radius + 2 * art->glow.step;
    return place.grown(
        texels * std::max(place.width() / art->size.width, place.height() / art->size.height));
}

HWY_EXPORT(paint_billboard_rows);
void paint_billboard(const BillboardFrame& frame, const BillboardTarget& target, int first_row) {
    HWY_DYNAMIC_DISPATCH(paint_billboard_rows)(frame, target, first_row);
}

}  // namespace starwheel
#endif
