#pragma once

#include <array>

#include "effects/cycle.h"

namespace starwheel {

// How far into four cycles a moment is. Each star follows one of them with a phase of its own, so
// that no two keep in step. All four are fitted to the loop.
using CyclePhases = std::array<float, 4>;

inline CyclePhases cycle_phases(double fastest_hz, double loop_s, double time_s) {
    const auto phase = [&](double share) {
        return static_cast<float>(phase_at(snapped_hz(share * fastest_hz, loop_s), time_s));
    };
    return {phase(1), phase(0.77), phase(0.59), phase(0.41)};
}

}  // namespace starwheel
