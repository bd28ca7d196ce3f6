#include "shell.h"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <regex>
#include <sstream>

namespace starwheel::test {

std::string read_file(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    // Two missing files would otherwise compare equal.
    EXPECT_TRUE(file.is_open()) << "cannot read " << path;
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

ShellTest::ShellTest() {
    do {
        root_ = std::filesystem::temp_directory_path() /
                fmt::format("starwheel-test-{:08x}", std::random_device()());
    } while (!std::filesystem::create_directory(root_));
    std::filesystem::create_directory(root_ / "work");
}

std::string plain_scene(const std::string& name) {
    return "'" SOURCE_FOLDER "/tests/data/plain/" + name + ".toml'";
}

ShellTest::~ShellTest() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
}

Outcome ShellTest::run(const std::string& script) const {
    std::ofstream(root_ / "script") << "set -o pipefail; shopt -s inherit_errexit\n"
                                    << script << '\n';
    const std::string command = fmt::format(
        R"(export TEST_FOLDER='{}' PROGRAM_FOLDER='{}'; cd "$TEST_FOLDER" &&
        PATH="$PROGRAM_FOLDER:$PATH" timeout 800 bash ../script </dev/null >../out 2>../err
        echo $? >../status)",
        path("").string(), PROGRAM_FOLDER);
    EXPECT_EQ(std::system(command.c_str()), 0);
    return {std::stoi(read_file(root_ / "status")), read_file(root_ / "out"),
            read_file(root_ / "err")};
}

std::string ShellTest::output_of(const std::string& script) const {
    static const std::regex negated_command(R"((^|[;\n{]|\b(do|then|else)\s)\s*! )");
    EXPECT_FALSE(std::regex_search(script, negated_command))
        << "set -e ignores `! COMMAND`, so it checks nothing:\n"
        << script;
    const Outcome outcome = run("set -e\n" + script);
    EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.err;
    return outcome.out;
}

void ShellTest::write(const std::string& name, const std::string& text) const {
    std::ofstream(path(name), std::ios::binary) << text;
}

std::set<std::string> ShellTest::files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path("")))
        names.insert(entry.path().filename().string());
    return names;
}

}  // namespace starwheel::test
