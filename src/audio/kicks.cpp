#include "audio/kicks.h"

#include <algorithm>

namespace starwheel {

std::optional<Kick> KickDetector::push(const Spectrum& spectrum) {
    const float bass = spectrum.levels[1];
    peak_ = std::max({peak_ * 0.999F, spectrum.levels[0], 10 * silence_});
    const bool rises = bass > 2.5F * recent_ && bass > 0.2F * peak_;
    recent_ += 0.2F * (bass + 1e-20F - recent_);
    if (++hops_ < last_kick_ + 9 || !rises) return std::nullopt;
    last_kick_ = hops_;
    return Kick{std::max(static_cast<double>(hops_) - 1.5, 0.0) / hops_per_second, bass};
}

}  // namespace starwheel
