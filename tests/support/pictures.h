#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "engine/renderer.h"
#include "scene/presets.h"

namespace starwheel::test {

// These throw on a bad scene. `overrides` is KEY=VALUE pairs between spaces.
Scene scene_from(const std::string& text, const std::string& overrides = "",
                 const Image& sprite = {{1, 1}});
Scene preset_scene(std::string_view name, const std::string& overrides = "");
std::vector<Preset> modern_presets();
// Those of them that do not play once.
std::vector<Preset> looping_presets();
// `time_s`, or the same time into a later showing of a scene that has ended by then.
double time_within(const Scene& scene, double time_s);
// A scene of one layer with that effect. Any picture that it names is `sprite`.
Scene layer_of(std::string_view effect, const std::string& overrides,
               const Image& sprite = {{1, 1}});
Scene stars(const std::string& overrides);

// Draws one frame, with a new renderer or a given one.
Image picture(const Scene& scene, double time_s, const RenderOptions& options = {});
Image picture(Renderer& renderer, double time_s);
Workers real_threads(size_t count);

// On failure, the message names the pixel that differs most.
testing::AssertionResult same_pixels(const Image& a, const Image& b, int tolerance = 0);
// The absolute difference in levels, summed over all pixels and channels.
double difference(const Image& a, const Image& b);

// Whether the change across the loop's end is no larger than those just before and after it.
testing::AssertionResult wraps_smoothly(const Scene& scene, double step_s);
testing::AssertionResult wraps_smoothly(Renderer& renderer, double step_s);

// The sum of the green channel, in linear light.
double total_light(const Image& image);

// Runs the body on each SIMD target that this build and this CPU have.
void for_each_target(const std::function<void()>& body);

}  // namespace starwheel::test
