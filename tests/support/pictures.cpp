#include "pictures.h"

#include <hwy/targets.h>

#include <cmath>
#include <future>
#include <stdexcept>

#include "assets/font_file.h"
#include "base/text.h"
#include "scene/edit.h"
#include "scene/presets.h"
#include "scene/read.h"

namespace starwheel::test {

Scene scene_from(const std::string& text, const std::string& overrides, const Image& sprite) {
    auto scene = read_scene(text, "test.toml");
    for (const std::string_view pair : split(overrides, ' ')) {
        const size_t equals = pair.find('=');
        if (scene && !pair.empty())
            scene = with_override(*scene, pair.substr(0, equals), pair.substr(equals + 1));
    }
    if (!scene) throw std::runtime_error(describe(scene.error()));
    if (const auto failure = prepare_scene(
            *scene,
            {[&](const std::string&) { return std::make_shared<const Bitmap>(Bitmap{sprite}); },
             open_typeface}))
        throw std::runtime_error(describe(*failure));
    return *scene;
}

Scene preset_scene(std::string_view name, const std::string& overrides) {
    return scene_from(std::string(find_preset(name)->source), overrides);
}

std::vector<Preset> modern_presets() {
    std::vector<Preset> modern(presets().begin(), presets().end());
    std::erase_if(modern, [](const Preset& preset) { return preset.kind == "classics"; });
    return modern;
}

std::vector<Preset> looping_presets() {
    std::vector<Preset> looping = modern_presets();
    std::erase_if(looping, [](const Preset& preset) {
        return timing_of(preset_scene(preset.name)).plays_once();
    });
    return looping;
}

double time_within(const Scene& scene, double time_s) {
    return scene.duration.count > 0 ? std::fmod(time_s, scene.duration.count) : time_s;
}

Scene layer_of(std::string_view effect, const std::string& overrides, const Image& sprite) {
    return scene_from(fmt::format("[[layer]]\neffect = \"{}\"\n", effect), overrides, sprite);
}

Scene stars(const std::string& overrides) {
    return layer_of("starfield", overrides);
}

Image picture(const Scene& scene, double time_s, const RenderOptions& options) {
    Renderer renderer(scene, options);
    return picture(renderer, time_s);
}

Image picture(Renderer& renderer, double time_s) {
    Frame frame;
    renderer.draw(time_s, frame);
    return frame.image();
}

Workers real_threads(size_t count) {
    return {count, [](size_t tasks, const std::function<void(size_t)>& task) {
                std::vector<std::future<void>> threads;
                for (size_t i = tasks; i-- > 0;)
                    threads.push_back(std::async(std::launch::async, task, i));
            }};
}

testing::AssertionResult same_pixels(const Image& a, const Image& b, int tolerance) {
    if (a.size != b.size) return testing::AssertionFailure() << "the sizes differ";
    const auto first = a.bytes();
    const auto second = b.bytes();
    const auto gap = [&](size_t i) { return std::abs(first[i] - second[i]); };
    size_t worst = 0;
    for (size_t i = 0; i < first.size(); ++i) worst = gap(i) > gap(worst) ? i : worst;
    if (gap(worst) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << fmt::format("at ({}, {}), channel {} is {} and {}", worst / 4 % a.size.width,
                          worst / 4 / a.size.width, worst % 4, first[worst], second[worst]);
}

double difference(const Image& a, const Image& b) {
    double sum = 0;
    for (size_t i = 0; i < a.bytes().size(); ++i) sum += std::abs(a.bytes()[i] - b.bytes()[i]);
    return sum;
}

testing::AssertionResult wraps_smoothly(const Scene& scene, double step_s) {
    Renderer renderer(scene);
    return wraps_smoothly(renderer, step_s);
}

testing::AssertionResult wraps_smoothly(Renderer& renderer, double step_s) {
    const double loop_s = renderer.timing().loop_s();
    std::vector<Image> frames;
    Frame frame;
    for (int i = -4; i < 4; ++i) {
        renderer.draw((i < 0 ? loop_s : 0) + i * step_s, frame);
        frames.push_back(frame.image());
    }
    double largest_other = 0;
    for (size_t i = 1; i < frames.size(); ++i) {
        if (i != 4) largest_other = std::max(largest_other, difference(frames[i - 1], frames[i]));
    }
    // One hard pixel may happen to move at the wrap and in no other step.
    const double one_pixel = 2 * 3 * 255;
    const double wrap = difference(frames[3], frames[4]);
    if (wrap <= 1.5 * largest_other + one_pixel) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "the wrap differs by " << wrap << ", and other steps by up to " << largest_other;
}

double total_light(const Image& image) {
    double sum = 0;
    for (const Rgba pixel : image.pixels)
        sum += pixel.green > 0 ? linear_from_level(pixel.green) : 0;
    return sum;
}

void for_each_target(const std::function<void()>& body) {
    // The installed library may not name the emulated target, which every CPU can run.
    for (int64_t targets = (hwy::SupportedTargets() | HWY_STATIC_TARGET) & (HWY_TARGETS | HWY_AVX3);
         targets != 0; targets &= targets - 1) {
        const int64_t target = targets & -targets;
        SCOPED_TRACE(hwy::TargetName(target));
        // Only some kernels have 512-bit vectors.
        hwy::SetSupportedTargetsForTest(target == HWY_AVX3 ? HWY_AVX3 | HWY_AVX2 : target);
        body();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace starwheel::test
