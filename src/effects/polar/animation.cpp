// The modern look of polar, in light and at any size.
#include <cmath>
#include <numbers>

#include "base/hash.h"
#include "effects/polar/polar.h"

namespace starwheel {
namespace {

class PolarAnimation final : public Animation {
public:
    PolarAnimation(const Polar& polar, const Stage& stage)
        : polar_(polar),
          stage_(stage),
          lifetime_s_(polar.lifetime_in(stage.loop_s)),
          count_(std::llround(polar.style.shown_of(polar.count, stage))),
          palette_(polar.style, stage) {}

    void plan(double time_s, double opacity, Plan& plan) override {
        time_s_ = time_s;
        opacity_ = opacity;
        steering_ = plan.steering;
        last_rank_ = last_rank_shown(polar_.count, time_s);
        nib_ = palette_.add_brushes(time_s, plan);
        const StarStyle& style = polar_.style;
        trail_s_ = style.trail_at(time_s);
        const double turn =
            trail_s_ * (polar_.spin.fastest() * std::abs(steering_.pace) * std::numbers::pi / 180 +
                        std::abs(steering_.turn_rate));
        // A clip box acts on the knots, so it needs them close together.
        const bool clipped = polar_.clip_left > 0 || polar_.clip_right < 1 || polar_.clip_top > 0 ||
                             polar_.clip_bottom < 1;
        const double wanted =
            std::max({turn / most_turn_in_piece, 8 * trail_s_ / lifetime_s_, clipped ? 32.0 : 0});
        inward_ = polar_.speed.mean() < 0;
        pieces_ = trail_s_ > 0
                      ? static_cast<int>(std::clamp<double>(std::ceil(wanted), 1, max_trail_pieces))
                      : 0;
        max_size_ = style.largest_at(time_s, stage_);
        star_size_ = style.smallest_at(time_s, stage_);

        const size_t weight = nib_.weight(nib_.extent(static_cast<float>(max_size_)), pieces_);
        for (int64_t first = 0; first < count_; first += stars_per_job) {
            plan.add_job(*this, static_cast<size_t>(first),
                         weight * static_cast<size_t>(std::min(stars_per_job, count_ - first)));
        }
    }

    void emit(size_t job, PrimitiveSink& sink) const override {
        Pen pen(nib_, sink);
        Batch<Point> points(sink, nib_.sharp_brush);
        const auto first = static_cast<int64_t>(job);
        for (int64_t path = first; path < std::min(first + stars_per_job, count_); ++path)
            draw(star_on(path), pen, points);
        pen.flush();
        points.flush();
    }

private:
    static constexpr int64_t stars_per_job = 512;

    struct Star {
        PathStart start;
        double age_s;
        double presence;  // A square root, like all fades here.
        double size;
        uint32_t tint;
    };

    [[nodiscard]] Star star_on(int64_t path) const {
        const uint64_t bits = hash(stage_.seed, path);
        const double loop_s = stage_.loop_s;
        double clock_s = time_s_;
        double presence = 1;
        // A life longer than the loop is shown one loop's worth at a time, fading at each end.
        const bool excerpted = polar_.outlives(loop_s);
        if (excerpted) {
            const double start_s = loop_s * unit_from(hash(bits, -1));
            if (clock_s < start_s) clock_s += loop_s;
            presence = std::min(
                std::min(clock_s - start_s, start_s + loop_s - clock_s) / std::min(1.0, loop_s / 4),
                1.0);
        }
        if (!polar_.count.is_constant())
            presence *=
                std::clamp((last_rank_ - unit_from(hash(bits, -2))) / thinning_width, 0.0, 1.0);
        const double lives = clock_s / lifetime_s_ + polar_.stagger * unit_from(bits);
        auto lap = static_cast<int64_t>(std::floor(lives));
        const double age_s = (lives - static_cast<double>(lap)) * lifetime_s_;
        if (loop_s > 0 && !excerpted) lap %= std::llround(loop_s / lifetime_s_);

        const uint64_t genes = hash(bits, lap);
        const auto share = [&](int shift) {
            return static_cast<double>(genes >> shift & 0xffff) / 65536;
        };
        const double rarity = share(32) * share(32) * share(32);
        return {{unit_from(hash(genes, 0)), share(16)},
                age_s,
                presence,
                std::lerp(1.0, 0.35 + 2.6 * rarity, polar_.size_spread.at(time_s_)),
                static_cast<uint32_t>(genes & 0xff)};
    }

    // Stars fade at the edges of a clip box, but slide off those of the frame. A place outside is
    // moved to the edge, so that no trail leads out to it.
    [[nodiscard]] double keep_inside_clip(std::complex<double>& at, double radius) const {
        double inside = 1;
        const auto clip = [&](double value, double from, double to, int side) {
            const double after = from > 0 ? value - from * side : HUGE_VAL;
            const double before = to < 1 ? to * side - value : HUGE_VAL;
            inside =
                std::clamp((std::min(after, before) - radius) / (16 * stage_.scale()), 0.0, inside);
            return value - std::min(after, 0.0) + std::min(before, 0.0);
        };
        at = {clip(at.real(), polar_.clip_left, polar_.clip_right, stage_.size.width),
              clip(at.imag(), polar_.clip_top, polar_.clip_bottom, stage_.size.height)};
        return inside;
    }

    // 0 at the far end of a path, and 1 at the near.
    [[nodiscard]] double approach(double age_s) const {
        return inward_ ? 1 - age_s / lifetime_s_ : age_s / lifetime_s_;
    }

    struct Sight {
        Knot knot;
        double presence;
    };

    [[nodiscard]] Sight see(const Star& star, double ago_s, double trail_amplitude) const {
        const double birth_s = time_s_ - star.age_s;
        const double age_s = std::clamp(star.age_s - ago_s * steering_.pace, 0.0, lifetime_s_);
        const Polar::Position position = polar_.position(star.start, birth_s, birth_s + age_s);
        const std::complex<double> centre = polar_.centre(time_s_ - ago_s * steering_.pace);
        const bool turned = steering_.turn != 0;
        std::complex<double> at =
            std::complex<double>(centre.real() * stage_.size.width,
                                 centre.imag() * stage_.size.height) +
            ((turned ? position.offset * steering_.rotation(ago_s) : position.offset) +
             steering_.shift) *
                stage_.scale();

        const double radius =
            nib_.shape == Shape::pixel
                ? 0
                : star_size_ * star.size *
                      std::pow(position.magnification, polar_.size_growth.at(time_s_));

        // The whole trail fades with its star, so that none is left when the path starts again.
        constexpr double fade = 0.12;
        const double lived = age_s / lifetime_s_;
        const double presence =
            star.presence * keep_inside_clip(at, std::min(radius, max_size_)) *
            std::min({lived / fade, (1 - star.age_s / lifetime_s_) / fade, 1.0});
        const double cue = polar_.depth_cue.at(time_s_);
        const double nearness =
            std::clamp((approach(age_s) - cue) / (2 * fade) + 1 - cue, 0.0, 1.0);
        const double amplitude =
            presence * std::lerp(polar_.far_brightness.at(time_s_), 1.0, nearness);
        const double level = std::min<double>(
            full_level * polar_.style.brightness.at(time_s_) * amplitude * amplitude, max_level);
        return {{static_cast<float>(at.real()), static_cast<float>(at.imag()),
                 static_cast<float>(std::min(radius, max_size_)),
                 static_cast<float>(level * opacity_ * trail_amplitude * trail_amplitude)},
                presence};
    }

    [[nodiscard]] bool near_frame(const Knot& knot, float margin) const {
        return knot.x >= -margin && knot.x < static_cast<float>(stage_.size.width) + margin &&
               knot.y >= -margin && knot.y < static_cast<float>(stage_.size.height) + margin;
    }

    void draw(const Star& star, Pen& pen, Batch<Point>& points) const {
        const Sight now = see(star, 0, 1);
        const double nearness = approach(star.age_s);
        const uint32_t tint = polar_.style.color_by.as<ColorBy>() == ColorBy::depth
                                  ? static_cast<uint32_t>(255.5 * nearness)
                                  : star.tint;
        if (pieces_ > 0) {
            Knot path[max_trail_pieces + 1];
            path[0] = now.knot;
            for (int i = 1; i <= pieces_; ++i) {
                const double share = static_cast<double>(i) / pieces_;
                path[i] =
                    see(star, trail_s_ * share, 1 - polar_.style.trail_fade.at(time_s_) * share)
                        .knot;
            }
            return pen.trail({path, static_cast<size_t>(pieces_) + 1}, tint);
        }
        if (now.knot.level < 1 || !near_frame(now.knot, nib_.extent(now.knot.radius))) return;
        if (nib_.shape == Shape::pixel) {
            const auto block = static_cast<float>(nib_.block);
            points.add({static_cast<uint16_t>(now.knot.x / block),
                        static_cast<uint16_t>(now.knot.y / block),
                        static_cast<uint16_t>(now.knot.level), static_cast<uint16_t>(tint)});
        } else if (is_textured(nib_.shape)) {
            // Stars of one age are as near as each other, so their order never changes.
            pen.sprite(now.knot, static_cast<float>(opacity_ * now.presence * now.presence),
                       static_cast<float>(-nearness), tint);
        } else {
            pen.dot(now.knot, tint);
        }
    }

    const Polar& polar_;
    Stage stage_;
    double lifetime_s_;
    int64_t count_;
    Palette palette_;

    // Of the frame in hand:
    double time_s_ = 0;
    double opacity_ = 1;
    double trail_s_ = 0;
    double last_rank_ = 0;
    double star_size_ = 0;
    double max_size_ = 0;
    int pieces_ = 0;
    bool inward_ = false;
    Steering steering_;
    Nib nib_;
};

}  // namespace

std::unique_ptr<Animation> Polar::animate(const Stage& stage) const {
    return std::make_unique<PolarAnimation>(*this, stage);
}

}  // namespace starwheel
