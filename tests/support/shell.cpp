#include "shell.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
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
    std::string pattern = std::filesystem::temp_directory_path() / "starwheel-test-XXXXXX";
    root_ = ::mkdtemp(pattern.data());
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
    ::setenv("TEST_FOLDER", path("").c_str(), 1);
    ::setenv("PROGRAM_FOLDER", PROGRAM_FOLDER, 1);
    const int status = std::system(
        R"(cd "$TEST_FOLDER" && PATH="$PROGRAM_FOLDER:$PATH" timeout 800 bash ../script </dev/null >../out 2>../err)");
    // WEXITSTATUS is 0 after a signal, which would pass for success.
    return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
            read_file(root_ / "out"), read_file(root_ / "err")};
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
        names.insert(entry.path().filename());
    return names;
}

}  // namespace starwheel::test
