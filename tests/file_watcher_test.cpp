#include "platform/file_watcher.h"

#include "support/shell.h"

namespace starwheel::test {
namespace {

using FileWatching = ShellTest;

TEST_F(FileWatching, SeesAFileMadeWrittenReplacedOrRemoved) {
    write("other", "");
    // The replacement has the old file's size and modification time.
    for (const char* change :
         {"echo a > file", "echo b >> file", "cp -p file new; mv new file", "rm file"}) {
        FileWatcher watcher;
        watcher.add(path("other"));
        watcher.add(path("file"));
        EXPECT_FALSE(watcher.has_changed()) << change;
        output_of(change);
        EXPECT_TRUE(watcher.has_changed()) << change;
    }
}

TEST_F(FileWatching, WaitsUntilAFileStopsChanging) {
    FileWatcher watcher;
    watcher.add(path("file"));
    EXPECT_FALSE(watcher.has_changed_and_settled());
    for (const char* text : {"half", "half and the rest"}) {
        write("file", text);
        EXPECT_FALSE(watcher.has_changed_and_settled()) << text;
    }
    EXPECT_TRUE(watcher.has_changed_and_settled());
}

}  // namespace
}  // namespace starwheel::test
