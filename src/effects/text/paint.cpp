#include "effects/text/paint.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/text/paint.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/texels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

static_assert(most_columns_painted == batch_size);

// Reads between the levels of a plane with a clear border, down a batch of columns.
template <class Level>
class PlaneReader {
public:
    // A level covers `step` pixels a side, and the plane begins `margin` levels early.
    HWY_INLINE PlaneReader(std::span<const MaskPoint> columns, Size size, int step, int margin)
        : size_(size), per_row_(1 / static_cast<float>(step)) {
        for (size_t i = 0; i < batch_size; ++i) {
            const MaskPoint place = columns[std::min(i, columns.size() - 1)];
            const auto among_levels = [&](double pixels) {
                return (pixels + 0.5) / step - 0.5 + margin;
            };
            const double x = std::clamp(among_levels(place.x), 0.0, size.width - 1.0);
            const double left = std::min(std::floor(x), size.width - 2.0);
            xs_.values[i] = static_cast<int32_t>(left);
            x_shares_.values[i] = static_cast<float>(x - left);
            tops_.values[i] = static_cast<float>(among_levels(place.y));
        }
        for (size_t i = 0; i < batch_size; i += lanes) {
            const Floats top = tops_.get(i);
            is_square_[i / lanes] =
                step == 1 && hn::AllTrue(f32, hn::Eq(x_shares_.get(i), hn::Zero(f32))) &&
                hn::AllTrue(f32, hn::Eq(top, splat(std::floor(tops_.values[i])))) &&
                hn::AllTrue(i32, hn::Eq(xs_.get(i), hn::Iota(i32, xs_.values[i])));
        }
    }

    [[nodiscard]] HWY_INLINE Floats y_at(size_t i, int row) const {
        return hn::Clamp(hn::Add(tops_.get(i), splat(static_cast<float>(row) * per_row_)),
                         hn::Zero(f32), splat(static_cast<float>(size_.height - 2)));
    }

    // From 0 to 1.
    [[nodiscard]] HWY_INLINE Floats read(const Level* levels, size_t i, int row) const {
        constexpr int bits = 8 * sizeof(Level);
        const Floats per_level = splat(1.0F / (255 << (bits - 8)));
        const Floats y = y_at(i, row);
        const Ints upper = hn::ConvertTo(i32, y);
        const Ints first = hn::Add(hn::Mul(upper, hn::Set(i32, size_.width)), xs_.get(i));
        if (is_square_[i / lanes]) {
            const hn::Rebind<Level, hn::ScalableTag<int32_t>> narrow;
            const Ints whole = hn::PromoteTo(i32, hn::LoadU(narrow, levels + hn::GetLane(first)));
            return hn::Mul(hn::ConvertTo(f32, whole), per_level);
        }
        const auto along = [&](const Level* line) HWY_ATTR {
            const Bits pair = hn::GatherOffset(u32, reinterpret_cast<const uint32_t*>(line),
                                               hn::ShiftLeft<sizeof(Level) - 1>(first));
            return mixed(to_floats(bit_field<0, bits>(pair)),
                         to_floats(bit_field<bits, bits>(pair)), x_shares_.get(i));
        };
        return hn::Mul(mixed(along(levels), along(levels + size_.width),
                             hn::Sub(y, hn::ConvertTo(f32, upper))),
                       per_level);
    }

private:
    Column<int32_t> xs_;
    Column<float> x_shares_;
    Column<float> tops_;
    bool is_square_[batch_size / lanes];  // Whether a vector's pixels are just the plane's.
    Size size_;
    float per_row_;
};

}  // namespace

void paint_columns(const TextMasks& masks, const TextColors& colors,
                   std::span<const MaskPoint> columns, int left, Texture::Level& texture) {
    const BlurredMask& glow = masks.glow;
    const bool has_outline = !masks.outlined.levels.empty();
    const bool has_color_glyphs = masks.has_color_glyphs();
    const bool has_glow = !glow.levels.empty();
    const PlaneReader<uint8_t> mask(columns, masks.letters.size, 1, 0);
    const PlaneReader<uint16_t> cells(columns, has_glow ? glow.size : masks.letters.size, glow.step,
                                      glow.margin);
    const Floats none = hn::Zero(f32);
    const size_t count = columns.size();
    for (int y = 0; y < texture.size.height; ++y) {
        // Rows lie too far apart for the CPU to see them coming.
        const LinearRgba16* const soon = texture.row(std::min(y + 4, texture.size.height)) + left;
        for (size_t i = 0; i < count; i += 64 / sizeof(LinearRgba16)) hwy::Prefetch(soon + i);
        LinearRgba16 lights[batch_size];
        for (size_t i = 0; i < count; i += lanes) {
            const Floats inner = mask.read(masks.letters.levels.data(), i, y);
            Floats solid = has_outline ? mask.read(masks.outlined.levels.data(), i, y) : inner;
            const Floats letter = hn::Min(inner, solid);
            const Floats blur = has_glow ? cells.read(glow.levels.data(), i, y) : none;
            if (hn::AllTrue(f32, hn::Eq(hn::Add(solid, blur), none))) continue;
            Floats haze = hn::Mul(hn::Mul(blur, blur), hn::Sub(splat(1), solid));
            if (has_color_glyphs) {
                // A hole opens only where the glyph is nearly opaque, so its edge has no seam.
                const Floats cover = mask.read(masks.color_glyphs[3].levels.data(), i, y);
                const Floats kept = clamp_unit(scaled(cover, -8, 8));
                solid = mixed(letter, solid, kept);
                haze = hn::Mul(haze, kept);
            }
            const Ints row = hn::Mul(hn::ConvertTo(i32, mask.y_at(i, y)), hn::Set(i32, 3));
            const bool is_one_row = hn::AllTrue(i32, hn::Eq(row, hn::Set(i32, hn::GetLane(row))));
            const auto channel = [&](size_t c) HWY_ATTR {
                const float* const rows = &colors.rows.front()[c];
                const Floats fill =
                    is_one_row ? splat(rows[hn::GetLane(row)]) : hn::GatherIndex(f32, rows, row);
                return hn::MulAdd(letter, fill,
                                  hn::MulAdd(hn::Sub(solid, letter), splat(colors.outline[c]),
                                             hn::Mul(haze, splat(colors.glow[c]))));
            };
            store_texels(channel(0), channel(1), channel(2), hn::Mul(solid, splat(opaque)),
                         lights + i);
        }
        std::copy_n(lights, count, texture.row(y) + left);
    }
}

void paint_color_glyphs(const TextMasks& masks, std::span<const MaskPoint> columns, int left,
                        Texture::Level& texture) {
    const PlaneReader<uint8_t> mask(columns, masks.letters.size, 1, 0);
    for (int y = 0; y < texture.size.height; ++y) {
        LinearRgba16 texels[batch_size];
        for (size_t i = 0; i < columns.size(); i += lanes) {
            const auto channel = [&](size_t c) HWY_ATTR {
                return hn::Mul(mask.read(masks.color_glyphs[c].levels.data(), i, y), splat(opaque));
            };
            const Floats alpha = channel(3);
            if (hn::AllTrue(f32, hn::Eq(alpha, hn::Zero(f32)))) continue;
            store_texels(hn::Min(channel(0), alpha), hn::Min(channel(1), alpha),
                         hn::Min(channel(2), alpha), alpha, texels + i);
        }
        std::copy_n(texels, columns.size(), texture.row(y) + left);
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(paint_columns);
void paint_columns(const TextMasks& masks, const TextColors& colors,
                   std::span<const MaskPoint> columns, int left, Texture::Level& texture) {
    HWY_DYNAMIC_DISPATCH(paint_columns)(masks, colors, columns, left, texture);
}

HWY_EXPORT(paint_color_glyphs);
void paint_color_glyphs(const TextMasks& masks, std::span<const MaskPoint> columns, int left,
                        Texture::Level& texture) {
    HWY_DYNAMIC_DISPATCH(paint_color_glyphs)(masks, columns, left, texture);
}
}  // namespace starwheel
#endif
