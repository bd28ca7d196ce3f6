#include <filesystem>

#include "base/text.h"
#include "scene/reference.h"
#include "support/pictures.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

const std::filesystem::path source_folder = SOURCE_FOLDER;

TEST(Docs, TheParameterPageIsUpToDate) {
    EXPECT_EQ(read_file(source_folder / "docs/parameters.md"), parameter_reference())
        << "run: scripts/run list --parameters > docs/parameters.md";
}

TEST(Docs, EverySceneInTheManualDraws) {
    for (const char* page : {"README.md", "docs/scenes.md", "docs/effects.md", "docs/timeline.md",
                             "docs/tutorial.md"}) {
        const std::string text = read_file(source_folder / page);
        const std::string fence = "```toml\n";
        ASSERT_NE(text.find(fence), std::string::npos) << page;
        for (size_t at = 0; (at = text.find(fence, at)) != std::string::npos;) {
            at += fence.size();
            const Scene scene =
                scene_from(text.substr(at, text.find("```", at) - at), "size=640x360");
            EXPECT_GT(total_light(picture(scene, 1)), 10) << scene.source;
        }
    }
}

using DocsShell = ShellTest;

TEST_F(DocsShell, EveryCommandOnTheClassicsPageRuns) {
    const std::string text = read_file(source_folder / "docs/classics.md");
    int commands = 0;
    for (const std::string_view line : split(text, '\n')) {
        if (!line.starts_with("starwheel ")) continue;
        output_of(fmt::format("{} --frames 5:6", line.substr(0, line.find(" #"))));
        ++commands;
    }
    EXPECT_GT(commands, 20);
}

}  // namespace
}  // namespace starwheel::test
