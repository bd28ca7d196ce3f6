#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

namespace starwheel {

// What a GIF's frames are expected to take, from a few of them.
struct GifForecast {
    double first_frame_bytes = 0;
    std::array<double, 6> part_bytes = {};  // Of the later frames, in parts of equal length.

    [[nodiscard]] double later_bytes() const {
        return std::accumulate(part_bytes.begin(), part_bytes.end(), 0.0);
    }
    [[nodiscard]] double bytes() const { return first_frame_bytes + later_bytes(); }
};

// Steers a lossy GIF's tolerance so that the file ends a little under its budget. Bytes fall about
// as the tolerance rises, so their product is taken as a frame's cost.
class GifRateControl {
public:
    // The forecast was made at that tolerance.
    GifRateControl(const GifForecast& forecast, double tolerance, double budget, int64_t frames)
        : forecast_(forecast),
          forecast_tolerance_(tolerance),
          bytes_left_(budget),
          frames_(frames) {}

    // For the next frame.
    [[nodiscard]] double tolerance() const {
        // The forecast counts as this share of the frames, so that the first few do not sway it.
        const double prior = 0.15 * forecast_.later_bytes() + 1;
        const double cost_per_byte = (cost_ + prior * forecast_tolerance_) / (expected_ + prior);
        // Some bytes are kept for an end that is busier than expected.
        const double to_come = 1.04 * forecast_.later_bytes() - expected_ +
                               (index_ == 0 ? forecast_.first_frame_bytes : 0);
        return std::clamp(cost_per_byte * to_come / std::max(bytes_left_, 1.0), 2.0, 48.0);
    }

    void add_frame(size_t bytes) {
        if (index_ > 0) {
            const auto parts = std::ssize(forecast_.part_bytes);
            const auto part = static_cast<size_t>((index_ - 1) * parts / (frames_ - 1));
            cost_ += static_cast<double>(bytes) * tolerance();
            expected_ += forecast_.part_bytes[part] * static_cast<double>(parts) /
                         static_cast<double>(frames_ - 1);
        }
        bytes_left_ -= static_cast<double>(bytes);
        ++index_;
    }

private:
    GifForecast forecast_;
    double forecast_tolerance_;
    double bytes_left_;
    int64_t frames_;
    int64_t index_ = 0;
    // Of the frames so far but the first: what they cost, and the bytes forecast for them.
    double cost_ = 0;
    double expected_ = 0;
};

}  // namespace starwheel
