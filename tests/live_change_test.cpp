#include <gmock/gmock.h>

#include "engine/live_renderer.h"
#include "scene/edit.h"
#include "scene/layer_edit.h"
#include "starwheel/starwheel.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

struct Changing {
    explicit Changing(Scene scene) { live.start(std::move(scene)); }

    Image at(double time_s) {
        live.at_size(live.scene().size).draw(time_s, frame);
        return frame.image();
    }

    LiveRenderer live{{}};
    Frame frame;
};

Scene small_layer(std::string_view effect, const std::string& keys) {
    return layer_of(effect, "size=192x108 " + keys);
}

struct RateChange {
    std::string effect;
    std::string keys;
    std::string change;
};

const RateChange rate_changes[] = {
    {"starfield", "speed=0.3 trail=0.3 roll=7", "speed=2"},
    {"starfield", "speed=0.02 drift=9", "speed=-1"},
    {"starfield", "speed=0 drift=300", "drift=-20 roll=40"},
    {"starfield", "speed=0.3 tunnel=500 rings=12", "speed=1.1 roll=33"},
    {"starfield", "tile=true drift=50", "drift=170"},
    {"starfield", "loop=0 speed=0.3 drift=40", "roll=-50"},
    {"polar", "speed=1.25 trail=0.2", "speed=3 spin=70"},
    {"spiral", "speed=0.25", "speed=-0.875"},
    {"spiral", "speed=0.25 relief=1 fibers=0.5 smoke=0.5", "speed=0.5 flow=0.75"},
    {"nebula", "drift=6", "drift=200"},
    {"nebula3d", "speed=0.02", "speed=0.4 roll=20"},
    {"wormhole", "speed=0.25", "speed=1 spin=40 flow=0.3 roll=-9"},
    {"galaxy", "speed=1.5", "speed=25"},
    {"text", "font=pixel text=Hello scroll=900", "scroll=1300"},
};

TEST(LiveChange, ANewRateContinuesFromThePresentPicture) {
    constexpr double now_s = 1234.5;
    for (const auto& [effect, keys, change] : rate_changes) {
        SCOPED_TRACE(fmt::format("{} {}", effect, change));
        const Scene changed = small_layer(effect, fmt::format("{} {}", keys, change));
        Changing playing(small_layer(effect, keys));
        const Image before = playing.at(now_s);
        const Image unchanged = playing.at(now_s + 0.3);
        playing.live.change(changed, now_s);
        const double jump = difference(before, picture(changed, now_s));
        EXPECT_LT(difference(before, playing.at(now_s)), 0.1 * jump);
        EXPECT_GT(difference(unchanged, playing.at(now_s + 0.3)), 0.1 * jump);

        // Another renderer needs no earlier frames.
        Frame frame;
        playing.live.make_renderer(changed.size, {}).draw(now_s + 9, frame);
        EXPECT_TRUE(same_pixels(frame.image(), playing.at(now_s + 9)));

        playing.live.seek(now_s, 2);
        EXPECT_TRUE(same_pixels(playing.at(2), picture(changed, 2)));
    }
}

TEST(LiveChange, ItMovesAsKeyframesWould) {
    const std::string keys = "loop=0 star_size=3 trail=0.2 ";
    for (const auto* effect : {"starfield", "polar"}) {
        Changing playing(small_layer(effect, keys + "speed=0.25"));
        playing.live.change(small_layer(effect, keys + "speed=0.1"), 2);
        playing.live.change(small_layer(effect, keys + "speed=0.25"), 3);
        const Scene keyed = small_layer(
            effect, keys + R"(speed=[{at=0,value=0.25,ease="hold"},{at=2,value=0.1,ease="hold"},)"
                           R"({at=3,value=0.25}])");
        EXPECT_TRUE(same_pixels(playing.at(3.1), picture(keyed, 3.1), 2)) << effect;
    }
}

TEST(LiveChange, DriftKeepsItsDirectionAsTheCameraRolls) {
    // The loop of 8 s is passed several times.
    const std::string keys = "speed=0 drift=40 star_size=3 roll=";
    Changing playing(small_layer("starfield", keys + "11"));
    playing.live.change(small_layer("starfield", keys + "12"), 0);
    playing.live.change(small_layer("starfield", keys + "11"), 0);
    Changing stepping(small_layer("starfield", keys + "11"));
    for (int second = 0; second < 30; ++second) {
        stepping.live.change(small_layer("starfield", keys + "12"), second);
        stepping.live.change(small_layer("starfield", keys + "11"), second);
    }
    EXPECT_TRUE(same_pixels(playing.at(30), stepping.at(30), 2));
}

TEST(LiveChange, ASpeedOfZeroStands) {
    for (const auto* effect : {"starfield", "spiral", "galaxy"}) {
        Changing playing(small_layer(effect, "speed=0.03"));
        playing.live.change(small_layer(effect, "speed=0"), 3);
        EXPECT_TRUE(same_pixels(playing.at(4), playing.at(15))) << effect;
    }
}

TEST(LiveChange, StarsStayAsTheCountAndTheFieldOfViewChange) {
    const auto field = [](const std::string& keys) {
        return small_layer("starfield", "shape=disc star_size=3 " + keys);
    };
    Changing playing(field("count=200"));
    const Image few = playing.at(5);
    playing.live.change(field("count=1500"), 5);
    const Image many = playing.at(5);
    EXPECT_NEAR(total_light(many) / total_light(picture(field("count=1500"), 5)), 1, 0.25);
    for (size_t i = 0; i < few.pixels.size(); ++i)
        ASSERT_GE(many.pixels[i].green + 1, few.pixels[i].green);
    playing.live.change(field("count=200"), 5);
    EXPECT_TRUE(same_pixels(playing.at(5), few));

    playing.live.change(field("count=200 fov=91"), 5);
    EXPECT_LT(difference(playing.at(5), few),
              0.2 * difference(picture(field("seed=9 count=200"), 5), few));
}

// So an effect that claims to accept new curves has kept nothing of the old.
TEST(LiveChange, EveryOtherAnimatableValueShowsAsInANewRenderer) {
    for (const auto* effect : {"starfield", "polar", "spiral", "nebula", "nebula3d", "wormhole",
                               "galaxy", "sky", "gradient"}) {
        Scene scene = layer_of(effect, "size=64x36");
        Changing playing(scene);
        playing.at(1);
        Scene plain = scene;
        for (const Param& row : plain.layers[0].params()) {
            const bool lays_out = row.key == "count" || row.key == "fov" || row.key == "twist" ||
                                  row.key == "radius" || row.key == "tilt" || row.key == "sway";
            if (variability(row) != "animatable" || lays_out) continue;
            const Param param = *find_param(scene.layers[0].params(), row.key);
            Constant value = takes_colors(param) ? Constant(Strings{"gold", "teal", "red"})
                                                 : Constant(std::string("gold"));
            if (takes_numbers(param)) {
                const double own = std::get<double>(value_of(param));
                value = own + (own < param.range.most ? 0.02 : -0.02) *
                                  std::min(param.range.most - own + 1, 20.0);
                value = std::min(std::get<double>(value), param.range.most);
            }
            ASSERT_FALSE(set_value(scene, {0, param}, value)) << effect << " " << row.key;
            playing.live.change(scene, 1);
            ASSERT_TRUE(same_pixels(playing.at(1), picture(scene, 1))) << effect << " " << row.key;
        }
    }
}

TEST(LiveChange, OtherEditsLeaveAChangedLayerWhereItIs) {
    Changing playing(small_layer("starfield", "speed=0.3"));
    playing.live.change(small_layer("starfield", "speed=1"), 2);
    const Image before = playing.at(3);
    Scene added = *with_layer_added(playing.live.scene(), "gradient");
    playing.live.change(*with_value(added, 0, "hidden", Constant(true)), 3);
    EXPECT_TRUE(same_pixels(playing.at(3), before));

    Changing warp(preset_scene("warp", "size=192x108"));
    warp.at(1);
    warp.live.change(preset_scene("warp", "size=192x108 background=navy,black bloom=0.1"), 1);
    EXPECT_TRUE(same_pixels(warp.at(1), picture(warp.live.scene(), 1)));
}

TEST(LiveChange, TheCApiContinuesAndKeepsItsSceneAfterAFailure) {
    starwheel_scene* scene = nullptr;
    starwheel_renderer* renderer = nullptr;
    ASSERT_EQ(starwheel_scene_open("cruise", &scene), nullptr);
    ASSERT_EQ(starwheel_renderer_new_unchecked(scene, nullptr, &renderer), nullptr);
    const auto at = [&](double seconds) {
        Image image{{160, 90}};
        const starwheel_buffer buffer{image.pixels.data(), 160, 90, 0, STARWHEEL_RGBA};
        EXPECT_EQ(starwheel_draw(renderer, seconds, &buffer), nullptr);
        return image;
    };
    const Image before = at(5);
    ASSERT_EQ(starwheel_scene_set_number(scene, "speed", 1.5), nullptr);
    ASSERT_EQ(starwheel_renderer_change(renderer, scene, 5, nullptr), nullptr);
    EXPECT_TRUE(same_pixels(at(5), before, 1));

    ASSERT_EQ(starwheel_scene_set(scene, "shape", "sprite"), nullptr);
    starwheel_error* const error = starwheel_renderer_change(renderer, scene, 5, nullptr);
    EXPECT_NE(error, nullptr);
    starwheel_error_free(error);
    EXPECT_TRUE(same_pixels(at(5), before, 1));

    ASSERT_EQ(starwheel_renderer_seek(renderer, 5, 5), nullptr);
    EXPECT_TRUE(same_pixels(at(5), picture(preset_scene("cruise", "size=160x90 speed=1.5"), 5)));
    starwheel_renderer_free(renderer);
    starwheel_scene_free(scene);
}

TEST(LiveChange, AChangeIsJudgedAtTheSizeBeingDrawn) {
    const std::string text = "size = '64x36'\n[[layer]]\ncount = 10";
    starwheel_scene* scene = nullptr;
    starwheel_renderer* renderer = nullptr;
    const uint8_t* pixels = nullptr;
    ASSERT_EQ(starwheel_scene_parse(text.data(), text.size(), nullptr, &scene), nullptr);
    ASSERT_EQ(starwheel_renderer_new_unchecked(scene, nullptr, &renderer), nullptr);
    ASSERT_EQ(starwheel_draw_kept(renderer, 0, 1920, 1080, &pixels), nullptr);
    ASSERT_EQ(starwheel_renderer_change(renderer, scene, 0, nullptr), nullptr);

    ASSERT_EQ(starwheel_scene_set_number(scene, "count", 1e7), nullptr);
    ASSERT_EQ(starwheel_scene_set_number(scene, "star_size", 200), nullptr);
    starwheel_error* const error = starwheel_renderer_change(renderer, scene, 0, nullptr);
    ASSERT_NE(error, nullptr);
    EXPECT_THAT(error->message, testing::HasSubstr("at 1920x1080"));
    starwheel_error_free(error);
    EXPECT_EQ(starwheel_draw_kept(renderer, 0, 1920, 1080, &pixels), nullptr);
    starwheel_renderer_free(renderer);
    starwheel_scene_free(scene);
}

}  // namespace
}  // namespace starwheel::test
