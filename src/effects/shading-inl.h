// What pixel shaders round a centre have in common. Highway includes this once for each target.
#if defined(STARWHEEL_EFFECTS_SHADING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_SHADING_INL_H
#undef STARWHEEL_EFFECTS_SHADING_INL_H
#else
#define STARWHEEL_EFFECTS_SHADING_INL_H
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>
#include <type_traits>

#include "base/blocks-inl.h"
#include "base/primitives.h"
#include "effects/cloud_table.h"
#include "effects/exact_math-inl.h"
#include "effects/fiber_table.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

HWY_INLINE Floats square(Floats value) {
    return hn::Mul(value, value);
}

HWY_INLINE Floats fraction(Floats value) {
    return hn::Sub(value, hn::Floor(value));
}

HWY_INLINE Floats at_least(Floats value, float least) {
    return hn::Max(value, splat(least));
}

HWY_INLINE Floats mul_add(Floats value, float factor, float offset) {
    return hn::MulAdd(value, splat(factor), splat(offset));
}

HWY_INLINE Floats lerp(Floats from, Floats to, Floats share) {
    return hn::MulAdd(hn::Sub(to, from), share, from);
}

// atan2 in turns, good to 4e-6 of one.
HWY_INLINE Floats turns_of(Floats x, Floats y) {
    const Floats across = hn::Abs(x);
    const Floats down = at_least(hn::Abs(y), 1e-6F);
    const Floats ratio = hn::Div(hn::Min(across, down), hn::Max(across, down));
    Floats turns = hn::Mul(
        ratio, polynomial(hn::Mul(ratio, ratio),
                          {0.00331727F, -0.01355239F, 0.02867034F, -0.05256880F, 0.15913362F}));
    turns = hn::IfThenElse(hn::Lt(across, down), hn::Sub(splat(0.25F), turns), turns);
    turns = hn::IfThenElse(hn::Lt(x, hn::Zero(f32)), hn::Sub(splat(0.5F), turns), turns);
    return hn::CopySignToAbs(turns, y);
}

// A peak of height 1 that falls to a half at 1 on each side, and has long tails.
HWY_INLINE Floats lorentzian(Floats x) {
    return hn::Div(splat(1), hn::MulAdd(x, x, splat(1)));
}

// For positive values.
HWY_INLINE Floats power_of_two_below(Floats value) {
    return hn::And(value, hn::BitCast(f32, hn::Set(u32, 0x7f800000)));
}

// The low bits of the whole number below a value, which lies within 2^22 of 0.
template <int bits>
HWY_INLINE Ints floor_bits(Floats value) {
    return hn::And(hn::BitCast(i32, hn::Add(hn::Floor(value), splat(0x1.8p23F))),
                   hn::Set(i32, (1 << bits) - 1));
}

// Where a cyclic level of a table is read, if it starts as many entries in as it has.
HWY_INLINE Floats place_in_level(Floats cycles, Floats entries) {
    return hn::MulAdd(hn::Min(fraction(cycles), splat(0.999999F)), entries, entries);
}

struct Entries {
    Ints word[4];
};

// The four words from each lane's entry of a table. Loading them together is several times as fast
// as four gathers.
template <class Entry>
HWY_INLINE Entries look_up(const Entry* table, const int32_t* index) {
    const auto load = [&](size_t lane) HWY_ATTR {
        return from_blocks(i32, [&](size_t block) HWY_ATTR {
            return hn::LoadU(hn::Full128<int32_t>(),
                             reinterpret_cast<const int32_t*>(table + index[4 * block + lane]));
        });
    };
    const Ints a = load(0);
    const Ints b = load(1);
    const Ints c = load(2);
    const Ints d = load(3);
    const auto low_ab = hn::BitCast(u64, hn::InterleaveLower(i32, a, b));
    const auto high_ab = hn::BitCast(u64, hn::InterleaveUpper(i32, a, b));
    const auto low_cd = hn::BitCast(u64, hn::InterleaveLower(i32, c, d));
    const auto high_cd = hn::BitCast(u64, hn::InterleaveUpper(i32, c, d));
    return {{hn::BitCast(i32, hn::InterleaveLower(u64, low_ab, low_cd)),
             hn::BitCast(i32, hn::InterleaveUpper(u64, low_ab, low_cd)),
             hn::BitCast(i32, hn::InterleaveLower(u64, high_ab, high_cd)),
             hn::BitCast(i32, hn::InterleaveUpper(u64, high_ab, high_cd))}};
}

// Of a word made by `pack_pair`, in multiples of `packed_unit`.
HWY_INLINE Floats top_of(Ints word) {
    return hn::ConvertTo(f32, word);
}

HWY_INLINE Floats bottom_of(Ints word) {
    return hn::ConvertTo(f32, hn::ShiftLeft<16>(word));
}

// One quantity for each pixel of a span.
template <class T>
struct alignas(64) SpanValues {
    static constexpr hn::ScalableTag<T> tag{};

    [[nodiscard]] HWY_INLINE auto get(size_t i) const { return hn::Load(tag, values + i); }
    HWY_INLINE void set(size_t i, hn::Vec<hn::ScalableTag<T>> vector) {
        hn::Store(vector, tag, values + i);
    }

    T values[ShadedSpan::length];
};

// Quantities that change slowly along a span. They are worked out at knots `step` pixels apart,
// and joined by straight lines. `step` is 1, 8 or 16.
template <size_t quantities, size_t step>
class SmoothSpan {
public:
    // Calls `fill(knot, x)` for each vector of knots, with `x` in pixels from the span's first.
    template <class Fill>
    HWY_INLINE void for_knots(size_t pixels, const Fill& fill) {
        const size_t knots = step == 1 ? pixels : (pixels + step - 1) / step + 1;
        for (size_t knot = 0; knot < knots; knot += lanes)
            fill(knot, hn::Mul(hn::Iota(f32, static_cast<float>(knot)), splat(step)));
        if constexpr (step > 1) {
            for (size_t quantity = 0; quantity < quantities; ++quantity) {
                for (size_t knot = 0; knot < pieces; knot += lanes) {
                    const float* const from = knots_[quantity] + knot;
                    hn::Store(hn::Sub(hn::LoadU(f32, from + 1), hn::Load(f32, from)), f32,
                              rises_[quantity] + knot);
                }
            }
        }
    }

    HWY_INLINE void set(size_t quantity, size_t knot, Floats value) {
        hn::Store(value, f32, knots_[quantity] + knot);
    }

    [[nodiscard]] HWY_INLINE Floats at(size_t quantity, size_t pixel) const {
        if constexpr (step == 1) {
            return hn::Load(f32, knots_[quantity] + pixel);
        } else {
            const Floats share = hn::Load(f32, shares.data() + pixel % step);
            return hn::MulAdd(for_each_pixel(rises_[quantity] + pixel / step), share,
                              for_each_pixel(knots_[quantity] + pixel / step));
        }
    }

private:
    static constexpr size_t pieces = ShadedSpan::length / step;
    alignas(64) static constexpr std::array<float, 16> shares = [] {
        std::array<float, 16> all{};
        for (size_t i = 0; i < all.size(); ++i) all[i] = static_cast<float>(i % step) / step;
        return all;
    }();

    // The widest vectors can span two pieces.
    static HWY_INLINE Floats for_each_pixel(const float* of_piece) {
        if constexpr (lanes <= step) return splat(of_piece[0]);
        return hn::IfThenElse(hn::FirstN(f32, step), splat(of_piece[0]), splat(of_piece[1]));
    }

    alignas(64) float knots_[quantities][pieces + lanes] = {};
    alignas(64) float rises_[quantities][step == 1 ? 1 : pieces];
};

// Calls `shade` with the longest step, as a constant, that keeps a circle round a centre within an
// eighth of a pixel. `x` and `y` lead from that centre to the span's first pixel.
template <class Shade>
HWY_INLINE void with_knot_step(float x, float y, int count, const Shade& shade) {
    const float distance = std::max({std::abs(y), x, -x - static_cast<float>(count)});
    if (distance < 56) return shade(std::integral_constant<size_t, 1>());
    if (distance < 240) return shade(std::integral_constant<size_t, 8>());
    shade(std::integral_constant<size_t, 16>());
}

// Reads a `FiberTable` for a span, in separate passes so that no load waits for its index.
class FiberReader {
public:
    explicit HWY_INLINE FiberReader(const FiberTable& table)
        : table_(table), period_(static_cast<float>(table.period())) {}

    HWY_INLINE void choose_level(size_t pixel, Floats pixels_per_cycle) {
        const Floats wanted =
            hn::Min(at_least(hn::Mul(pixels_per_cycle, splat(FiberTable::entries_per_pixel)), 2),
                    splat(table_.most_entries_per_cycle()));
        const Floats level = power_of_two_below(wanted);
        entries_.set(pixel, hn::Mul(level, splat(period_)));
        finest_.set(pixel, hn::Sub(hn::Div(wanted, level), splat(1)));
    }

    // `across` is in the table's cycles.
    HWY_INLINE void locate(size_t pixel, Floats across) {
        const Floats place =
            place_in_level(hn::Mul(across, splat(1 / period_)), entries_.get(pixel));
        index_.set(pixel, floor_bits<22>(place));
        share_.set(pixel, fraction(place));
    }

    // Noise of about unit size. It changes along the fibres as the angle of `cosine` and `sine`
    // does.
    [[nodiscard]] HWY_INLINE Floats read(size_t pixel, Floats cosine, Floats sine) const {
        const Entries entries = look_up(table_.entries(), index_.values + pixel);
        const auto value = [&](size_t word) HWY_ATTR {
            return hn::MulAdd(bottom_of(entries.word[word]), share_.get(pixel),
                              top_of(entries.word[word]));
        };
        const auto part = [&](size_t word) HWY_ATTR {
            return hn::MulAdd(value(word + 2), finest_.get(pixel), value(word));
        };
        return hn::Mul(hn::MulAdd(part(0), cosine, hn::Mul(part(1), sine)), splat(packed_unit));
    }

private:
    const FiberTable& table_;
    float period_;
    SpanValues<float> entries_;
    SpanValues<int32_t> index_;
    SpanValues<float> share_;
    SpanValues<float> finest_;
};

struct CloudSample {
    Floats first;
    Floats second;
};

// Reads a `CloudTable` for a span, in two passes likewise.
template <bool is_coarse = false>
class CloudReader {
public:
    // In texels of the fine copy.
    HWY_INLINE void locate(const CloudTable& table, size_t pixel, Floats x, Floats y) {
        entries_ = is_coarse ? table.coarse() : table.fine();
        constexpr int bits = CloudTable::side_bits - (is_coarse ? CloudTable::coarse_bits : 0);
        if constexpr (is_coarse) {
            x = hn::Mul(x, splat(1.0F / (1 << CloudTable::coarse_bits)));
            y = hn::Mul(y, splat(1.0F / (1 << CloudTable::coarse_bits)));
        }
        const Ints stride = hn::Set(i32, (1 << bits) + CloudTable::row_padding);
        index_.set(pixel, hn::Add(hn::Mul(floor_bits<bits>(y), stride), floor_bits<bits>(x)));
        across_.set(pixel, fraction(x));
        down_.set(pixel, fraction(y));
    }

    // The table is larger than the cache. This pays if there is other work to do before `read`.
    HWY_INLINE void prefetch(size_t pixel) const {
        for (size_t lane = 0; lane < lanes; lane += 4)
            hwy::Prefetch(entries_ + index_.values[pixel + lane]);
    }

    [[nodiscard]] HWY_INLINE CloudSample read(size_t pixel) const {
        const Entries entries = look_up(entries_, index_.values + pixel);
        const auto field = [&](const auto& half) HWY_ATTR {
            const Floats left =
                lerp(half(entries.word[0]), half(entries.word[1]), down_.get(pixel));
            const Floats right =
                lerp(half(entries.word[2]), half(entries.word[3]), down_.get(pixel));
            return hn::Mul(lerp(left, right, across_.get(pixel)), splat(packed_unit));
        };
        return {field([](Ints word) HWY_ATTR { return top_of(word); }),
                field([](Ints word) HWY_ATTR { return bottom_of(word); })};
    }

private:
    const CloudTable::Entry* entries_ = nullptr;
    SpanValues<int32_t> index_;
    SpanValues<float> across_;
    SpanValues<float> down_;
};

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
