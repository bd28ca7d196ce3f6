// What the shells' completion scripts ask: a line for each word that may come next, with a tab and
// its meaning; or ":files", a tab and a pattern.
#include <fmt/format.h>

#include "assets/scene_file.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "export/format.h"
#include "scene/presets.h"

namespace starwheel {
namespace {

const CLI::Option* flag_with_value(const CLI::App& command, const std::string& word) {
    const CLI::Option* const flag =
        word.starts_with('-') ? command.get_option_no_throw(word) : nullptr;
    return flag != nullptr && flag->get_expected_min() > 0 ? flag : nullptr;
}

class CompleteCommand final : public Command {
public:
    explicit CompleteCommand(CLI::App& app)
        : Command(app.add_subcommand("complete")->group("")), app_(app) {
        parser().add_option("WORDS", words_)->take_all();
    }

    Failure run() override {
        if (words_.empty()) words_.emplace_back();
        for (const CLI::App* command : listed_commands(app_)) {
            if (words_.size() == 1) offer(command->get_name(), command->get_description());
            if (words_.size() > 1 && command->get_name() == words_.front()) offer_for(*command);
        }
        return print_data(lines_);
    }

private:
    void offer(std::string_view word, std::string_view meaning = "") {
        lines_ += fmt::format("{}\t{}\n", word, meaning);
    }

    [[nodiscard]] std::optional<std::string> scene_in(const CLI::App& command) const {
        for (size_t i = 1; i + 1 < words_.size(); ++i) {
            // Bash makes a word of each '='.
            if (!words_[i].starts_with('-') && words_[i] != "=" && words_[i - 1] != "=" &&
                flag_with_value(command, words_[i - 1]) == nullptr)
                return words_[i];
        }
        return std::nullopt;
    }

    void offer_for(const CLI::App& command) {
        const auto scene = scene_in(command);
        if (const CLI::Option* flag = flag_with_value(command, words_[words_.size() - 2]))
            return offer_values(*flag, scene.value_or("warp"));
        if (words_.back() == "=" || words_[words_.size() - 2] == "=") return;
        if (!scene && !words_.back().starts_with('-') &&
            command.get_option_no_throw("SCENE") != nullptr)
            return offer_scenes();
        for (const CLI::Option* flag : command.get_options()) {
            if (flag->nonpositional()) offer(flag->get_name(), flag->get_description());
        }
    }

    void offer_scenes() {
        for (const Preset& preset : presets()) offer(preset.name, preset.description());
        offer(":files", "*.toml");
    }

    void offer_values(const CLI::Option& flag, const std::string& scene) {
        const std::string name = flag.get_name();
        if (name == "--scene") offer_scenes();
        if (name == "--output") offer(":files", "*");
        if (name == "--set") offer_keys(scene);
        if (name == "--size") {
            for (const std::string_view size : size_names()) offer(size);
        }
        for (const Format* format : named_formats()) {
            if (name == "--format") offer(format->name);
            if (name == "--codec" && !format->codec.empty()) offer(format->codec);
        }
        // CLI11 shows a flag's choices as {a,b}.
        const std::string type = flag.get_type_name();
        if (const size_t open = type.find('{'); open != std::string::npos) {
            for (const auto choice :
                 split(std::string_view(type).substr(open + 1, type.find('}') - open - 1), ','))
                offer(choice);
        }
    }

    // Layers go by number here, so nothing that a scene file says reaches the shell.
    void offer_keys(const std::string& argument) {
        auto scene = load_scene(argument);
        if (!scene) return;
        for (const Param& param : scene->params()) offer(fmt::format("{}=", param.key), param.help);
        for (size_t i = 0; i < scene->layers.size(); ++i) {
            const bool is_bare =
                scene->layers.size() == 1 || canonical_name(scene->layers[i].name) == "main";
            for (const Param& param : scene->layers[i].params())
                offer(is_bare ? fmt::format("{}=", param.key)
                              : fmt::format("{}.{}=", i + 1, param.key),
                      param.help);
        }
    }

    const CLI::App& app_;
    std::vector<std::string> words_;
    std::string lines_;
};

}  // namespace

std::unique_ptr<Command> add_complete(CLI::App& app) {
    return std::make_unique<CompleteCommand>(app);
}

}  // namespace starwheel
