#include <filesystem>

#include "base/text.h"
#include "engine/flash_lookahead.h"
#include "scene/reference.h"
#include "support/pictures.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

const std::filesystem::path source_folder = SOURCE_FOLDER;

std::set<std::string> anchors_of(const std::filesystem::path& page) {
    const std::string text = lower_case(read_file(page));
    std::set<std::string> anchors;
    for (const std::string_view line : split(text, '\n')) {
        if (!line.starts_with('#')) continue;
        std::string anchor = replace_all(line.substr(line.find(' ') + 1), " ", "-");
        std::erase_if(anchor,
                      [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; });
        anchors.insert(anchor);
    }
    return anchors;
}

TEST(Docs, TheParameterPageIsUpToDate) {
    EXPECT_EQ(read_file(source_folder / "docs/parameters.md"), parameter_reference())
        << "run: scripts/run list --parameters > docs/parameters.md";
}

TEST(Docs, EverySceneInTheManualDrawsAndDoesNotFlash) {
    for (const char* page : {"README.md", "docs/scenes.md", "docs/effects.md", "docs/titles.md"}) {
        const std::string text = read_file(source_folder / page);
        const std::string fence = "```toml\n";
        ASSERT_NE(text.find(fence), std::string::npos) << page;
        for (size_t at = 0; (at = text.find(fence, at)) != std::string::npos;) {
            at += fence.size();
            const Scene scene =
                scene_from(text.substr(at, text.find("```", at) - at), "size=640x360");
            EXPECT_GT(total_light(picture(scene, 1)), 10) << scene.source;
            EXPECT_FALSE(FlashLookahead(scene, {}).check_throughout()) << scene.source;
        }
    }
}

TEST(Docs, EveryLinkLeadsToAFileAndItsHeading) {
    std::vector<std::filesystem::path> pages = {source_folder / "README.md",
                                                source_folder / "CHANGELOG.md"};
    for (const auto& file : std::filesystem::directory_iterator(source_folder / "docs")) {
        if (file.path().extension() == ".md") pages.push_back(file);
    }
    for (const std::filesystem::path& page : pages) {
        const std::string text = read_file(page);
        for (size_t at = 0; (at = text.find("](", at)) != std::string::npos;) {
            at += 2;
            const std::string link = text.substr(at, text.find(')', at) - at);
            if (link.starts_with("http")) continue;
            const auto parts = split(link, '#');
            const auto target = parts[0].empty() ? page : page.parent_path() / parts[0];
            EXPECT_TRUE(std::filesystem::exists(target)) << page << ": " << link;
            EXPECT_TRUE(parts.size() == 1 || anchors_of(target).contains(std::string(parts[1])))
                << page << ": " << link;
        }
    }
}

class DocsShell : public ShellTest {
protected:
    // Runs the shell lines for one small frame. Those that open a window only check their scene.
    void run_small(const std::string& lines) const {
        output_of(R"(starwheel() {
            local kept=()
            while (($#)); do
                case $1 in
                    --duration | --monitor | --device) shift ;;
                    --fullscreen | --listen) ;;
                    *) kept+=("$1") ;;
                esac
                shift
            done
            set -- "${kept[@]}"
            case $1 in
                render) command starwheel "$@" --size 64x64 --frames 0:1 ;;
                check | play | design | term) command starwheel check "${@:2}" --size 64x64 --fps 5 ;;
                *) command starwheel "$@" ;;
            esac
        }
        )" + replace_all(lines, "scripts/run ", "starwheel "));
    }

    // Those of a page's lines that run the program.
    static std::string commands_in(std::string_view text) {
        std::string commands;
        for (const std::string_view line : split(text, '\n')) {
            if (line.starts_with("starwheel ") || line.starts_with("scripts/run "))
                commands += fmt::format("{}\n", line);
        }
        EXPECT_NE(commands, "");
        return commands;
    }
};

TEST_F(DocsShell, TheCommandsOfTheReadmeAndTheReferenceRun) {
    output_of("ffmpeg -v error -f lavfi -i sine=d=0.5 song.mp3");
    for (const char* page : {"README.md", "docs/commands.md", "docs/installing.md"})
        run_small(commands_in(read_file(source_folder / page)));
}

TEST_F(DocsShell, TheCommandsOfTheJobsRun) {
    output_of("ffmpeg -v error -f lavfi -i sine=d=0.5 song.mp3 rain.ogg");
    output_of("ffmpeg -v error -f lavfi -i color=red:s=8x8 -frames:v 1 cover.jpg");
    write("story.txt", "Long ago");
    for (const char* page : {"docs/music.md", "docs/editors.md", "docs/vj.md"})
        run_small(commands_in(read_file(source_folder / page)));
}

TEST_F(DocsShell, TheCommandForEachDestinationRuns) {
    const std::string text = read_file(source_folder / "docs/export.md");
    std::string commands;
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with('|') && line.find("| `starwheel ") != std::string_view::npos)
            commands += fmt::format("{}\n", split(line, '`')[1]);
    }
    ASSERT_GE(std::ranges::count(commands, '\n'), 10);
    run_small(commands);
}

TEST_F(DocsShell, TheTutorialLeadsToItsTwoFiles) {
    const std::string page = read_file(source_folder / "docs/scenes.md");
    const std::string text = page.substr(0, page.find("## The scene file"));
    // Every other piece is a block: three of commands, the title, the new speed, and commands
    // again.
    const std::string marked = replace_all(text, "```", "\f");
    const auto pieces = split(marked, '\f');
    ASSERT_EQ(pieces.size(), 15U);
    run_small(commands_in(text.substr(0, text.find("```toml"))));
    const std::string start = read_file(path("break.toml"));
    ASSERT_NE(start.find("\nspeed = 0.02\n"), std::string::npos);
    write("break.toml",
          replace_all(start, "\nspeed = 0.02\n", pieces[9]) + std::string(pieces[7].substr(4)));
    run_small(commands_in(text.substr(text.find("```toml"))));
    EXPECT_EQ(files(), (std::set<std::string>{"break.mp4", "break.toml", "break.webm"}));
}

TEST_F(DocsShell, EveryCommandOnTheClassicsPageRuns) {
    const std::string text = read_file(source_folder / "docs/classics.md");
    int commands = 0;
    for (const std::string_view line : split(text, '\n')) {
        if (!line.starts_with("starwheel render ")) continue;
        output_of(fmt::format("{} --frames 5:6", line.substr(0, line.find(" #"))));
        ++commands;
    }
    EXPECT_GT(commands, 20);
}

}  // namespace
}  // namespace starwheel::test
