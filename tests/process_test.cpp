#include "platform/process.h"

#include <gmock/gmock.h>

#include <thread>

namespace starwheel::test {
namespace {

using testing::HasSubstr;

const Cancel not_cancelled;

std::unique_ptr<Process> start_script(const std::string& script) {
    auto process = Process::start({{"sh", "-c", script}});
    return std::move(*process);
}

TEST(Process, ReadingFillsEachBufferUntilTheOutputEnds) {
    const auto process = start_script("head -c 3000000 /dev/zero");
    std::vector<uint8_t> buffer(2'000'000, 1);
    EXPECT_EQ(*process->read(buffer, not_cancelled), 2'000'000U);
    EXPECT_EQ(buffer.back(), 0);
    EXPECT_EQ(*process->read(buffer, not_cancelled), 1'000'000U);
    EXPECT_EQ(*process->read(buffer, not_cancelled), 0U);
    EXPECT_FALSE(process->finish(not_cancelled));
}

TEST(Process, MuchTextOnStandardErrorDoesNotBlockWriting) {
    const auto process = start_script("yes noise | head -c 2000000 >&2; wc -c");
    EXPECT_FALSE(process->write(std::vector<uint8_t>(3'000'000), not_cancelled));
    EXPECT_EQ(*process->read_all(not_cancelled), "3000000\n");
}

TEST(Process, AFailureQuotesItsCause) {
    EXPECT_EQ(
        start_script("printf broken >&2; exit 7")->finish(not_cancelled).value_or(Error{}).message,
        "sh failed with status 7: broken");
    EXPECT_THAT(Process::start({{"no-such-program"}}).error().message,
                HasSubstr("cannot run no-such-program"));
}

TEST(Process, AnotherThreadCanCancelARead) {
    const auto process = start_script("exec sleep 1000");
    Cancel cancel;
    const std::jthread canceller([&] { cancel = true; });
    EXPECT_THAT(process->read_all(cancel).error().message, HasSubstr("interrupted"));
}

}  // namespace
}  // namespace starwheel::test
