#include <gmock/gmock.h>

#include <sstream>

#include "support/export_test.h"

namespace starwheel::test {
namespace {

using Browser = Export;

TEST_F(Browser, ChromiumPlaysTheWebFormats) {
    // File, flags, and the least PSNR over white and over black.
    const std::tuple<std::string, std::string, double> clips[] = {
        {"a.gif", "", 39},         {"b.gif", "--alpha", 18}, {"a.apng", "", 99},
        {"b.apng", "--alpha", 50}, {"a.webp", "", 36},       {"b.webp", "--alpha", 36},
        {"a.webm", "", 33},        {"b.webm", "--alpha", 33}};
    const std::string scene =
        plain_scene("fizz") + " --set haze=0 --size 160x96 --fps 30 --frames 0:9 --allow-flashing ";
    std::string names;
    for (const auto& [file, flags, least_db] : clips) {
        render(fmt::format("{}{} -o {}", scene, flags, file));
        write(file + ".rgba", raw(scene + flags));
        names += (names.empty() ? "" : ",") + file;
    }
    std::istringstream report(output_of(
        "cp '" SOURCE_FOLDER "'/tests/browser/* .; bash open-page \"file://$PWD/decode.html?" +
        names + '"'));
    for (const auto& [file, flags, least_db] : clips) {
        std::string name;
        int frames = 0;
        double seconds = 0;
        double db = 0;
        report >> name >> frames >> seconds >> db;
        ASSERT_EQ(name, file) << report.str();
        EXPECT_EQ(frames, 9) << file;
        EXPECT_NEAR(seconds, 0.3, 0.004) << file;
        EXPECT_GE(db, least_db) << file;
    }
}

}  // namespace
}  // namespace starwheel::test
