#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <set>
#include <string>

namespace starwheel::test {

struct Outcome {
    int status = 0;  // As a shell reports it: 128 + N after signal N.
    std::string out;
    std::string err;
};

// A file that cannot be read fails the test.
std::string read_file(const std::filesystem::path& path);

// The path of a scene in data/plain, quoted for the shell.
std::string plain_scene(const std::string& name);

// Gives each test an empty folder, where commands run with `starwheel` on the PATH.
class ShellTest : public testing::Test {
protected:
    ShellTest();
    ~ShellTest() override;

    [[nodiscard]] Outcome run(const std::string& script) const;
    // The standard output of a script that must succeed.
    std::string output_of(const std::string& script) const;  // NOLINT(modernize-use-nodiscard)

    [[nodiscard]] std::filesystem::path path(const std::string& name) const {
        return root_ / "work" / name;
    }
    void write(const std::string& name, const std::string& text) const;
    [[nodiscard]] std::set<std::string> files() const;

private:
    std::filesystem::path root_;
};

}  // namespace starwheel::test
