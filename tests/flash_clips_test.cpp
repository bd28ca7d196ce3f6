// The Trace RERC's test media for photosensitive epilepsy, as a table and masks. They are not part
// of the project, so this is skipped unless they lie in ../shared/flash-clips.
#include <gtest/gtest.h>
#include <png.h>

#include <map>
#include <regex>

#include "engine/flash_check.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

constexpr Size clip_size{1920, 1080};
// Reading from within this moves the masks down and to the right.
constexpr size_t margin = 5 * 1920 + 7;

std::filesystem::path clips_folder() {
    return std::filesystem::path(SOURCE_FOLDER).parent_path() / "shared/flash-clips";
}

struct TraceClip {
    struct Layer {
        std::string mask;
        std::vector<std::optional<Rgba>> colors;  // One for each frame.
    };

    std::string name;
    bool is_hazard = false;
    std::string deciding;  // The rule by which a safe clip narrowly passes.
    Rgba background = {};
    std::vector<Layer> layers;
};

// The table is JSON with a clip on each line, and its keys in one order.
std::vector<TraceClip> read_trace_clips() {
    const std::string table = read_file(clips_folder() / "clips.json");
    const std::regex token(
        R"re("(name|deciding|mask)":"([^"]*)"|"hazard":true|\[(\d+),(\d+),(\d+)\]|null)re");
    std::vector<TraceClip> clips;
    for (std::sregex_iterator it(table.begin(), table.end(), token), end; it != end; ++it) {
        const std::smatch& match = *it;
        if (match[1] == "name") clips.emplace_back().name = match[2];
        TraceClip& clip = clips.back();
        if (match[1] == "deciding") clip.deciding = match[2];
        if (match[1] == "mask") clip.layers.push_back({match[2], {}});
        if (match[0] == "\"hazard\":true") clip.is_hazard = true;
        if (match[0] == "null") clip.layers.back().colors.emplace_back();
        if (!match[3].matched) continue;
        const auto level = [&](size_t i) { return static_cast<uint8_t>(std::stoi(match[i])); };
        const Rgba color{level(3), level(4), level(5), 255};
        if (clip.layers.empty()) {
            clip.background = color;
        } else {
            clip.layers.back().colors.emplace_back(color);
        }
    }
    return clips;
}

// Each pixel has a bit for each layer that covers it. They start after the margin.
std::vector<uint8_t> coverage_of(const TraceClip& clip) {
    static std::map<std::string, std::vector<uint8_t>> masks;
    std::vector<uint8_t> covered(margin + clip_size.area());
    for (size_t bit = 0; bit < clip.layers.size(); ++bit) {
        std::vector<uint8_t>& mask = masks[clip.layers[bit].mask];
        if (mask.empty()) {
            png_image png{};
            png.version = PNG_IMAGE_VERSION;
            const std::string path = clips_folder() / "masks" / clip.layers[bit].mask;
            EXPECT_TRUE(png_image_begin_read_from_file(&png, path.c_str())) << path;
            png.format = PNG_FORMAT_GRAY;
            mask.resize(clip_size.area());
            EXPECT_TRUE(png_image_finish_read(&png, nullptr, mask.data(), 0, nullptr));
        }
        const uint8_t* const from = mask.data();
        uint8_t* const to = covered.data() + margin;
        for (size_t i = 0, count = mask.size(); i < count; ++i) to[i] |= from[i] & 1 << bit;
    }
    return covered;
}

bool is_refused(const TraceClip& clip, std::span<const uint8_t> covered) {
    constexpr int padding = 10;
    int count = 0;
    for (const TraceClip::Layer& layer : clip.layers)
        count = std::max(count, static_cast<int>(layer.colors.size()));
    FlashCheck check(clip_size);
    FlashSamples samples;
    for (int frame = 0; frame < count + 2 * padding; ++frame) {
        const auto row = static_cast<size_t>(std::clamp(frame - padding, 0, count - 1));
        ShownPalette palette;
        palette.fill(clip.background);
        for (size_t bit = 0; bit < clip.layers.size(); ++bit) {
            const auto& colors = clip.layers[bit].colors;
            for (size_t i = 0; i < palette.size() && row < colors.size(); ++i) {
                if ((i >> bit & 1) != 0) palette[i] = colors[row].value_or(palette[i]);
            }
        }
        check.sampler().sample(covered, palette, samples);
        if (check.add(samples, frame / 30.0)) return true;
    }
    return false;
}

// The masks are also moved, so that no verdict rests on where the samples happen to fall.
TEST(FlashClips, EveryHazardIsRefusedAndMostSafeClipsPass) {
    if (!std::filesystem::exists(clips_folder())) GTEST_SKIP() << "no " << clips_folder();
    int safe = 0;
    int passed = 0;
    for (const TraceClip& clip : read_trace_clips()) {
        const std::vector<uint8_t> covered = coverage_of(clip);
        for (const size_t move : {size_t{0}, margin}) {
            const bool refused = is_refused(clip, std::span(covered).subspan(margin - move));
            EXPECT_TRUE(refused || !clip.is_hazard) << clip.name << ", move " << move;
            safe += clip.is_hazard ? 0 : 1;
            passed += clip.is_hazard || refused ? 0 : 1;
        }
    }
    ASSERT_GT(safe, 0);
    EXPECT_GE(passed, 0.85 * safe);
}

}  // namespace
}  // namespace starwheel::test
