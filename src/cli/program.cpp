#include "cli/program.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <sstream>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "live/player_session.h"
#include "platform/crash_cleanup.h"
#include "platform/standard_streams.h"

namespace starwheel {
namespace {

// An unknown command or flag is the likeliest cause of whatever the parser met first.
Error usage_error(const CLI::App& app, const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    const CLI::App& parser = chosen.empty() ? app : *chosen.front();
    const std::string help =
        fmt::format("see starwheel {}--help", chosen.empty() ? "" : parser.get_name() + ' ');
    const std::vector<std::string> unknown = app.remaining(true);
    if (unknown.empty()) return {error.what(), help};

    const std::string word = unknown.front().substr(0, unknown.front().find('='));
    const bool is_flag = word.starts_with('-');
    if (!is_flag && !chosen.empty())
        return {fmt::format("{} is one argument too many", in_quotes(unknown.front())), help};
    std::vector<std::string> known;
    if (is_flag) {
        for (const CLI::Option* option : parser.get_options()) {
            if (option->nonpositional()) known.push_back(option->get_name());
        }
    } else {
        for (const CLI::App* command : listed_commands(app)) known.push_back(command->get_name());
    }
    return {fmt::format("there is no {} {}", is_flag ? "flag" : "command", in_quotes(word)),
            suggest(word, std::vector<std::string_view>(known.begin(), known.end()))};
}

// Last first, as CLI11 takes them. xscreensaver gives long flags one dash or two.
std::vector<std::string> arguments_for_parser(std::vector<std::string> arguments) {
    std::ranges::reverse(arguments);
    for (std::string& argument : arguments) {
        if (arguments.back() == "screensaver" && (argument == "-root" || argument == "-window-id"))
            argument.insert(0, "-");
    }
    return arguments;
}

Failure run(std::vector<std::string> arguments) {
    const bool has_arguments = !arguments.empty();
    CLI::App app("Starwheel renders starfields and spirals as perfect loops.", "starwheel");
    app.set_version_flag("--version", "starwheel " STARWHEEL_VERSION);
    app.footer("Try: starwheel render warp -o warp.mp4");
    app.require_subcommand(1);
    app.option_defaults()->take_last();
    const std::unique_ptr<Command> commands[] = {
        add_render(app),      add_play(app),  add_design(app),   add_term(app),
        add_screensaver(app), add_list(app),  add_show(app),     add_check(app),
        add_bake(app),        add_bench(app), add_complete(app), add_man(app)};
    try {
        app.parse(arguments_for_parser(std::move(arguments)));
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        print_data(text.str());
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        if (!has_arguments) print_message(app.help());
        return usage_error(app, error);
    }
    for (const auto& command : commands) {
        if (command->parser().parsed()) return command->run();
    }
    return std::nullopt;
}

ShowError show_fatal_error = nullptr;

// oneTBB throws on its own threads when the system refuses it another, where nothing can catch.
// Memory may have run out, so this allocates as little as it can.
[[noreturn]] void exit_after_uncaught_exception() {
    clean_up_after_crash();
    try {
        if (const auto exception = std::current_exception()) std::rethrow_exception(exception);
        show_fatal_error("error: an internal fault ended the program\n");
    } catch (const std::exception& error) {
        char message[400];
        std::snprintf(message, sizeof message,
                      "error: out of memory or threads (%.300s); try fewer --threads\n",
                      error.what());
        show_fatal_error(message);
    }
    std::_Exit(static_cast<int>(ErrorCode::failed));
}

}  // namespace

int run_program(std::vector<std::string> arguments, ShowError show_error) {
    show_fatal_error = show_error;
    reserve_standard_streams();
    std::set_terminate(exit_after_uncaught_exception);
    Failure failure;
    try {
        failure = run(std::move(arguments));
    } catch (const std::bad_alloc&) {
        failure = Error{.message = "out of memory", .code = ErrorCode::failed};
    } catch (const std::exception& error) {
        failure = Error{.message = error.what(), .code = ErrorCode::failed};
    }
    if (!failure) return 0;
    show_error(describe_for_commands(*failure) + '\n');
    return static_cast<int>(failure->code);
}

}  // namespace starwheel
