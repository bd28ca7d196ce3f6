// Scenes as values, and the editing model that the designer and the playground share.
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "base/text.h"
#include "scene/edit.h"
#include "scene/layer_edit.h"
#include "scene/read.h"
#include "starwheel/starwheel.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

// Every value of a scene, and every place in its source map.
std::string state_of(Scene scene) {
    std::string state = fmt::format("{} {}\n", scene.last_keyframe_s, scene.moving.size());
    const auto add = [&](const Table& table, const Params& params) {
        for (const Entry& entry : table.entries)
            state +=
                fmt::format("{} {} {} {} {}\n", entry.key_span.begin, entry.key_span.end,
                            entry.value_span.begin, entry.value_span.end, to_toml(*entry.value));
        for (const Param& param : params) state += to_toml(value_of(param, 1)) + ' ';
    };
    add(scene.source_map.top, scene.params());
    for (size_t i = 0; i < scene.layers.size(); ++i)
        add(scene.source_map.layers[i], scene.layers[i].params());
    return state;
}

Failure set_at(Scene& scene, std::string_view path, const std::optional<Literal>& value) {
    return set_value(scene, *find_scene_param(scene, path), value);
}

TEST(SceneValue, ACopyOfAnyPresetIsApartFromIt) {
    for (const Preset& preset : presets()) {
        const Scene original = *read_preset(preset.name);
        const std::string before = state_of(original);
        Scene copy = original;
        for (const Param& param : copy.layers[0].effect->params()) {
            if (takes_numbers(param)) assign(param, Constant(param.range.most));
        }
        EXPECT_NE(state_of(copy), before) << preset.name;
        EXPECT_EQ(state_of(original), before) << preset.name;
    }
}

TEST(SceneValue, StaysWhatItsTextSaysThroughAnyChanges) {
    const std::pair<const char*, Literal> changes[] = {
        {"seed", Constant(12345.0)},
        {"loop", Constant(4.0)},
        {"bpm", Constant(120.0)},
        {"background", Constant(Strings{"red", "blue"})},
        {"1.speed", Constant(0.123456789)},
        {"1.speed", Keyframes{{{0}, 1.0}, {{2}, 0.0}}},
        {"1.speed", Constant(99.0)},
        {"2.count", Constant(7.0)},
        {"2.count", Constant(NAN)},
        {"2.shape", Constant("bubble")},
        {"2.opacity", Wave{.from = 0.0, .to = 1.0}},
        {"1.name", Constant("é★\n\"")},
        {"1.name", Constant("\xff")},
        {"1.name", Constant(std::string(1001, '.'))}};
    std::mt19937 random(1);
    for (const char* text : {"# é\r\nloop = 8 # ★\r\n[[layer]]\r\nSpeed = 1 # a\r\n\r\n[[layer]]",
                             "[[layer]]\n[[layer]] # two\ncount = 3\n",
                             "layer = [{speed = 2, count = 1}, {}]\nseed = 2"}) {
        Scene scene = *read_scene(text, "");
        for (int step = 0; step < 150; ++step) {
            const auto& [path, value] = changes[random() % std::size(changes)];
            const std::string before = scene.source;
            if (set_at(scene, path, random() % 3 == 0 ? std::nullopt : std::optional(value))) {
                ASSERT_EQ(scene.source, before);
            }
            const auto read = read_scene(scene.source, "");
            ASSERT_TRUE(read) << describe(read.error());
            ASSERT_EQ(state_of(scene), state_of(*read)) << scene.source;
        }
    }
}

TEST(SceneValue, AValueThatWouldOverfillTheTextChangesNothing) {
    Scene scene = *read_scene("[[layer]]\n" + std::string(max_scene_bytes - 12, '#'), "");
    const std::string before = state_of(scene);
    EXPECT_TRUE(set_at(scene, "speed", Constant(3.0)));
    EXPECT_EQ(state_of(scene), before);
}

Image layer_alone(const Result<Scene>& scene, std::string_view name) {
    return picture(scene_from(with_only_layer(*scene, name)->source), 1);
}

TEST(LayerSeed, EveryLayerKeepsItsPictureThroughEveryEdit) {
    const Scene scene = scene_from(
        "size = '96x54'\n[[layer]]\nname = 'a'\neffect = 'nebula'\n[[layer]]\nname = 'b'\n"
        "star_size = 40\n[[layer]]\nname = 'c'\neffect = 'polar'\nstar_size = 40\n");
    for (const auto& changed :
         {with_layer_moved(scene, 0, 2), with_layer_moved(scene, 2, 1), without_layer(scene, 0),
          with_layer_duplicated(scene, 0), with_layer_added(scene, "starfield")}) {
        for (const char* name : {"a", "b", "c"}) {
            if (!find_layer(*changed, name)) continue;
            EXPECT_TRUE(same_pixels(layer_alone(changed, name), layer_alone(scene, name)))
                << name << changed->source;
        }
    }
    EXPECT_TRUE(
        same_pixels(layer_alone(with_layer_duplicated(scene, 1), "b2"), layer_alone(scene, "b")));
    EXPECT_EQ(with_layer_added(*without_layer(scene, 0), "starfield")->layers[2].layer_seed, 4);
}

TEST(NewLayer, GoesWhereItShowsAndLeavesTitlesClean) {
    const auto after_adding = [](std::initializer_list<const char*> effects) {
        Scene scene = scene_from("version = 1");
        for (const char* effect : effects) scene = *with_layer_added(scene, effect);
        std::string order;
        for (const Layer& layer : scene.layers) order += layer.name + ' ';
        return order;
    };
    EXPECT_EQ(after_adding({"starfield", "text", "lens", "polar", "image", "gradient"}),
              "gradient starfield polar lens text image ");
    EXPECT_EQ(after_adding({"nebula", "text", "spiral"}), "nebula spiral text ");
    EXPECT_EQ(after_adding({"image", "starfield"}), "image starfield ");
    EXPECT_THAT(addable_effects(scene_from("[[layer]]\neffect = 'lens'")),
                testing::Not(testing::Contains("lens")));
}

TEST(NewLayer, OfEveryEffectShowsAndNeedsNoNote) {
    const Scene before = scene_from("size = '160x90'\n[[layer]]\nstar_size = 9\ncount = 50");
    for (const std::string_view effect : addable_effects(before)) {
        if (effect == "image") continue;
        const Scene after = scene_from(with_layer_added(before, effect)->source);
        EXPECT_THAT(notes_on(after), testing::IsEmpty()) << effect;
        EXPECT_FALSE(same_pixels(picture(after, 1), picture(before, 1), 10)) << effect;
    }
}

TEST(LayerSeed, IsThePositionUnlessItIsSet) {
    for (const char* name : {"warp", "outlaw"}) {
        const Image usual = picture(preset_scene(name, "size=320x200"), 2);
        EXPECT_TRUE(
            same_pixels(picture(preset_scene(name, "size=320x200 1.layer_seed=1"), 2), usual));
        EXPECT_FALSE(
            same_pixels(picture(preset_scene(name, "size=320x200 1.layer_seed=0"), 2), usual));
    }
}

class EditingApi : public testing::Test {
protected:
    EditingApi() { starwheel_scene_parse("[[layer]]", 9, nullptr, &scene_); }
    ~EditingApi() override { starwheel_scene_free(scene_); }

    static std::string cause(starwheel_error* error) {
        std::string words = error != nullptr ? error->cause : "";
        starwheel_error_free(error);
        return words;
    }
    [[nodiscard]] std::string toml() const { return starwheel_scene_toml(scene_); }

    starwheel_scene* scene_ = nullptr;
};

TEST_F(EditingApi, TypedValuesArePrintedAndListed) {
    const starwheel_color colors[] = {{255, 0, 0}, {0, 0, 255}};
    EXPECT_STREQ(starwheel_scene_parameter_at(scene_, 0)->key, "version");
    EXPECT_EQ(cause(starwheel_scene_set_number(scene_, "speed", 0.1)), "");
    EXPECT_EQ(cause(starwheel_scene_set_colors(scene_, "1.colors", colors, 2)), "");
    EXPECT_EQ(cause(starwheel_scene_set_colors(scene_, "background", colors, 1)), "");
    EXPECT_EQ(cause(starwheel_scene_set_boolean(scene_, "hidden", 7)), "");
    EXPECT_EQ(cause(starwheel_scene_set_text(scene_, "name", R"(a\n)")), "");
    EXPECT_EQ(cause(starwheel_scene_reset(scene_, "hidden")), "");
    EXPECT_THAT(cause(starwheel_scene_set_number(scene_, "speed", INFINITY)), HasSubstr("-8 to 8"));
    EXPECT_THAT(cause(starwheel_scene_set_number(scene_, "sped", 1)), HasSubstr("no parameter"));
    EXPECT_THAT(cause(starwheel_scene_set_colors(scene_, "colors", colors, 0)), HasSubstr("not 0"));
    EXPECT_EQ(toml(),
              "background = \"#ff0000\"\n[[layer]]\nspeed = 0.1\n"
              "colors = [\"#ff0000\", \"#0000ff\"]\nname = \"a\\\\n\"");
    const starwheel_parameter* row = nullptr;
    for (size_t i = 0; row == nullptr || std::string_view(row->key) != "1.speed"; ++i)
        row = starwheel_scene_parameter_at(scene_, i);
    EXPECT_STREQ(row->value, "0.1");
    EXPECT_EQ(starwheel_slider_value(row, starwheel_slider_position(row, 0.1)), 0.1);
}

TEST_F(EditingApi, LayersThatCannotBeAreRefused) {
    for (size_t i = 0; const char* effect = starwheel_scene_addable_effect_at(scene_, i); ++i) {
        EXPECT_EQ(cause(starwheel_scene_add_layer(scene_, effect)), "");
        const bool is_backdrop = effect == std::string_view("gradient");
        EXPECT_EQ(cause(starwheel_scene_remove_layer(scene_, is_backdrop ? 1 : 2)), "");
    }
    const std::string before = toml();
    EXPECT_THAT(cause(starwheel_scene_add_layer(scene_, "outlaw")), HasSubstr("only layer"));
    EXPECT_THAT(cause(starwheel_scene_add_layer(scene_, "comet")), HasSubstr("cannot be"));
    EXPECT_THAT(cause(starwheel_scene_move_layer(scene_, 1, 2)), HasSubstr("no layer"));
    EXPECT_THAT(cause(starwheel_scene_duplicate_layer(scene_, 0)), HasSubstr("no layer"));
    EXPECT_THAT(cause(starwheel_scene_remove_layer(scene_, -1)), HasSubstr("no layer"));
    EXPECT_EQ(toml(), before);
}

TEST_F(EditingApi, ADragIsUndoneInOneStepAndAChangeEndsRedo) {
    starwheel_document* document = nullptr;
    ASSERT_EQ(cause(starwheel_document_new(scene_, &document)), "");
    const auto change = [&](double speed, int continues) {
        starwheel_scene_set_number(scene_, "speed", speed);
        starwheel_document_change(document, scene_, continues);
    };
    const auto after = [&](auto step) {
        step(document);
        starwheel_scene_free(scene_);
        starwheel_document_scene(document, &scene_);
        return toml();
    };
    change(1, 0);
    change(2, 1);
    change(3, 0);
    EXPECT_EQ(after(starwheel_document_undo), "[[layer]]\nspeed = 2");
    EXPECT_EQ(after(starwheel_document_undo), "[[layer]]");
    EXPECT_FALSE(starwheel_document_can_undo(document));
    EXPECT_EQ(after(starwheel_document_redo), "[[layer]]\nspeed = 2");
    EXPECT_TRUE(starwheel_document_can_redo(document));
    change(4, 1);
    EXPECT_FALSE(starwheel_document_can_redo(document));
    EXPECT_EQ(after(starwheel_document_undo), "[[layer]]\nspeed = 2");
    starwheel_document_free(document);
}

}  // namespace
}  // namespace starwheel::test
