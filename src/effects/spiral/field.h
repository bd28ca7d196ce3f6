#pragma once

#include "effects/spiral/gradient.h"
#include "effects/spiral/spiral.h"

namespace starwheel {

// Each pixel's phase, as an entry in the tier of the palette that suits its bands' width.
class SpiralField final : public IndexField {
public:
    // The pixels at a range of distances from the centre, which share a tier.
    struct Ring {
        float inner_squared;
        float outer_squared;
        int first;
        int entries;
    };

    struct Geometry {
        RadiusLaw law;
        float centre_x;
        float centre_y;
        float arms;
        float twist;
        float per_reference_squared;  // Of the radius at which the phase is `twist`.
        int width;
        float dither;  // In entries.
        std::vector<Ring> rings;
    };

    SpiralField(const Spiral& spiral, const RenderContext& context, double time_s);

    void fill_row(int y, uint16_t* indices) const override;
    [[nodiscard]] std::span<const Tier> tiers() const { return tiers_; }

private:
    Geometry geometry_;
    std::vector<Tier> tiers_;
};

}  // namespace starwheel
