#pragma once

#include "pictures.h"
#include "shell.h"

namespace starwheel::test {

// These compare two runs of bytes. The test fails if they are empty or differ in length.
double psnr(const std::string& a, const std::string& b);
int worst_difference(const std::string& a, const std::string& b);
// RGBA frames laid over a grey, in sRGB, as an editor does it.
std::string over(int grey, std::string rgba);

class Export : public ShellTest {
protected:
    static std::string bytes_of(const Image& image) {
        return {image.bytes().begin(), image.bytes().end()};
    }

    // The shell commands under a heading of the manual's recipes.
    static std::string recipe(const std::string& heading);

    // The RGBA frames that `starwheel render ARGUMENTS` gives.
    [[nodiscard]] std::string raw(const std::string& arguments) const;
    void render(const std::string& arguments) const;
    [[nodiscard]] std::string decode(const std::string& file, const std::string& pixel_format,
                                     const std::string& input_options = "") const;

    // The script must fail with one message, and leave the folder as it was.
    void expect_nothing_lost(const std::string& script, int status, const std::string& words) const;
};

}  // namespace starwheel::test
