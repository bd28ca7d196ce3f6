#include "any_scene.h"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <cmath>

#include "assets/font_file.h"
#include "audio/recording.h"
#include "effects/starfield/camera.h"
#include "scene/read.h"
#include "synth_song.h"

namespace starwheel::test {
namespace {

template <class T>
bool is_bound_to(const Param& param) {
    return std::holds_alternative<T*>(param.field);
}

std::string any_of(std::initializer_list<const char*> texts) {
    return std::data(texts)[any_below(int(texts.size()))];
}

double any_number(Range range, bool whole) {
    const int kind = any_below(8);
    double value = std::lerp(range.least, range.most, kind < 2 ? kind : any_share());
    if (kind > 4) value = std::clamp(value * std::exp2(-10 * any_share()), range.least, range.most);
    // Adding 0 takes the sign from -0, which a TOML integer cannot keep.
    return (whole ? std::round(value) : value) + 0.0;
}

std::string any_size(double longest) {
    return fmt::format("{}x{}", any_number({1, longest}, true), any_number({1, longest}, true));
}

std::string any_color() {
    const auto level = [] { return uint8_t(any_number({0, 255}, true)); };
    return to_string(Color{level(), level(), level()});
}

std::string any_text(const Param& param) {
    if (param.key == "font_file" || param.key == "camera") return "";
    if (param.key == "text_file") return any_of({"", "", "", "any.txt"});
    if (param.unit == file_unit) return "any.png";
    if (param.key == "font") return any_of({"", "pixel"});
    if (param.key == "cycle") return any_of({"", "0-7", "3-3", "3-0, 4-7x64"});
    return any_of(
        {"", " ", "I", "In {time}", "Two\nlines\r\n", R"(# "a" \ 'b' = {c})", "Été ★ שלום\t\x7f"});
}

class SceneGenerator {
public:
    explicit SceneGenerator(Purpose purpose) : purpose_(purpose) {}

    AnyScene draw() {
        Layer layers[3];
        const int count = 1 + any_below(3) * any_below(2);
        for (Layer& layer : layers) {
            do {
                layer.kind.index = size_t(any_below(int(effect_names().size())));
                // Starfields are chosen most often, since they have the most code to test.
                if (any_below(4) == 0) layer.kind.index = 0;
                // A title among stars needs a starfield before it.
                if (&layer == layers && count > 1 && any_below(3) == 0) layer.kind.index = 0;
                layer.effect = make_effect(layer.kind.index);
            } while (layer.effect->classic() != nullptr && count > 1);
        }
        is_classic_ = layers[0].effect->classic() != nullptr;
        draw_top();
        for (int i = 0; i < count; ++i) {
            layer_ = i;
            text_ += "[[layer]]\n";
            write("effect", Constant(std::string(effect_names()[layers[i].kind.index])));
            const std::string name =
                any_text({.key = "name", .field = {}, .help = ""}) + char('a' + i);
            write("name", Constant(name));
            draw_layer(layers[i].params());
            const FlightCamera* const camera = layers[i].effect->camera();
            if (camera != nullptr && !camera->only_follows && leader_.empty()) leader_ = name;
        }
        auto scene = read_scene(text_, "any.toml");
        if (!scene) RC_FAIL(describe(scene.error()));
        return {*scene, written_};
    }

private:
    void write(std::string_view key, const Literal& value) {
        text_ += fmt::format("{} = {}\n", key, to_toml(value));
        written_.push_back({layer_, std::string(key), value});
    }

    void draw_top() {
        Scene defaults;
        const std::string_view length_key = any_below(4) == 0 ? "bpm"
                                            : purpose_ == Purpose::drawing && any_below(6) == 0
                                                ? "duration"
                                                : "loop";
        for (Param& param : defaults.params()) {
            const bool sets_length = param.key == length_key;
            if (!sets_length &&
                (param.key == "loop" || param.key == "bpm" || param.key == "duration"))
                continue;
            if (param.key == "bpm") param.range.least = 1;
            if (param.key == "loop" && purpose_ == Purpose::flowing) param.range.least = 0.05;
            if (purpose_ != Purpose::reading && param.key == "size") {
                write(param.key, Constant(any_below(2) == 0 ? any_size(130) : "96x54"));
            } else if (purpose_ != Purpose::reading && param.key == "allow_flashing") {
                write(param.key, Constant(true));
            } else if (sets_length || any_below(param.key == "canvas" ? 6 : 2) == 0) {
                if (sets_length && param.key != "bpm" && any_below(2) == 0) param.range.most = 20;
                write(param.key, any_literal(param));
            }
        }
    }

    void draw_layer(Params params) {
        const int rarity = 1 + any_below(8);
        for (Param& param : params) {
            const bool is_stepped =
                param.key == "atari" || param.key == "smooth" || param.key == "countdown";
            if (param.key == "effect" || param.key == "name" ||
                (is_stepped && purpose_ == Purpose::flowing))
                continue;
            if (param.key == "count" && purpose_ != Purpose::reading) param.range.most = 300;
            if (param.key == "camera") {
                if (any_below(4) > 0) write(param.key, Constant(leader_));
            } else if (param.unit == file_unit || param.key == "count" ||
                       any_below(param.key == "hidden" ? 20 : rarity) == 0) {
                write(param.key, any_literal(param));
            }
        }
    }

    Literal any_literal(const Param& param) {
        if (is_bound_to<Canvas>(param) && purpose_ != Purpose::reading)
            return any_below(2) == 0 ? Constant(any_size(200)) : any_number({0, 200}, true);
        if (!can_move(param) || is_classic_ || any_below(5) > 0) return any_constant(param);
        const bool flows = purpose_ == Purpose::flowing;
        if (any_below(8) == 0 && followers_++ < 64) {
            // On a tempo's beats, an attack of 0 is a jump.
            return Follower{SoundFeature(any_below(std::size(sound_feature_names))),
                            any_constant(param), any_constant(param),
                            Moment{any_number({flows ? 0.01 : 0, 60}, false)},
                            Moment{any_number({flows ? 0.01 : 0, 60}, false)}};
        }
        if (any_below(2) == 0) {
            using Shape = Wave::Shape;
            return Wave{flows ? *rc::gen::element(Shape::sine, Shape::triangle, Shape::pulse)
                              : Shape(any_below(std::size(wave_names))),
                        any_constant(param), any_constant(param),
                        Moment{any_number({1e-3, 30}, false)}, any_number({-1, 1}, false)};
        }
        Keyframes keys(any_below(20) == 0 ? max_keyframes : 1 + any_below(4));
        for (size_t i = 0; i < keys.size(); ++i) {
            // Two keys at one time make a jump.
            const double share =
                flows ? (double(i) + any_number({0, 0.9}, false)) / double(keys.size())
                      : any_number({0, 1}, false);
            keys[i] = {{100 * share, Moment::Unit::percent},
                       any_constant(param),
                       Ease(any_below(int(Ease::hold) + (flows ? 0 : 1)))};
        }
        return keys;
    }

    Purpose purpose_;
    bool is_classic_ = false;
    int followers_ = 0;
    std::string leader_;  // The first layer with a camera of its own.
    std::optional<size_t> layer_;
    std::string text_;
    std::vector<AnyScene::Written> written_;
};

std::shared_ptr<const Sound> short_song() {
    static const std::shared_ptr<const Sound> recording = [] {
        const Song song = synthesise_song({.seconds = 4, .rate = 16000});
        RecordingAnalyser analyser({song.rate, 1});
        analyser.push(song.samples);
        return *analyser.finish();
    }();
    return recording;
}

}  // namespace

int any_below(int limit) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, limit));
}

double any_share() {
    return any_below(100'001) / 1e5;
}

Constant any_constant(const Param& param) {
    if (!param.choices.empty())
        return std::string(param.choices[any_below(int(param.choices.size()))]);
    if (takes_numbers(param)) return any_number(param.range, takes_whole_numbers(param));
    if (is_bound_to<bool>(param)) return any_below(2) == 0;
    if (is_bound_to<std::string>(param)) return any_text(param);
    if (is_bound_to<Curve<Color>>(param)) return any_color();
    if (is_bound_to<Size>(param) || is_bound_to<Canvas>(param)) return any_size(max_side);
    if (is_bound_to<Channels>(param)) return any_of({"", "r", "gb", "rgb"});
    if (is_bound_to<FrameRate>(param))
        return any_below(4) == 0 ? Constant("30000/1001") : any_number({1, 1000}, true);
    Strings colors(size_t(any_number(param.range, true)));
    for (std::string& color : colors) color = any_color();
    return colors;
}

AnyScene any_scene(Purpose purpose) {
    for (;;) {
        AnyScene drawn = SceneGenerator(purpose).draw();
        // A scene that listens has no loop.
        if (purpose == Purpose::drawing && any_below(2) == 0) drawn.scene.sound = short_song();
        // Some values rule each other out, such as a tile and a speed.
        if (purpose != Purpose::reading && prepare_any(drawn.scene)) continue;
        RC_LOG() << drawn.scene.source;
        return drawn;
    }
}

Failure prepare_any(Scene& scene) {
    Bitmap picture{{{3, 3}}, {0, 1, 2, 3, 4, 5, 6, 7, 7}, {}, 8};
    for (size_t i = 0; i < picture.colors; ++i)
        picture.palette[i] = {uint8_t(36 * i), 255, uint8_t(255 - 36 * i), uint8_t(255 - 30 * i)};
    picture.look_up_colors();
    return prepare_scene(
        scene,
        {.image = [&](const std::string&) { return std::make_shared<const Bitmap>(picture); },
         .typeface = open_typeface,
         .text = [](const std::string&,
                    size_t) { return std::string("ONE\r\n\r\nIt was a dark\r\nnight."); }});
}

}  // namespace starwheel::test
