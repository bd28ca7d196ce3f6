// Layers that share a camera, and a camera that zooms or shakes.
#include <gmock/gmock.h>

#include "effects/starfield/camera_path.h"
#include "scene/edit.h"
#include "scene/layer_edit.h"
#include "scene/read.h"
#include "support/pictures.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

constexpr const char* winding_flight = R"(
speed = [{at = "0%", value = 0.1}, {at = "50%", value = 0.6}]
fov = {wave = "sine", from = 40, to = 100}
center_x = 0.4
drift = 30
roll = 7
sway = 40
bend = 90
shake = 12
focus = 0.3
aperture = 8
)";

// A hidden starfield named "lead" with one set of keys, and a shown one with another.
std::string two_starfields(std::string_view lead, std::string_view shown) {
    return fmt::format(
        "size = \"192x108\"\n[[layer]]\nname = \"lead\"\nhidden = true\n{}\n"
        "[[layer]]\nname = \"shown\"\ncount = 300\nstar_size = 5\n{}\n",
        lead, shown);
}

Scene following_scene() {
    return scene_from(two_starfields(winding_flight, "camera = \"lead\""));
}

std::string camera_refusal(const std::string& text) {
    const auto scene = read_scene(text, "a.toml");
    const Failure failure = scene ? check_layers(*scene) : scene.error();
    return failure ? describe(*failure) : "";
}

TEST(SharedCamera, FliesAsIfTheLayerHadTheSameKeys) {
    const Scene spelled_out = scene_from(two_starfields("", winding_flight));
    for (const double time_s : {0.0, 2.7, 7.9}) {
        const Image image = picture(following_scene(), time_s);
        EXPECT_GT(total_light(image), 0);
        EXPECT_TRUE(same_pixels(image, picture(spelled_out, time_s)));
    }
}

TEST(SharedCamera, StaysInATunnelThatIgnoresDrift) {
    EXPECT_TRUE(same_pixels(
        picture(scene_from(two_starfields("tunnel = 500\ndrift = 99", "camera = \"lead\"")), 2),
        picture(scene_from(two_starfields("", "")), 2)));
}

TEST(SharedCamera, TellsOfTheLayersOwnKeysThatItOverrides) {
    const Scene scene =
        scene_from(two_starfields("speed = 0.5", "camera = \"lead\"\nspeed = 2\nroll = 0"));
    EXPECT_THAT(
        notes_on(scene),
        testing::ElementsAre("layer shown: speed is left out, since the camera is layer lead's"));
}

TEST(SharedCamera, FollowsEditsOfItsOwner) {
    Scene scene = scene_from(two_starfields("", "camera = \"lead\""));
    const auto speed = find_scene_param(scene, "speed");
    ASSERT_TRUE(speed) << describe(speed.error());
    EXPECT_EQ(speed->layer, 0U);
    ASSERT_FALSE(set_value(scene, *speed, Constant(0.75)));
    EXPECT_EQ(scene.layers[1].effect->camera()->speed.fastest(), 0.75);

    const auto renamed = with_override(scene, "lead.name", "ship");
    ASSERT_TRUE(renamed);
    EXPECT_EQ(renamed->layers[1].effect->camera()->leader, "ship");

    const auto alone = without_layer(scene, 0);
    ASSERT_TRUE(alone);
    EXPECT_FALSE(check_layers(*alone));
}

TEST(SharedCamera, RefusesANameWithoutACameraOfItsOwn) {
    EXPECT_THAT(camera_refusal(two_starfields("", "camera = \"laed\"")),
                testing::AllOf(HasSubstr("a.toml:10"), HasSubstr("no layer is named \"laed\""),
                               HasSubstr("\"lead\"")));
    EXPECT_THAT(camera_refusal(two_starfields("effect = \"gradient\"", "camera = \"lead\"")),
                HasSubstr("has no depth"));
    EXPECT_THAT(camera_refusal(two_starfields("camera = \"shown\"", "camera = \"lead\"")),
                HasSubstr("no camera of its own"));
    EXPECT_EQ(camera_refusal(two_starfields("", "camera = \"shown\"")), "");
}

TEST(DollyZoom, KeepsTheFocusAtItsSizeAndGivesEachAngleItsOwnDepth) {
    const Scene scene = scene_from(two_starfields("", R"(
focus = 0.4
fov = [{at = "0%", value = 90}, {at = "50%", value = 30}])"));
    const CameraPath path(*scene.layers[1].effect->camera(), 8);
    const double held = std::lerp(path.near_plane(), 1.0, 0.4);
    const auto depth_ratio = [&](double time_s) {
        const Perspective perspective = path.perspective(time_s);
        EXPECT_NEAR(perspective.distance(held), held, 1e-12);
        return perspective.distance(1) / perspective.distance(path.near_plane());
    };
    EXPECT_NEAR(depth_ratio(0), 10, 1e-9);
    EXPECT_NEAR(depth_ratio(4), 3.41, 0.01);
}

TEST(DollyZoom, FillsTheCornersAndClosesTheLoop) {
    const Scene scene = scene_from(
        two_starfields("", "fov = {wave = \"sine\", from = 5, to = 140}"), "shown.count=5000");
    for (const double time_s : {0.0, 2.0, 4.0}) {
        const Image image = picture(scene, time_s);
        Image corner{{16, 16}};
        for (int y = 0; y < 16; ++y) std::copy_n(image.row(y), 16, corner.row(y));
        EXPECT_GT(total_light(corner) / 256, 0.5 * total_light(image) / (192 * 108)) << time_s;
    }
    EXPECT_TRUE(wraps_smoothly(following_scene(), 1.0 / 60));
}

TEST(Shake, MovesThePictureByAboutItsSizeAndClosesTheLoop) {
    FlightCamera camera;
    camera.shake = 20;
    camera.shake_rate = 3.3;
    const CameraPath path(camera, 5);
    double farthest = 0;
    for (int frame = 0; frame < 300; ++frame)
        farthest = std::max(farthest, std::abs(path.shift(frame / 60.0, {})));
    EXPECT_NEAR(farthest, 20, 5);
    EXPECT_NEAR(std::abs(path.shift(5 - 1e-9, {}) - path.shift(0, {})), 0, 1e-3);
}

}  // namespace
}  // namespace starwheel::test
