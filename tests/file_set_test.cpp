// Sequences and sheets in a folder that already holds files.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/export_test.h"

namespace starwheel::test {
namespace {

using testing::ElementsAre;
using FileSet = Export;

const std::string small_sheet = "warp --sheet --size 16x16 --sheet-frames 12 ";
const std::string three_pages = small_sheet + "--max-texture 32 ";

TEST_F(FileSet, ASheetReplacesNoFileThatWasNotNamed) {
    const std::pair<std::string, std::string> cases[] = {
        {"level.json", small_sheet + "-o level.png"},
        {"level.png", small_sheet + "-o level.json"},
        {"level.png", small_sheet + "-o level.PNG"},
        {"level-1.png", three_pages + "-o level.png"},
        {"level-2.json", three_pages + "-o level.png"},
        {"level.json", three_pages + "-o level.png"}};
    for (const auto& [name, arguments] : cases) {
        write(name, R"({"app": "Starwheel"})");
        expect_nothing_lost("starwheel render " + arguments, 2, name);
        EXPECT_EQ(read_file(path(name)), R"({"app": "Starwheel"})");
        std::filesystem::remove(path(name));
    }
}

TEST_F(FileSet, ASheetRemovesItsOwnOldPagesAndNoOthers) {
    write("a.png", "named, so it is replaced");
    render(small_sheet + "-o a.png");
    render(small_sheet + "-o a-7.png");
    write("a-8.png", "someone's");
    render(three_pages + "-o a.png");
    EXPECT_THAT(files(), ElementsAre("a-0.json", "a-0.png", "a-1.json", "a-1.png", "a-2.json",
                                     "a-2.png", "a-7.json", "a-7.png", "a-8.png", "a.json"));
    expect_nothing_lost("starwheel render " + small_sheet + "-o a-1.png", 2, "a-1.json");
    render(small_sheet + "-o a.png");
    EXPECT_THAT(files(),
                ElementsAre("a-7.json", "a-7.png", "a-8.png", "a.json", "a.png", "old.mp4"));
}

TEST_F(FileSet, AnAtlasIsJsonWhateverItsName) {
    for (int run = 0; run < 2; ++run) render(small_sheet + "-o 'caf\xe9.png'");
    EXPECT_EQ(output_of("jq -r .meta.image caf*.json"), "caf%E9.png\n");
}

TEST_F(FileSet, AShorterSequenceRemovesTheOldFrames) {
    write("f3.png", "not of this pattern");
    for (const char* length : {"--frames 0:2", "--duration 0.2"}) {
        render("warp --size 8x8 --frames 0:5 -o f%02d.png");
        const std::string scene = std::string("fizz --size 8x8 --fps 10 ") + length;
        render(scene + " -o f%02d.png");
        EXPECT_THAT(files(), ElementsAre("f00.png", "f01.png", "f3.png"));
        EXPECT_TRUE(decode("f%02d.png", "rgba") == raw(scene));
    }
}

TEST_F(FileSet, PartsOfOneSequenceGatherInAnyOrder) {
    const std::string scene = "warp --size 16x9 --step 2 ";
    render(scene + "--set roll=0.1 --seed 3 --frames 8:12 -o %d.png");
    render(scene + "--seed 3 --set roll=0.1 --frames 0:4 --threads 1 -o %d.png");
    render(scene + "--seed 3 --set roll=0.1 --frames 4:8 --allow-flashing -o %d.png");
    EXPECT_TRUE(decode("%d.png", "rgba") == raw(scene + "--seed 3 --set roll=0.1 --frames 0:12"));
    for (const char* change : {"--seed 4", "--seed 3 --alpha", "--seed 3 --fps 30"}) {
        expect_nothing_lost(
            fmt::format("starwheel render {} --set roll=0.1 {} --frames 12:16 -o %d.png", scene,
                        change),
            2, "another scene or other settings");
    }
}

TEST_F(FileSet, ASequenceNeitherRemovesNorAdoptsSomeoneElsesFrames) {
    const std::string command = "starwheel render fizz --size 8x8 --frames 0:2 -o f%d.png";
    render("warp --size 8x8 -o f2.png");
    expect_nothing_lost(command, 2, "f2.png");

    // A frame of ours that was changed since is someone's work.
    render("warp --size 8x8 --frames 0:3 -o f%d.png");
    std::string frame = read_file(path("f2.png"));
    frame[60] ^= 1;
    write("f2.png", frame);
    expect_nothing_lost(command, 2, "f2.png");
}

}  // namespace
}  // namespace starwheel::test
