#pragma once

#include <array>

#include "effects/polar/polar.h"

namespace starwheel {

// What all the stars of a polar layer share in one frame, without `atari`. Lengths are in pixels.
struct PolarView {
    // The frame's own time, or the earlier time of one vertex of the trails.
    struct TrailSample {
        double ago_s;  // By the stars' clock.
        double turns;  // Added by steering.
        double steps;  // These two keep the trail free of corners.
        double degrees;
        float centre_x;
        float centre_y;
        float gain;
        CyclePhases wander_phases;
    };

    const Polar* polar;
    RenderContext context;
    EmitterParams shape_params;
    ChangedMotion motion;
    double time_s;
    double lifetime_s;
    float opacity;
    float last_rank;
    float star_size;
    float max_size;
    float size_spread;
    float size_growth;
    float depth_cue;
    float far_brightness;
    float level;
    float wander;
    size_t trail_pieces;
    std::array<TrailSample, max_trail_pieces + 1> samples;
};

// Draws the stars on paths `first` up to `last`.
void emit_paths(const PolarView& view, int64_t first, int64_t last, PrimitiveSink& sink);

}  // namespace starwheel
