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
// One bare layer. Any sprite that it names is the one given.
Scene layer_of(std::string_view effect, const std::string& overrides,
               const Image& sprite = {{1, 1}});
Scene stars(const std::string& overrides);

// With a fresh renderer and frame.
Image picture(const Scene& scene, double time_s, const RenderOptions& options = {});
Workers real_threads(size_t count);

// Names the worst pixel when it fails.
testing::AssertionResult same_pixels(const Image& a, const Image& b, int tolerance = 0);
// The sum over pixels and colour channels, in levels.
double difference(const Image& a, const Image& b);

// The steps just before and after the wrap are the measure of the step across it.
testing::AssertionResult wraps_smoothly(const Scene& scene, double step_s);

// The green channel's, in linear light.
double total_light(const Image& image);

// Runs the body on each SIMD target that this build and this CPU have.
void for_each_target(const std::function<void()>& body);

}  // namespace starwheel::test
