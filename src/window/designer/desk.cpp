#include "window/designer/desk.h"

#include <fmt/format.h>

#include "base/text.h"

namespace starwheel {

namespace fs = std::filesystem;

void Desk::tell(std::string words, bool is_error) {
    message_ = std::move(words);
    message_is_error_ = is_error;
    message_until_s_ = wall_seconds() + (is_error ? 10 : 4);
}

bool Desk::expire_message() {
    return wall_seconds() > message_until_s_ && !std::exchange(message_, {}).empty();
}

std::string Desk::stem() const {
    return fs::path(editor_.draft.scene().origin).replace_extension();
}

void Desk::pick_file(FileDialog dialog, std::function<void(const std::string&)> then) {
    dialog_ = [dialog = std::move(dialog), then = std::move(then)](bool entered) mutable {
        const Answer answer = dialog.draw(entered);
        if (answer == Answer::yes) then(dialog.path());
        return answer != Answer::none_yet;
    };
}

void Desk::when_safe(const Then& then) {
    if (!editor_.draft.is_unsaved()) return then();
    dialog_ = [this, then](bool entered) {
        const Answer answer = ask("Save your changes?", "If you do not, they will be lost.", "Save",
                                  "Discard", entered);
        if (answer == Answer::yes) save_then(then);
        if (answer == Answer::no) then();
        return answer != Answer::none_yet;
    };
}

void Desk::load(const std::string& argument) {
    auto draft = Draft::open({argument});
    if (!draft) return tell(describe(draft.error()), true);
    editor_.draft = std::move(*draft);
    // A file may be dropped while a dialog about the last one is open.
    dialog_ = nullptr;
    was_opened_ = true;
}

void Desk::open(const std::string& argument) {
    when_safe([this, argument] { load(argument); });
}

void Desk::open() {
    when_safe([this] {
        pick_file({"Open a scene", editor_.draft.path(), {".toml"}, false},
                  [this](const std::string& path) { load(path); });
    });
}

void Desk::write(const std::string& path, const Then& then) {
    if (const Failure failure = editor_.draft.save(path)) return tell(describe(*failure), true);
    tell("Saved " + fs::path(path).filename().string(), false);
    if (then) then();
}

void Desk::save_then(const Then& then) {
    const std::string path = editor_.draft.path();
    if (path.empty()) return save_as_then(then);
    if (!editor_.draft.has_changed_on_disk()) return write(path, then);
    dialog_ = [this, path, then](bool /*entered*/) {
        const Answer answer =
            ask("The file has changed", "Another program saved it after you opened it.", "Replace",
                "Save as", false);
        if (answer == Answer::yes) write(path, then);
        if (answer == Answer::no) save_as_then(then);
        return answer != Answer::none_yet;
    };
}

void Desk::save_as_then(const Then& then) {
    pick_file({"Save the scene", unused_name(stem(), "toml"), {".toml"}, true},
              [this, then](const std::string& path) { write(path, then); });
}

void Desk::save() {
    save_then({});
}

void Desk::save_as() {
    save_as_then({});
}

void Desk::quit() {
    const auto leave = [this] { when_safe([this] { has_quit_ = true; }); };
    if (!export_) return leave();
    dialog_ = [leave](bool /*entered*/) {
        const Answer answer = ask("An export is running", "If you quit, it will be cancelled.",
                                  "Quit", nullptr, false);
        if (answer == Answer::yes) leave();
        return answer != Answer::none_yet;
    };
}

Failure Desk::rescue() {
    if (!editor_.draft.is_unsaved()) return std::nullopt;
    const std::string path = unused_name(stem() + "-unsaved", "toml");
    if (auto failure = editor_.draft.save(path)) return failure;
    return Error{.message = "interrupted, so the unsaved scene was written to " + in_quotes(path),
                 .code = ErrorCode::failed};
}

void Desk::start_export() {
    if (export_ || editor_.draft.problem()) return;
    if (!export_dialog_) export_dialog_.emplace(stem());
    export_dialog_->open(editor_.draft);
    dialog_ = [this](bool entered) {
        const Answer answer = export_dialog_->draw(entered);
        if (answer == Answer::yes)
            export_ = std::make_unique<BackgroundJob>(export_dialog_->clip());
        return answer != Answer::none_yet;
    };
}

void Desk::follow_export() {
    const Result<Written>* const outcome = export_ ? export_->outcome() : nullptr;
    if (outcome == nullptr) return;
    if (*outcome) {
        tell(fmt::format("Wrote {}, {}", (*outcome)->names,
                         as_bytes(static_cast<double>((*outcome)->bytes))),
             false);
    } else {
        tell(export_->was_cancelled() ? "The export was cancelled" : describe(outcome->error()),
             !export_->was_cancelled());
    }
    export_.reset();
}

void Desk::choose_asset(const Setting& setting) {
    pick_file({"Choose a file",
               editor_.draft.path(),
               {".png", ".jpg", ".jpeg", ".webp", ".svg", ".ttf", ".otf"},
               false},
              [this, setting](const std::string& path) {
                  std::error_code ignored;
                  const fs::path folder = fs::absolute(editor_.draft.scene().origin).parent_path();
                  if (setting.layer < editor_.draft.scene().layers.size())
                      editor_.set(setting, Constant(fs::proximate(path, folder, ignored).string()));
              });
}

void Desk::update(bool entered, bool escaped) {
    follow_export();
    if (const auto setting = std::exchange(editor_.wants_file, std::nullopt))
        choose_asset(*setting);
    if (was_opened_) export_dialog_.reset();
    if (!dialog_) return;
    // An answer may open the next dialog.
    auto dialog = std::exchange(dialog_, nullptr);
    if (escaped) return;
    if (!dialog(entered)) dialog_ = std::move(dialog);
}

}  // namespace starwheel
