// The real program in tmux, which is a terminal that can be read back.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/shell.h"

namespace starwheel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Term : public ShellTest {
protected:
    // `until_shown WORDS` waits for the screen to hold them.
    std::string in_tmux(const std::string& script) const {  // NOLINT(modernize-use-nodiscard)
        return output_of(R"(export LC_ALL=C.UTF-8; unset NO_COLOR COLORTERM
            tmux() { command tmux -u -f /dev/null -S "$PWD/socket$$" "$@"; }
            trap 'tmux kill-server' EXIT
            tmux new-session -d -x 80 -y 24 "env PS1='ready> ' bash --norc"
            type() { tmux send-keys "$@"; }
            screen() { tmux capture-pane -p "$@"; }
            await() { for _ in $(seq 400); do eval "$1" && return; sleep 0.05; done; echo "never: $1" >&2; screen >&2; false; }
            until_shown() { await "[[ \$(screen) =~ $1 ]]"; }
            until_shown ready
        )" + script);
    }
};

TEST_F(Term, EveryStyleShowsStars) {
    EXPECT_THAT(in_tmux("type 'COLORTERM=truecolor starwheel term cruise' Enter; until_shown "
                        "'[▀▄].*[▀▄]'; screen -e"),
                HasSubstr("38;2;"));
    EXPECT_THAT(
        in_tmux("type 'starwheel term outlaw --time 3' Enter; until_shown '[▀▄].*[▀▄]'; screen -e"),
        testing::AllOf(HasSubstr("38;5;"), Not(HasSubstr("38;2;"))));
    EXPECT_THAT(
        in_tmux(
            "type 'NO_COLOR=1 starwheel term cruise' Enter; until_shown '[⠁⠂⠄].*[⠈⠐⠠]'; screen -e"),
        Not(HasSubstr("\x1b[3")));
    EXPECT_THAT(in_tmux("type 'starwheel term warp --style ascii --color none' Enter; until_shown "
                        "'[*#%@]'; screen"),
                testing::MatchesRegex("[ -~\n]*"));
}

TEST_F(Term, OnlyAUtf8LocaleGetsMoreThanAscii) {
    const auto screen_with = [&](const char* variables) {
        return in_tmux(fmt::format(
            "type 'clear; env -u LC_ALL -u LC_CTYPE -u LANG {} starwheel term spiral' Enter; "
            "await '[ $(screen | grep -c .) -ge 20 ]'; type h; until_shown Pause; screen",
            variables));
    };
    const auto ascii = testing::MatchesRegex("[ -~\n]*");
    for (const char* variables : {"", "NO_COLOR=1", "LANG=", "LC_ALL=C LANG=C.UTF-8"})
        EXPECT_THAT(screen_with(variables), ascii) << variables;
    EXPECT_THAT(screen_with("LC_ALL= LC_CTYPE=C.utf8 LANG=C"), Not(ascii));
}

TEST_F(Term, EveryWayOutRestoresTheTerminal) {
    for (const char* way : {"type q", "type Escape", "type C-c", "kill $(cat pid)", "type C-z"}) {
        EXPECT_EQ(
            in_tmux(fmt::format(
                R"(type 'stty -g > before; (echo $BASHPID > pid; exec starwheel term spiral)' Enter
            until_shown ▀; {}; until_shown ready
            type 'stty -g > after' Enter; await '[ -s after ]'; cmp before after; rm after
            tmux display -p '#{{alternate_on}}#{{cursor_flag}}#{{wrap_flag}}')",
                way)),
            "011\n")
            << way;
    }
}

TEST_F(Term, ItResumesFollowsResizingAndIsSilentWhilePaused) {
    in_tmux(R"(type 'starwheel term spiral; echo status $?' Enter; until_shown ▀
        type C-z; until_shown ready; type 'clear; fg' Enter; until_shown ▀
        tmux resize-window -x 1 -y 1; sleep 0.2; tmux resize-window -x 120 -y 40
        await '[ $(screen | grep -c [▀▄]) = 40 ]'
        type p h; until_shown Pause
        tmux pipe-pane 'cat > bytes'; sleep 0.6; [ ! -s bytes ]
        type .; await '[ -s bytes ]')");
}

TEST_F(Term, WithoutATerminalItSaysSo) {
    EXPECT_THAT(run("starwheel term").err, HasSubstr("standard output is none"));
    const Outcome outcome = run("env -u TERM script -qec 'env -u TERM starwheel term' /dev/null");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.out, HasSubstr("TERM"));
}

}  // namespace
}  // namespace starwheel::test
