#pragma once

#include <string>
#include <vector>

#include "base/param.h"
#include "effects/effect.h"
#include "scene/source_map.h"

namespace starwheel {

inline constexpr int scene_version = 1;
inline constexpr size_t max_layers = 64;
// toml++ takes time by the square of the number of tables.
inline constexpr size_t max_scene_bytes = size_t{512} << 10;

struct Layer {
    std::string name;
    Choice kind;
    Curve<double> opacity = 1;
    Choice blend;  // A Blend.
    bool backdrop = false;
    bool hidden = false;
    int64_t layer_seed = 1;  // Its position from 1, unless the text sets it.
    Polymorphic<Effect> effect = make_effect(kind.index);

    [[nodiscard]] std::string_view effect_name() const { return effect_names()[kind.index]; }
    // The keys that every layer has; then those and the effect's together.
    Params own_params();
    Params params();
};

// A value: a copy shares only pictures, fonts and sound, which never change. Scenes come from
// `read_scene`, and change through scene/edit.h, which keeps the values and the source in
// agreement.
struct Scene {
    std::string origin;  // A file's path or a preset's name, for messages.
    std::string source;
    SourceMap source_map;

    int64_t version = scene_version;
    Seconds loop{8};      // With a tempo, what that makes it.
    Seconds duration{0};  // Above 0, the scene plays once and `loop` is 0.
    double bpm = 0;
    bool bpm_is_auto = false;  // `bpm` is then the sound's, or 120.
    int64_t beats = 16;
    std::string audio;
    int64_t seed = 1;
    Curve<Colors> background = Colors{Color{}};
    Colors palette;  // Applied when the scene is drawn: see scene/palette.h.
    Size size{1920, 1080};
    FrameRate fps;
    Canvas canvas;
    bool allow_flashing = false;
    std::vector<Layer> layers;

    // Where the text says nothing, a classic has its own.
    bool sets_loop = false;
    bool sets_size = false;
    bool sets_fps = false;

    TimeBase time_base;
    // The names of the parameters with keyframes or a wave.
    std::vector<std::string> moving;
    double last_keyframe_s = 0;

    // Whether the picture would follow a sound, by a follower or by its tempo.
    bool follows_sound = false;
    // What `prepare_scene` lets it follow: the file that `audio` names, or a sound that is lent.
    std::shared_ptr<const Sound> sound;
    std::string sound_path;  // Where that file was read; empty if the sound is lent.

    Params params();
    // Whether the picture does follow a sound. It then never repeats, and `loop` is 0.
    [[nodiscard]] bool listens() const { return time_base.sound != nullptr; }
    // Null unless the scene is a classic, which is then its only layer.
    [[nodiscard]] const Classic* classic() const {
        return layers.empty() ? nullptr : layers.front().effect->classic();
    }
    // Whether it takes more layers, keyframes and waves.
    [[nodiscard]] bool is_composable() const { return classic() == nullptr; }
    // What a layer's randomness starts from.
    [[nodiscard]] uint64_t seed_of(size_t layer) const;
    // What a classic starts from: `seed` itself, unless its layer has another layer_seed.
    [[nodiscard]] uint32_t classic_seed() const;
    // The same scene at another size. Its source does not say so.
    [[nodiscard]] Scene at_size(Size other) const;
};

// What messages and `--set` call a layer: its name, or else its number.
std::string layer_label(const Scene& scene, size_t index);

}  // namespace starwheel
