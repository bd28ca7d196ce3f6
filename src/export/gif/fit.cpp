// What a GIF gives up to be small enough. The browser studio compiles this too.
#include "export/gif/fit.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "export/clip_renderer.h"

namespace starwheel {
namespace {

// What chats and forums commonly take.
constexpr double postable_bytes = 10e6;

struct FitStep {
    double scale;  // Of each side.
    double most_fps;
    double tolerance;
    int colors = 256;
};

// From the best to the least that still moves. Only the first may cycle its palette, which is quick
// but large. Above a tolerance of 7 or so, smooth areas turn grainy.
constexpr FitStep fit_steps[] = {
    {1, 50, 0},        {1, 50, 0},        {1, 50, 4},        {1, 30, 7},       {0.9, 30, 7},
    {0.8, 30, 7},      {0.7, 30, 7},      {0.7, 18, 7},      {0.6, 18, 7},     {0.6, 13, 8, 128},
    {0.5, 13, 9, 128}, {0.5, 10, 10, 64}, {0.4, 10, 12, 64}, {0.4, 7, 12, 32}, {0.4, 5, 12, 32},
    {0.4, 5, 16, 16},  {0.4, 5, 20, 8},   {0.4, 5, 28, 4}};
// The last three are too coarse for anything but a limit that the user sets.
constexpr size_t default_fit_steps = std::size(fit_steps) - 3;

double pixels_in(const Clip& clip) {
    return static_cast<double>(clip.size().area()) * static_cast<double>(clip.frames);
}

// Packs a frame from each part of the clip. It stops once the parts so far pass `enough` bytes.
GifForecast forecast_of(const Clip& clip, const GifStyle& style, double enough,
                        ClipRenderer& renderer, const Workers& workers) {
    GifForecast forecast;
    Bytes bytes;
    const auto packer = style.packer(clip);
    const auto pack = [&](int64_t index) {
        return static_cast<double>(packer->pack(renderer.draw(index), bytes).size());
    };
    forecast.first_frame_bytes = pack(0);
    const auto parts = std::ssize(forecast.part_bytes);
    for (int64_t part = 0; part < parts && clip.frames > 1; ++part) {
        if (forecast.bytes() > enough || workers.abandoned()) break;
        const int64_t index = 1 + sampled_frame(clip, part, parts) % (clip.frames - 1);
        // A lossy frame leaves errors for later ones to mend, which takes two to build up.
        if (style.tolerance > 0) pack(std::max<int64_t>(index - 4, 0));
        pack(index - 1);
        forecast.part_bytes[static_cast<size_t>(part)] =
            pack(index) * static_cast<double>(clip.frames - 1) / static_cast<double>(parts);
    }
    return forecast;
}

class GifFitter {
public:
    explicit GifFitter(const Clip& clip)
        : clip_(clip),
          is_limit_(clip.options.max_bytes.has_value()),
          keeps_size_((clip.scene.sets_size && !clip.options.is_size_default) || clip.options.crop),
          keeps_rate_(!is_limit_ && (clip.options.is_fps_chosen || clip.options.frames ||
                                     clip.options.step > 1)) {}

    [[nodiscard]] std::span<const FitStep> steps() const {
        const bool is_settled =
            (keeps_size_ && keeps_rate_) || clip_.quality() > default_quality || clip_.frames == 1;
        return {fit_steps, is_limit_ ? std::size(fit_steps) : is_settled ? 1 : default_fit_steps};
    }

    // A GIF that is asked to be longer than its scene may be that much larger.
    [[nodiscard]] double budget() const {
        if (is_limit_) return static_cast<double>(*clip_.options.max_bytes);
        return postable_bytes * std::max(1.0, static_cast<double>(clip_.range.count) /
                                                  static_cast<double>(default_frames(clip_.scene)));
    }

    // A size or a rate that the user keeps is paid for in bytes, and not by spoiling the other.
    [[nodiscard]] double allowance(const FitStep& step) const {
        if (is_limit_) return budget();
        const double usual_area =
            step.scale * step.scale * static_cast<double>(gif_traits.size.value_or(Size{}).area());
        const double larger = static_cast<double>(clip_.size().area()) / usual_area;
        const double faster = clip_.fps().per_second() / step.most_fps;
        return budget() * std::max(keeps_size_ ? larger : 1, 1.0) *
               std::max(keeps_rate_ ? faster : 1, 1.0);
    }

    [[nodiscard]] int colors(const FitStep& step) const {
        return std::min(gif_colors(clip_),
                        is_limit_ || !clip_.has_hard_pixels() ? step.colors : 256);
    }

    [[nodiscard]] Clip clip_at(const FitStep& step) const {
        Clip clip = clip_;
        if (!keeps_rate_) {
            clip.thin(
                static_cast<int64_t>(std::ceil(clip.fps().per_second() / step.most_fps - 1e-9)));
            // Fewer frames than this are a slide show.
            clip.frames = std::max(clip.frames, std::min<int64_t>(clip_.frames, 4));
        }
        if (keeps_size_ || step.scale == 1 || clip.timing.has_native_size()) return clip;
        const auto scaled = [&](int side) {
            return std::max(static_cast<int>(std::lround(side * step.scale)), 1);
        };
        // A canvas has one good size below the usual: its own.
        const Size size = clip.has_hard_pixels()
                              ? drawing_size(clip.scene, clip.size())
                              : Size{scaled(clip.size().width), scaled(clip.size().height)};
        if (size.area() < clip.size().area()) {
            clip.scene = clip.scene.at_size(size);
            clip.timing = timing_of(clip.scene);
            clip.part.size = size;
        }
        return clip;
    }

    [[nodiscard]] std::string note_on(const Clip& fitted, const FitStep& step, bool fits) const {
        const int most = colors(step);
        return fmt::format("to {}, the GIF is {} at {:.3g} fps{}",
                           fits ? "fit " + as_bytes(budget()) : "save bytes",
                           to_string(fitted.size()), fitted.fps().per_second(),
                           most < gif_colors(clip_) ? fmt::format(", in {} colours", most) : "");
    }

private:
    const Clip& clip_;
    bool is_limit_;
    bool keeps_size_;
    bool keeps_rate_;
};

}  // namespace

void fit_gif(Clip& clip, const Workers& workers, const std::function<bool(const Clip&)>& accepts) {
    const GifFitter fitter(clip);
    const std::span<const FitStep> steps = fitter.steps();
    std::optional<GifStyle> style;
    Clip trial = clip;
    std::optional<ClipRenderer> renderer;  // Of `trial`. It is kept while the size stays.
    // By the last forecast. A smaller or slower GIF of the same style takes more for each pixel.
    double least_bytes_per_pixel = 0;
    for (const FitStep& step : steps) {
        if (!style || style->frames == GifStyle::Frames::cycled ||
            style->colors != fitter.colors(step)) {
            style.emplace(clip, fitter.colors(step), &step == steps.data(), workers);
            least_bytes_per_pixel = 0;
        }
        if (!clip.has_hard_pixels() && step.tolerance != style->tolerance) {
            style->allow_loss(step.tolerance);
            least_bytes_per_pixel = 0;
        }
        const Size last_size = trial.size();
        trial = fitter.clip_at(step);
        if (trial.size() != last_size) renderer.reset();
        GifStyle chosen = *style;
        bool fits = false;
        if (steps.size() > 1) {
            // Nothing steers a lossless GIF, so its forecast needs room to be wrong.
            const double most = fitter.allowance(step) * (chosen.tolerance > 0 ? 1 : 0.9);
            const bool is_last = &step == &steps.back();
            if (!is_last && least_bytes_per_pixel * pixels_in(trial) > most) continue;
            if (!renderer) renderer.emplace(trial, chosen.needs(), workers);
            const GifForecast forecast =
                forecast_of(trial, chosen, is_last ? HUGE_VAL : 1.5 * most, *renderer, workers);
            if (workers.abandoned()) return;
            least_bytes_per_pixel = forecast.bytes() / pixels_in(trial);
            if (!is_last && forecast.bytes() > most) continue;
            // At the last step, more loss can still make up some of the difference.
            const double reach = is_last && chosen.tolerance > 0 ? 1.5 : 1;
            fits = clip.options.max_bytes || forecast.bytes() <= reach * fitter.budget();
            if (fits && chosen.tolerance > 0)
                chosen.rate_control.emplace(forecast, chosen.tolerance, fitter.budget(),
                                            trial.frames);
        }
        trial.gif_style = std::make_shared<const GifStyle>(std::move(chosen));
        if (accepts && !accepts(trial)) continue;
        if (pixels_in(trial) < pixels_in(clip) || style->colors < gif_colors(clip))
            trial.notes.push_back(fitter.note_on(trial, step, fits));
        clip = std::move(trial);
        return;
    }
}

}  // namespace starwheel
