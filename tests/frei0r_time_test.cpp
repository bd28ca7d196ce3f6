// The unit of time in each version of ffmpeg, under a mock of it.
#include "support/export_test.h"

namespace starwheel::test {
namespace {

class MockFfmpeg : public Export {
protected:
    // Builds ./ffmpeg around a libavfilter of that version. Version 0 is a static build.
    void build(int major, int minor) const {
        output_of(fmt::format(
            "compile() {{ cc -DMAJOR={} -DMINOR={} '" SOURCE_FOLDER
            "/tests/embedding/mock_ffmpeg.c' \"$@\" -ldl; }}; {}",
            major, minor,
            major == 0 ? "compile -o ffmpeg"
                       : "compile -shared -fPIC -o libavfilter.so; cc ./libavfilter.so -o ffmpeg"));
    }
    [[nodiscard]] std::string frames(std::string_view plugin, std::string_view times) const {
        return output_of(fmt::format("{} ./ffmpeg '{}/lib/frei0r-1/{}.so' warp {}", AS_HOST,
                                     BUILD_FOLDER, plugin, times));
    }
    // The overlay over the mock's grey video, at 25 frames a second.
    [[nodiscard]] std::string overlay(std::string_view range) const {
        return over(0x60,
                    raw(fmt::format("warp --alpha --size 160x90 --fps 25 --frames {}", range)));
    }
};

TEST_F(MockFfmpeg, TheVersionGivesTheOverlaysUnitFromTheFirstFrame) {
    const std::string at_six_seconds = overlay("150:151");
    const std::string at_three_ms = over(0x60, raw("warp --alpha --size 160x90 --time 0.003"));
    // ffmpeg 4.4, 7.1, 8.1 and 9. The size of these times alone would suggest the other unit.
    for (const auto& [major, minor] : {std::pair{7, 110}, {10, 4}, {11, 14}, {12, 1}}) {
        build(major, minor);
        EXPECT_LE(major > 10 ? worst_difference(frames("starwheel_overlay", "6"), at_six_seconds)
                             : worst_difference(frames("starwheel_overlay", "3"), at_three_ms),
                  1)
            << major;
    }
}

TEST_F(MockFfmpeg, TheSourceCountsMillisecondsInEveryVersion) {
    const std::string wanted = raw("warp --size 160x90 --fps 25 --frames 0:3");
    for (const auto& [major, minor] : {std::pair{0, 0}, {10, 4}, {11, 14}, {12, 1}}) {
        build(major, minor);
        EXPECT_EQ(worst_difference(frames("starwheel", "0 40 80"), wanted), 0) << major;
    }
}

TEST_F(MockFfmpeg, WithoutATellingVersionTheStepsBetweenFramesGiveTheUnit) {
    const std::string start = overlay("0:3");
    const std::string after_gap = overlay("150:152");
    for (const auto& [major, minor] : {std::pair{0, 0}, {11, 4}}) {
        build(major, minor);
        for (const char* times : {"0 0.04 0.08 6 6.04", "0 40 80 6000 6040"}) {
            EXPECT_LE(worst_difference(frames("starwheel_overlay", times), start + after_gap), 1)
                << major << ": " << times;
        }
        // A late start in seconds looks like milliseconds until the second frame.
        const size_t second = after_gap.size() / 2;
        EXPECT_LE(worst_difference(frames("starwheel_overlay", "6 6.04").substr(second),
                                   after_gap.substr(second)),
                  1);
    }
}

}  // namespace
}  // namespace starwheel::test
