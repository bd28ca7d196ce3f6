#pragma once

#include "base/color.h"
#include "base/curve.h"

namespace starwheel {

// Colours that may move, for an effect that remakes a table only when they have.
class ColorCache {
public:
    // Returns whether they differ from the last. Once it has seen them, it allocates nothing.
    bool follow(const Curve<Colors>& curve, double time_s) {
        curve.read(time_s, wanted_);
        if (colors_ == wanted_) return false;
        colors_ = wanted_;
        return true;
    }
    // The next colours count as new.
    void forget() { colors_.clear(); }
    [[nodiscard]] const Colors& colors() const { return colors_; }

private:
    Colors colors_;
    Colors wanted_;
};

}  // namespace starwheel
