// What holds of every scene that the parameter table allows.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "base/text.h"
#include "scene/edit.h"
#include "scene/read.h"
#include "scene/shared_camera.h"
#include "support/any_scene.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

void assert_holds(const testing::AssertionResult& result) {
    if (!result) RC_FAIL(result.message());
}

Scene assert_read(const Result<Scene>& scene) {
    if (!scene) RC_FAIL(describe(scene.error()));
    return *scene;
}

// Every value at several times, as text.
std::string samples_of(Scene scene) {
    Params params = scene.params();
    for (Layer& layer : scene.layers) params = joined({params, layer.params()});
    std::string samples;
    for (const Param& param : params) {
        for (const double share : {0.0, 0.31, 0.77}) {
            samples += fmt::format("{}={}\n", param.key,
                                   to_toml(value_of(param, share * scene.time_base.loop_s)));
        }
    }
    return samples;
}

// Scenes whose values rule each other out are passed over, which could leave a key untried.
TEST(AnyScene, DrawsEveryKeyOfEveryEffect) {
    std::set<std::string> untried;
    for (size_t kind = 0; kind < effect_names().size(); ++kind) {
        Polymorphic<Effect> effect = make_effect(kind);
        for (const Param& param : effect->params())
            untried.insert(fmt::format("{}.{}", effect_names()[kind], param.key));
    }
    untried.erase("text.font_file");
    int listening = 0;
    const auto try_another = [&] {
        const AnyScene drawn = any_scene(Purpose::drawing);
        listening += drawn.scene.listens() ? 1 : 0;
        for (const auto& [layer, key, value] : drawn.written) {
            if (layer && to_toml(value) != R"("")")
                untried.erase(fmt::format("{}.{}", drawn.scene.layers[*layer].effect_name(), key));
        }
    };
    EXPECT_TRUE(rc::check([&] {
        for (int i = 0; i < 100 && !untried.empty(); ++i) try_another();
    }));
    EXPECT_EQ(untried, std::set<std::string>());
    EXPECT_GT(listening, 0);
}

RC_GTEST_PROP(AnyScene, IsPure, ()) {
    const Scene scene = any_scene(Purpose::drawing).scene;
    const bool transparent = any_below(4) == 0;
    const double time_s = any_below(4) == 0 ? 0 : 30 * any_share();
    RC_LOG() << "at " << time_s << (transparent ? " with alpha\n" : "\n");
    const Image fresh = picture(scene, time_s, {.transparent = transparent});

    Scene again = assert_read(read_scene(scene.source, ""));
    again.sound = scene.sound;
    RC_ASSERT(!prepare_any(again));
    Renderer used(again, {.transparent = transparent, .workers = real_threads(3)});
    Frame frame;
    for (const double at_s : {40 * any_share(), time_s + 0.02, time_s}) used.draw(at_s, frame);
    assert_holds(same_pixels(fresh, frame.image()));
}

RC_GTEST_PROP(AnyScene, ClosesItsLoop, ()) {
    const Scene scene = any_scene(Purpose::flowing).scene;
    const Timing timing = timing_of(scene);
    if (!timing.video_mode) return assert_holds(wraps_smoothly(scene, 2e-6));
    // A classic's time is not reduced, so it must come round by itself.
    const int64_t period = timing.video_mode->period;
    const double rate = timing.video_mode->frames_per_second;
    const int frame = any_below(100);
    RC_PRE(period > 0 && period + frame <= timing.video_mode->last_frame);
    assert_holds(
        same_pixels(picture(scene, frame / rate), picture(scene, double(frame + period) / rate)));
}

RC_GTEST_PROP(AnyScene, HoldsTheValuesThatWereWritten, ()) {
    AnyScene drawn = any_scene(Purpose::reading);
    for (const auto& [layer, key, value] : drawn.written) {
        if (layer && is_shared_key(drawn.scene.layers[*layer], key)) continue;
        const Params params = layer ? drawn.scene.layers[*layer].params() : drawn.scene.params();
        if (const auto* constant = std::get_if<Constant>(&value))
            RC_ASSERT(to_toml(value_of(*find_param(params, key))) == to_toml(*constant));
    }
}

RC_GTEST_PROP(AnyScene, SurvivesBeingSpelledOutAndSavedOnWindows, ()) {
    const Scene scene = any_scene(Purpose::reading).scene;
    const Scene saved =
        assert_read(read_scene("\xef\xbb\xbf" + replace_all(scene.source, "\n", "\r\n"), ""));
    const std::string full = *source_with_all_keys(saved);
    const Scene again = assert_read(read_scene(full, ""));
    RC_ASSERT(samples_of(again) == samples_of(scene));
    RC_ASSERT(again.time_base.beat_s == scene.time_base.beat_s);
    RC_ASSERT(*source_with_all_keys(again) == full);
}

RC_GTEST_PROP(AnyScene, CanBeBuiltFromOverrides, ()) {
    const AnyScene drawn = any_scene(Purpose::reading);
    std::string bare;
    for (size_t i = 0; i < drawn.scene.layers.size(); ++i) bare += "[[layer]]\n";
    Scene built = assert_read(read_scene(bare, ""));
    // Each override reads the whole text again.
    RC_PRE(drawn.scene.source.size() < 4000U);
    for (const auto& [layer, key, value] : drawn.written) {
        const auto* constant = std::get_if<Constant>(&value);
        built =
            assert_read(with_override(built, layer ? fmt::format("{}.{}", *layer + 1, key) : key,
                                      constant != nullptr ? to_flag(*constant) : to_toml(value)));
    }
    RC_ASSERT(samples_of(built) == samples_of(drawn.scene));
}

}  // namespace
}  // namespace starwheel::test
