#include "export_test.h"

#include <gmock/gmock.h>

#include <cmath>

namespace starwheel::test {
namespace {

// Otherwise the test fails, even one that expects a difference.
bool are_comparable(const std::string& a, const std::string& b) {
    if (a.size() == b.size() && !a.empty()) return true;
    ADD_FAILURE() << "cannot compare " << a.size() << " bytes with " << b.size();
    return false;
}

}  // namespace

double psnr(const std::string& a, const std::string& b) {
    if (!are_comparable(a, b)) return 0;
    double squares = 0;
    for (size_t i = 0; i < a.size(); ++i) {
        const int error = uint8_t(a[i]) - uint8_t(b[i]);
        squares += error * error;
    }
    return 10 * std::log10(255.0 * 255 * static_cast<double>(a.size()) / squares);
}

int worst_difference(const std::string& a, const std::string& b) {
    if (!are_comparable(a, b)) return INT32_MAX;
    int worst = 0;
    for (size_t i = 0; i < a.size(); ++i)
        worst = std::max(worst, std::abs(uint8_t(a[i]) - uint8_t(b[i])));
    return worst;
}

std::string over(int grey, std::string rgba) {
    for (size_t i = 0; i < rgba.size(); ++i) {
        const int alpha = uint8_t(rgba[i | 3]);
        rgba[i] =
            char(i % 4 == 3 ? 255 : (uint8_t(rgba[i]) * alpha + grey * (255 - alpha) + 127) / 255);
    }
    return rgba;
}

std::string Export::recipe(const std::string& heading) {
    for (const auto& file : std::filesystem::directory_iterator(SOURCE_FOLDER "/docs")) {
        if (file.path().extension() != ".md") continue;
        const std::string page = read_file(file.path());
        const size_t fence = page.find("```sh\n", page.find("## " + heading));
        if (fence == std::string::npos) continue;
        const size_t start = fence + 6;
        return page.substr(start, page.find("```", start) - start);
    }
    throw std::runtime_error("there is no recipe for " + heading);
}

std::string Export::raw(const std::string& arguments) const {
    return output_of(fmt::format("starwheel render {} --format rgba -o -", arguments));
}

void Export::render(const std::string& arguments) const {
    output_of("starwheel render " + arguments);
}

std::string Export::decode(const std::string& file, const std::string& pixel_format,
                           const std::string& input_options) const {
    return output_of(
        fmt::format("ffmpeg -v error {} -i {} -fps_mode passthrough -sws_flags "
                    "accurate_rnd+full_chroma_int -f rawvideo -pix_fmt {} -",
                    input_options, file, pixel_format));
}

void Export::expect_nothing_lost(const std::string& script, int status,
                                 const std::string& words) const {
    write("old.mp4", "precious");
    const auto before = files();
    const Outcome outcome = run(script);
    EXPECT_EQ(outcome.status, status) << script;
    EXPECT_THAT(outcome.err, testing::HasSubstr(words));
    EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1) << outcome.err;
    EXPECT_EQ(files(), before) << script;
    EXPECT_EQ(read_file(path("old.mp4")), "precious");
}

}  // namespace starwheel::test
