// The test helpers themselves: a check that goes through them must be able to fail.
#include <gtest/gtest-spi.h>

#include "support/export_test.h"

namespace starwheel::test {
namespace {

using Helpers = ShellTest;

TEST_F(Helpers, ANegatedCommandIsRefused) {
    EXPECT_NONFATAL_FAILURE(output_of("true; ! true; true"), "checks nothing");
    EXPECT_EQ(output_of("if ! false; then echo fine; fi; [ ! -e absent ]"), "fine\n");
}

TEST_F(Helpers, ASignalOrAFailureInASubstitutionIsNoSuccess) {
    EXPECT_EQ(run("kill -KILL $$").status, 137);
    EXPECT_EQ(run("set -e; words=$(false; echo late)").status, 1);
}

TEST_F(Helpers, WhatIsMissingCannotBeCompared) {
    EXPECT_NONFATAL_FAILURE(read_file(path("absent")), "cannot read");
    EXPECT_NONFATAL_FAILURE(worst_difference("", ""), "cannot compare");
    EXPECT_NONFATAL_FAILURE(psnr("a", "ab"), "cannot compare");
}

}  // namespace
}  // namespace starwheel::test
