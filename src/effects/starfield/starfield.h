#pragma once

#include "effects/effect.h"
#include "effects/star_style.h"

namespace starwheel {

// A flight through a fixed world of stars.
struct Starfield final : Effect {
    Curve<double> count = 3000;
    Rate speed = 0.25;
    double fov = 90;
    Curve<double> center_x = 0.5;
    Curve<double> center_y = 0.5;
    Rate drift = 0;
    double drift_angle = 180;
    Rate roll = 0;
    Curve<double> sway = 0;
    Curve<double> bend = 0;
    double sway_period = 8;
    double tunnel = 0;
    double tunnel_wall = 0.1;
    int64_t rings = 0;
    Curve<double> clear_zone = 16;
    bool tile = false;

    Curve<double> focus = 1;
    Curve<double> aperture = 0;
    int64_t blades = 0;
    Curve<double> bokeh_rim = 0.3;

    StarStyle style;
    Curve<double> far_brightness = 0.4;
    Curve<double> depth_fade = 0.1;
    Curve<double> magnitudes = 0;
    double clusters = 0;
    Curve<double> twinkle = 0;
    double twinkle_rate = 1;

    Curve<double> haze = 0;
    Curve<double> haze_size = 700;
    Curve<Color> haze_color = Color{0x40, 0x70, 0xff};

    Params params() override;
    void adapt_defaults() override;
    std::optional<ParamError> prepare(const AssetLoader& load) override;
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] KeySet key_set() const override { return KeySet::stars; }
    [[nodiscard]] std::optional<StarSummary> stars() const override { return style.summary(count); }
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;

    [[nodiscard]] Defocus defocus(double time_s, const RenderContext& context) const;

private:
    Params focus_params();
    Params flight_params();
    Params sky_params();
};

}  // namespace starwheel
