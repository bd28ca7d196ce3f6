// Scenes that every later release must draw as the first did. See data/scenes/README.md.
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <fstream>
#include <set>

#include "assets/picture_file.h"
#include "assets/scene_file.h"
#include "base/text.h"
#include "engine/flash_lookahead.h"
#include "scene/edit.h"
#include "support/pictures.h"
#include "support/png_maker.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

namespace fs = std::filesystem;

// In levels of a block's mean. A classic's stars are faint there, and exact on every CPU.
int allowed_drift(const Scene& scene) {
    const auto video_mode = timing_of(scene).video_mode;
    return video_mode && !video_mode->fills_screen ? 0 : 5;
}

std::set<fs::path> stored_scenes() {
    std::set<fs::path> paths;
    for (const auto& entry : fs::recursive_directory_iterator(SOURCE_FOLDER "/tests/data/scenes")) {
        if (entry.path().extension() == ".toml") paths.insert(entry.path());
    }
    return paths;
}

Scene stored(const fs::path& path) {
    const auto scene = load_scene(path.string());
    if (!scene) throw std::runtime_error(describe(scene.error()));
    return *scene;
}

// The mean of 4x4 pixels over magenta.
Rgba block_of(const Image& image, int column, int row) {
    std::array<int, 3> sums{};
    for (int i = 0; i < 16; ++i) {
        const Rgba pixel = image.row(4 * row + i / 4)[4 * column + i % 4];
        sums[0] += pixel.red * pixel.alpha + 255 * (255 - pixel.alpha);
        sums[1] += pixel.green * pixel.alpha;
        sums[2] += pixel.blue * pixel.alpha + 255 * (255 - pixel.alpha);
    }
    const auto mean = [](int sum) { return uint8_t((sum + 8 * 255) / (16 * 255)); };
    return {mean(sums[0]), mean(sums[1]), mean(sums[2]), 255};
}

// Three frames and a transparent one, shrunk and set one under another.
Result<Image> fingerprint_of(Scene scene, Assets& assets) {
    if (auto failure = assets.prepare(scene)) return *failure;
    const Timing timing = timing_of(scene);
    Image print{{timing.size.width / 4, 0}};
    for (const int frame : {0, 37, 171, 88}) {
        const Image image = picture(scene, timing.time_of(frame), {.transparent = frame == 88});
        for (int row = 0; row < image.size.height / 4; ++row, ++print.size.height) {
            for (int column = 0; column < print.size.width; ++column)
                print.pixels.push_back(block_of(image, column, row));
        }
    }
    return print;
}

// Such as "polar.spin", "layer.blend" or "scene.seed".
std::string row_name(Scene& scene, std::optional<size_t> layer, std::string_view key) {
    const std::string_view owner = !layer ? "scene"
                                   : find_param(Layer().own_params(), key) != nullptr
                                       ? "layer"
                                       : scene.layers[*layer].effect_name();
    return fmt::format("{}.{}", owner, key);
}

// Calls `visit(layer, param)` for the scene's own parameters and those of each layer.
template <class Visit>
void for_each_param(Scene& scene, const Visit& visit) {
    for (const Param& param : scene.params()) visit(std::optional<size_t>(), param);
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        for (const Param& param : scene.layers[i].params()) visit(std::optional(i), param);
    }
}

Scene one_layer_of_each_effect() {
    Scene scene;
    for (size_t i = 0; i < effect_names().size(); ++i)
        scene.layers.push_back({.name = "", .kind = {i}, .blend = {}});
    return scene;
}

TEST(StoredScenes, DrawAsTheyAlwaysHave) {
    Assets assets;
    for (const fs::path& path : stored_scenes()) {
        const Scene scene = stored(path);
        const auto print = fingerprint_of(scene, assets);
        ASSERT_TRUE(print) << describe(print.error());
        const fs::path name = path.stem() += ".print.png";
        const auto kept = read_picture((path.parent_path() / name).string());
        const auto same = kept ? same_pixels(*print, (*kept)->image, allowed_drift(scene))
                               : testing::AssertionFailure() << kept.error().message;
        if (same) continue;
        const auto bytes = print->bytes();
        std::ofstream(name, std::ios::binary)
            << png_bytes({.size = print->size, .samples = {bytes.begin(), bytes.end()}});
        ADD_FAILURE() << path << ": " << same.message() << "; it now draws " << fs::absolute(name);
    }
}

// Leaving a key out stands for a release that ignores it.
TEST(StoredScenes, ShowEveryKeyOfTheTableInTheirFingerprints) {
    std::set<std::string> unseen;
    Scene table = one_layer_of_each_effect();
    for_each_param(table, [&](std::optional<size_t> layer, const Param& param) {
        unseen.insert(row_name(table, layer, param.key));
    });
    Assets assets;
    for (const fs::path& path : stored_scenes()) {
        Scene scene = stored(path);
        const Image print = *fingerprint_of(scene, assets);
        for_each_param(scene, [&](std::optional<size_t> layer, const Param& param) {
            const std::string row = row_name(scene, layer, param.key);
            const Table& own = scene.source_map.table(layer);
            if (!unseen.contains(row) || own.find(param.key) == nullptr) return;
            const auto without = with_value(scene, layer, param.key, std::nullopt);
            const auto changed = without ? fingerprint_of(*without, assets) : without.error();
            const bool draws_nothing = row == "scene.version" || row == "layer.name";
            const bool is_refused =
                row == "scene.allow_flashing" && FlashLookahead(*without, {}).check_throughout();
            if (draws_nothing || is_refused || !changed ||
                !same_pixels(print, *changed, 2 * allowed_drift(scene)))
                unseen.erase(row);
        });
    }
    EXPECT_EQ(fmt::format("{}", fmt::join(unseen, " ")), "");
}

TEST(StoredScenes, UseEveryChoiceEaseAndWave) {
    std::set<std::string> used;
    std::string sources;
    for (const fs::path& path : stored_scenes()) {
        Scene scene = stored(path);
        sources += scene.source;
        for_each_param(scene, [&](std::optional<size_t> layer, const Param& param) {
            used.insert(row_name(scene, layer, param.key) + '=' + to_flag(value_of(param)));
        });
    }
    Scene table = one_layer_of_each_effect();
    for_each_param(table, [&](std::optional<size_t> layer, const Param& param) {
        for (const std::string_view choice : param.choices) {
            const std::string row = fmt::format("{}={}", row_name(table, layer, param.key), choice);
            EXPECT_TRUE(used.contains(row)) << row;
        }
    });
    for (const std::string_view ease : ease_names)
        EXPECT_NE(sources.find("ease = " + in_quotes(ease)), std::string::npos) << ease;
    for (const std::string_view wave : wave_names)
        EXPECT_NE(sources.find("wave = " + in_quotes(wave)), std::string::npos) << wave;
}

}  // namespace
}  // namespace starwheel::test
