#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "base/sound.h"

namespace starwheel {

// A value that was `value` after falling for `elapsed_s`. It falls quickly at first and comes to
// rest softly, as a keyframe's "out" does.
inline double released(double value, double elapsed_s, double release_s) {
    if (value <= 0 || elapsed_s >= release_s) return 0;
    const double root = std::max(std::cbrt(value) - elapsed_s / release_s, 0.0);
    return root * root * root;
}

// The envelope of a recording that repeats. `peak_between` gives the feature's highest value in a
// stretch of the recording. Since that is known ahead, an attack ends on a hit and does not start
// there. But a recording that has an ending is not left rising to its own first hit.
std::shared_ptr<const Envelope> make_envelope(
    const EnvelopeSpec& spec, double length_s, bool has_ending,
    const std::function<double(double from_s, double to_s)>& peak_between);

// Lets the values that follow a sound in the same way share one envelope, for as long as any of
// them exists. Any thread may use it.
template <class Kind>
class EnvelopeCache {
public:
    template <class Make>
    std::shared_ptr<Kind> find(const EnvelopeSpec& spec, const Make& make) {
        const std::lock_guard lock(mutex_);
        std::erase_if(entries_, [](const Entry& entry) { return entry.second.expired(); });
        for (const Entry& entry : entries_) {
            if (auto found = entry.first == spec ? entry.second.lock() : nullptr) return found;
        }
        std::shared_ptr<Kind> made = make();
        entries_.emplace_back(spec, made);
        return made;
    }

    template <class Visit>
    void for_each(const Visit& visit) {
        const std::lock_guard lock(mutex_);
        for (const Entry& entry : entries_) {
            if (const auto envelope = entry.second.lock()) visit(*envelope);
        }
    }

private:
    using Entry = std::pair<EnvelopeSpec, std::weak_ptr<Kind>>;

    std::mutex mutex_;
    std::vector<Entry> entries_;
};

}  // namespace starwheel
