// `starwheel check FILE`.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/shell.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;

class FlashVideo : public ShellTest {
protected:
    // Thirty frames at 30 fps. `level` and `alpha` are expressions of the frame's number N.
    [[nodiscard]] Outcome check(const std::string& level, const std::string& alpha,
                                const std::string& more, const std::string& name) const {
        output_of(
            fmt::format("ffmpeg -v error -y -f lavfi -i \"color=s=64x36:r=30:d=1,format=rgba,"
                        "geq=r='{0}':g='{0}':b='{0}':a='{1}'\" {2} {3}",
                        level, alpha, more, name));
        return run("starwheel check " + name);
    }

    const std::string strobe = "255*mod(N,2)";
};

TEST_F(FlashVideo, AVideoIsCheckedWithTheSameStatuses) {
    const Outcome calm = check("8*N", "255", "", "calm.mp4");
    EXPECT_EQ(calm.status, 0);
    EXPECT_THAT(calm.err, HasSubstr("64x36 and has no alpha. Its 30 frames pass"));
    for (const char* name : {"a.mp4", "a.gif", "a.y4m"}) {
        const Outcome outcome =
            check(strobe, "255", name[2] == 'y' ? "-pix_fmt yuv420p" : "", name);
        EXPECT_EQ(outcome.status, 3) << name << outcome.err;
        EXPECT_THAT(outcome.err, testing::EndsWith("can cause seizures\n"));
    }
    EXPECT_EQ(run("starwheel check a.mp4 --allow-flashing").status, 2);
}

TEST_F(FlashVideo, TheFilesOwnFrameTimesCount) {
    // Seven transitions in a quarter of a second, then frames two seconds apart; and the reverse.
    const std::string uneven = "-c:v ffv1 -vf \"setpts='if(lt(N,8),N/30,2*N)/TB'\"";
    EXPECT_EQ(check(strobe, "255", uneven, "burst.mkv").status, 3);
    const Outcome slow = check("255*mod(N,2)*gt(N,7)", "255", uneven, "slow.mkv");
    EXPECT_EQ(slow.status, 0);
    EXPECT_THAT(slow.err, HasSubstr("30 frames"));
}

TEST_F(FlashVideo, AlphaIsFoundAndJudgedOverWhite) {
    const std::string vp9 = "-c:v libvpx-vp9 -pix_fmt yuva420p";
    EXPECT_THAT(check("0", "100", vp9, "veil.webm").err, HasSubstr("has alpha"));
    EXPECT_THAT(check("0", strobe, vp9, "dark.webm").err, HasSubstr("on a light background"));
}

TEST_F(FlashVideo, AGifThatRepeatsIsCheckedAcrossItsWrap) {
    EXPECT_EQ(check(strobe, "255", "-frames:v 2 -loop -1", "once.gif").status, 0);
    EXPECT_THAT(check(strobe, "255", "-frames:v 2", "again.gif").err, HasSubstr("wrap"));
}

TEST_F(FlashVideo, WhatIsNoVideoIsRefusedAndASceneMayHaveAnyName) {
    write("junk.mp4", std::string(100, '\1'));
    output_of("ffmpeg -v error -f lavfi -i sine=d=0.1 tone.wav");
    for (const char* name : {"junk.mp4", "tone.wav", "absent.mp4"}) {
        const Outcome outcome = run(fmt::format("starwheel check {}", name));
        EXPECT_EQ(outcome.status, 2) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr(name));
    }
    write("scene.txt", "size = '64x36'\n[[layer]]\n");
    output_of("starwheel check scene.txt");
}

}  // namespace
}  // namespace starwheel::test
