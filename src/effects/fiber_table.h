#pragma once

#include <complex>
#include <cstdint>
#include <utility>
#include <vector>

#include "effects/shader_data.h"

namespace starwheel {

// Fractal noise across a bundle of fibres, as complex numbers: a shader turns them to vary each
// fibre along its length. There is a level for each power of two of entries in a cycle, which holds
// its finest octave apart from the others, so that octaves fade out before they would alias.
class FiberTable {
public:
    static constexpr float entries_per_pixel = 1.6F;

    struct Layout {
        int period;                    // It repeats after this many cycles.
        double widest;                 // The width of the widest fibres, in cycles.
        double most_pixels_per_cycle;  // Finer detail than this shows is left out.
    };

    FiberTable(const Layout& layout, uint64_t seed);

    // Turns the noise into itself moved on by `cycles`, as `share` goes from 0 to 1. Fibres that
    // move that far in a loop then end it as they began.
    void morph(int64_t cycles, double share);

    [[nodiscard]] int period() const { return period_; }
    [[nodiscard]] float most_entries_per_cycle() const { return most_entries_per_cycle_; }
    // The level with n entries starts at entry n. An entry has the real and imaginary parts of the
    // coarser octaves, then of the finest, each paired with its step to the next entry.
    [[nodiscard]] const TableEntry* entries() const { return entries_.data(); }

private:
    struct Sample {
        std::complex<float> coarse;
        std::complex<float> finest;
    };

    int period_;
    float most_entries_per_cycle_;
    std::pair<int64_t, double> morphed_{-1, 0};  // The cycles and the angle of the entries.
    std::vector<Sample> samples_;
    std::vector<TableEntry> entries_;
};

}  // namespace starwheel
