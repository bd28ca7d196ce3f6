#include "frei0r/instance.h"

#include <fmt/format.h>

#include "frei0r/composite.h"

namespace starwheel::frei0r {

void Instance::update(double host_time, const uint8_t* video, uint8_t* out) {
    const std::string problem = draw(host_time, video, out);
    if (!problem.empty()) error_frame_.draw(problem, surface_, out);
}

std::string Instance::draw(double host_time, const uint8_t* video, uint8_t* out) {
    const auto unit = parse_time_unit(settings.time_unit, host_unit_);
    if (!unit)
        return fmt::format("error: time_unit is auto, s or ms, not \"{}\"", settings.time_unit);
    const auto host_s = clock_.seconds(host_time, *unit);
    if (!host_s) {
        return "error: ffmpeg lost this frame's time, as it does at some widths; put the video's "
               "rate before the filter, as in fps=25,frei0r=starwheel_overlay";
    }
    if (!loaded_ || !loaded_->is_current(settings)) loaded_.emplace(settings, surface_);
    if (!loaded_->problem().empty()) return loaded_->problem();

    const double time_s = loaded_->scene_time(*host_s, settings.phase);
    if (const std::string& refusal = loaded_->check_flashing(*host_s, settings.phase);
        !refusal.empty())
        return refusal;
    if (!surface_.is_overlay || video == nullptr)
        return loaded_->renderer().draw(time_s, surface_.buffer(out)).message();
    if (video == out) scene_.resize(4 * surface_.pixels());
    uint8_t* const scene = video == out ? scene_.data() : out;
    const Error error =
        loaded_->renderer().draw(time_s, surface_.buffer(scene, STARWHEEL_RGBA_PREMULTIPLIED));
    if (!error) composite(scene, video, out, surface_.pixels());
    return error.message();
}

}  // namespace starwheel::frei0r
