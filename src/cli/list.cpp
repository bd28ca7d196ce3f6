#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "scene/presets.h"
#include "scene/reference.h"
#include "scene/schema.h"

namespace starwheel {
namespace {

class ListCommand final : public Command {
public:
    explicit ListCommand(CLI::App& app)
        : Command(app.add_subcommand("list", "Lists the presets.")) {
        CLI::Option* json = parser().add_flag("--json", json_, "As JSON.");
        CLI::Option* parameters =
            parser()
                .add_flag("--parameters", parameters_, "Lists every scene parameter instead.")
                ->excludes(json);
        parser()
            .add_flag("--schema", schema_, "Prints the JSON Schema of scene files instead.")
            ->excludes(json, parameters);
    }

    Failure run() override {
        if (parameters_) return print_data(parameter_reference());
        if (schema_) return print_data(scene_schema());
        std::vector<std::string> rows;
        for (const Preset& preset : presets()) {
            rows.push_back(json_ ? fmt::format(R"(  {{"name": {}, "kind": {}, "description": {}}})",
                                               in_quotes(preset.name), in_quotes(preset.kind),
                                               in_quotes(preset.description()))
                                 : fmt::format("{:<14} {:<8} {}", preset.name, preset.kind,
                                               preset.description()));
        }
        return print_data(json_ ? fmt::format("[\n{}\n]\n", fmt::join(rows, ",\n"))
                                : fmt::format("{}\n", fmt::join(rows, "\n")));
    }

private:
    bool json_ = false;
    bool parameters_ = false;
    bool schema_ = false;
};

}  // namespace

std::unique_ptr<Command> add_list(CLI::App& app) {
    return std::make_unique<ListCommand>(app);
}

}  // namespace starwheel
