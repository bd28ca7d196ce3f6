#pragma once

#include "effects/effect.h"
#include "effects/star_style.h"
#include "effects/starfield/camera_path.h"

namespace starwheel {

// A flight through a fixed world of stars.
struct Starfield final : Effect {
    Curve<double> count = 3000;
    FlightCamera flight;
    double tunnel = 0;
    double tunnel_wall = 0.1;
    int64_t rings = 0;
    Curve<double> clear_zone = 16;
    bool tile = false;

    StarStyle style;
    Curve<double> gusts = 0;
    Curve<double> bokeh_texture = 0;
    Curve<double> cat_eye = 0;
    Curve<double> far_brightness = 0.4;
    Curve<double> depth_fade = 0.1;
    Curve<double> magnitudes = 0;
    double clusters = 0;
    Curve<double> twinkle = 0;
    double twinkle_rate = 1;

    Curve<double> spotlight = 0;
    Curve<double> spotlight_size = 500;
    Curve<double> haze = 0;
    Curve<double> haze_size = 700;
    Curve<Color> haze_color = Color{0x40, 0x70, 0xff};

    Params params() override;
    [[nodiscard]] std::string_view starting_keys() const override {
        return R"(
count = 1800
speed = 0.08
shape = "glow"
star_size = 0.6
max_size = 4
brightness = 2.2
magnitudes = 1
clusters = 0.4
halo = 0.05
spikes = 16
spike_share = 0.03
spike_spread = 0.5
temperature = 9000
temperature_spread = 1
)";
    }
    void adapt_defaults() override;
    std::optional<ParamError> prepare(const AssetLoader& load) override;
    [[nodiscard]] bool continues_into(const Effect& changed) const override;
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] const FlightCamera* camera() const override { return &flight; }
    FlightCamera* camera() override { return &flight; }
    [[nodiscard]] KeySet key_set() const override { return KeySet::stars; }
    [[nodiscard]] std::optional<StarSummary> stars() const override { return style.summary(count); }
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;

    [[nodiscard]] CameraPath path(double loop_s) const;
    [[nodiscard]] Defocus defocus(double time_s, const RenderContext& context) const;

private:
    Params field_params();
    Params bokeh_params();
    Params sky_params();
};

}  // namespace starwheel
