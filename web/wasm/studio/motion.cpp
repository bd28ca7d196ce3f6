// Editing the values inside an animation, for studio/motion.ts. Its times, easing and source stay.
#include <emscripten/em_macros.h>

#include <type_traits>

#include "api/error.h"
#include "api/scene.h"
#include "scene/edit.h"

using namespace starwheel;
using api::guarded;

namespace {

// A keyframe's value, or an end of the range of a wave or of a value that follows the sound.
struct MotionValue {
    std::string label;
    Constant* value;
};

std::vector<MotionValue> values_in(Literal& literal) {
    return std::visit(
        [](auto& motion) {
            using Kind = std::decay_t<decltype(motion)>;
            std::vector<MotionValue> values;
            if constexpr (std::is_same_v<Kind, Keyframes>) {
                for (Keyframe& key : motion)
                    values.push_back({"at " + to_string(key.at), &key.value});
            } else if constexpr (!std::is_same_v<Kind, Constant>) {
                values = {{"from", &motion.from}, {"to", &motion.to}};
            }
            return values;
        },
        literal);
}

// As the scene's text has it.
Literal literal_of(const Scene& scene, const SceneParam& target) {
    const Entry* const entry = scene.source_map.table(target.layer).find(target.param.key);
    return entry != nullptr && entry->value ? *entry->value : Literal(value_of(target.param));
}

}  // namespace

// Empty for a key that cannot move. Otherwise its TOML on one line, and then for each value inside
// it a line with a label, a tab and the value. The text lasts until the scene is changed or freed.
extern "C" EMSCRIPTEN_KEEPALIVE const char* studio_motion(starwheel_scene* scene, const char* key) {
    const auto target = find_scene_param(scene->scene, key);
    if (!target || !can_move(target->param)) return "";
    Literal literal = literal_of(scene->scene, *target);
    std::string text = to_toml(literal);
    std::erase(text, '\n');
    for (const MotionValue& inner : values_in(literal))
        text += '\n' + inner.label + '\t' + to_flag(*inner.value);
    return scene->listing.texts.emplace_front(std::move(text)).c_str();
}

// Sets one of those values, which is written as for starwheel_scene_set.
extern "C" EMSCRIPTEN_KEEPALIVE starwheel_error* studio_motion_set(starwheel_scene* scene,
                                                                   const char* key, size_t index,
                                                                   const char* value) {
    return guarded(__func__, {}, [&]() -> Failure {
        const auto target = find_scene_param(scene->scene, key);
        if (!target) return target.error();
        Literal literal = literal_of(scene->scene, *target);
        const std::vector<MotionValue> values = values_in(literal);
        if (index >= values.size()) return Error{"the animation has no such value"};
        *values[index].value = constant_from_flag(target->param, value);
        if (auto failure = set_value(scene->scene, *target, literal)) return failure->at({key});
        scene->listing = {};
        return std::nullopt;
    });
}
