#pragma once

#include <complex>

#include "effects/effect.h"
#include "effects/star_style.h"

namespace starwheel {

enum class Growth { geometric, arithmetic };

// Where one path starts: shares of the ranges of angle and radius.
struct PathStart {
    double angle;
    double radius;
};

// William Bryan's starfield designer for the Atari ST: stars on paths out from a centre.
struct Polar final : Effect, Classic {
    Curve<double> count = 800;
    double lifetime = 4;
    double stagger = 1;
    Choice growth{static_cast<size_t>(Growth::geometric)};
    Rate speed = 1.25;
    Rate spin = 0;
    Curve<double> min_radius = 20;
    Curve<double> max_radius = 110;
    Curve<double> min_angle = 0;
    Curve<double> max_angle = 360;
    Curve<double> center_x = 0.5;
    Curve<double> center_y = 0.5;
    double clip_left = 0;
    double clip_right = 1;
    double clip_top = 0;
    double clip_bottom = 1;
    Curve<double> depth_cue = 0.5;
    Curve<double> far_brightness = 0.55;
    Curve<double> size_growth = 0.4;
    Curve<double> size_spread = 0;
    bool atari = false;
    StarStyle style;

    Params params() override;
    [[nodiscard]] std::string_view starting_keys() const override {
        return R"(
count = 500
spin = 40
trail = 0.35
trail_fade = 1
star_size = 0.7
size_growth = 0.25
size_spread = 0.7
brightness = 4
color_by = "depth"
colors = ["#ffe0a0", "#ff8040", "#ff3880", "#9038ff", "#3060ff"]
)";
    }
    void adapt_defaults() override { style.adapt_defaults(count); }
    std::optional<ParamError> prepare(const AssetLoader& load) override;
    [[nodiscard]] bool continues_into(const Effect& /*changed*/) const override { return true; }
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] KeySet key_set() const override { return KeySet::stars; }
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
    [[nodiscard]] std::optional<StarSummary> stars() const override { return style.summary(count); }
    [[nodiscard]] const Classic* classic() const override { return atari ? this : nullptr; }
    [[nodiscard]] bool has_star_paths() const override { return true; }
    [[nodiscard]] VideoMode video_mode(Size canvas) const override;
    [[nodiscard]] std::unique_ptr<ClassicProgram> make_program(Size grid,
                                                               uint32_t seed) const override;

    // Where a star is born.
    struct SpawnPoint {
        double radius;
        double degrees;
    };
    // The least and greatest radius and angle at which stars are born at one time.
    struct SpawnRange {
        SpawnPoint least;
        SpawnPoint most;

        [[nodiscard]] SpawnPoint spawn_point(PathStart start) const {
            return {least.radius + start.radius * (most.radius - least.radius),
                    least.degrees + start.angle * (most.degrees - least.degrees)};
        }
    };
    [[nodiscard]] SpawnRange spawn_range(double birth_s) const;

    // The centre, as fractions of the frame's width and height.
    [[nodiscard]] std::complex<double> centre(double time_s) const;
    // Whether a life is too long to be fitted to the loop.
    [[nodiscard]] bool outlives(double loop_s) const {
        return loop_s > 0 && lifetime > 1.1 * loop_s;
    }
    // The lifetime, adjusted so that a whole number of lives fill the loop unless it outlives it.
    [[nodiscard]] double lifetime_in(double loop_s) const;
    [[nodiscard]] int trail_pieces(double trail_s, double loop_s, const LiveInput& input) const;
    [[nodiscard]] int atari_frames() const;

private:
    Params path_params();
    Params frame_params();
};

inline constexpr int atari_hz = 50;

// What one unit of an arithmetic speed adds to the radius.
inline constexpr float radius_step = 540;
// These keep the radius of a star far off screen within the range of floats.
inline constexpr float most_doublings = 60;
inline constexpr float far_outside = 1e5;

}  // namespace starwheel
