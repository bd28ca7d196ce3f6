#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "base/error.h"

namespace starwheel {

// A subcommand, which declares its flags when it is made.
class Command {
public:
    explicit Command(CLI::App* parser) : parser_(*parser) {}
    virtual ~Command() = default;

    [[nodiscard]] CLI::App& parser() const { return parser_; }
    virtual Failure run() = 0;

private:
    CLI::App& parser_;
};

std::unique_ptr<Command> add_render(CLI::App& app);
std::unique_ptr<Command> add_play(CLI::App& app);
std::unique_ptr<Command> add_design(CLI::App& app);
std::unique_ptr<Command> add_term(CLI::App& app);
std::unique_ptr<Command> add_screensaver(CLI::App& app);
std::unique_ptr<Command> add_list(CLI::App& app);
std::unique_ptr<Command> add_show(CLI::App& app);
std::unique_ptr<Command> add_check(CLI::App& app);
std::unique_ptr<Command> add_bake(CLI::App& app);
std::unique_ptr<Command> add_bench(CLI::App& app);

// For the shells and the package, so not listed.
std::unique_ptr<Command> add_complete(CLI::App& app);
std::unique_ptr<Command> add_man(CLI::App& app);

inline std::vector<const CLI::App*> listed_commands(const CLI::App& app) {
    return app.get_subcommands(
        [](const CLI::App* command) { return !command->get_group().empty(); });
}

}  // namespace starwheel
