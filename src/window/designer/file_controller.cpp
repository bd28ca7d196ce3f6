#include "window/designer/file_controller.h"

#include <fmt/format.h>

#include "base/text.h"

namespace starwheel {

namespace fs = std::filesystem;

void FileController::show_message(std::string words, bool is_error) {
    message_ = std::move(words);
    message_is_error_ = is_error;
    message_until_s_ = wall_seconds() + (is_error ? 10 : 4);
}

bool FileController::expire_message() {
    return wall_seconds() > message_until_s_ && !std::exchange(message_, {}).empty();
}

std::string FileController::stem() const {
    return fs::path(editor_.document.scene().origin).replace_extension();
}

void FileController::pick_file(FileDialog dialog, std::function<void(const std::string&)> then) {
    dialog_ = [dialog = std::move(dialog), then = std::move(then)](bool entered) mutable {
        const Answer answer = dialog.draw(entered);
        if (answer == Answer::yes) then(dialog.path());
        return answer != Answer::none_yet;
    };
}

void FileController::after_offering_to_save(const Callback& then) {
    if (!editor_.document.is_unsaved()) return then();
    dialog_ = [this, then](bool entered) {
        const Answer answer = ask("Save your changes?", "If you do not, they will be lost.", "Save",
                                  "Discard", entered);
        if (answer == Answer::yes) save_then(then);
        if (answer == Answer::no) then();
        return answer != Answer::none_yet;
    };
}

void FileController::load(const std::string& argument) {
    auto document = DocumentFile::open({argument});
    if (!document) return show_message(describe(document.error()), true);
    editor_.document = std::move(*document);
    // A file may be dropped while a dialog about the last one is open.
    dialog_ = nullptr;
    was_opened_ = true;
}

void FileController::open(const std::string& argument) {
    after_offering_to_save([this, argument] { load(argument); });
}

void FileController::open() {
    after_offering_to_save([this] {
        pick_file({"Open a scene", editor_.document.path(), {".toml"}, false},
                  [this](const std::string& path) { load(path); });
    });
}

void FileController::write(const std::string& path, const Callback& then) {
    if (const Failure failure = editor_.document.save(path))
        return show_message(describe(*failure), true);
    show_message("Saved " + fs::path(path).filename().string(), false);
    if (then) then();
}

void FileController::save_then(const Callback& then) {
    const std::string path = editor_.document.path();
    if (path.empty()) return save_as_then(then);
    if (!editor_.document.has_changed_on_disk()) return write(path, then);
    dialog_ = [this, path, then](bool /*entered*/) {
        const Answer answer =
            ask("The file has changed", "Another program saved it after you opened it.", "Replace",
                "Save as", false);
        if (answer == Answer::yes) write(path, then);
        if (answer == Answer::no) save_as_then(then);
        return answer != Answer::none_yet;
    };
}

void FileController::save_as_then(const Callback& then) {
    pick_file({"Save the scene", unused_name(stem(), "toml"), {".toml"}, true},
              [this, then](const std::string& path) { write(path, then); });
}

void FileController::save() {
    save_then({});
}

void FileController::save_as() {
    save_as_then({});
}

void FileController::quit() {
    const auto leave = [this] { after_offering_to_save([this] { has_quit_ = true; }); };
    if (!export_) return leave();
    dialog_ = [leave](bool /*entered*/) {
        const Answer answer = ask("An export is running", "If you quit, it will be cancelled.",
                                  "Quit", nullptr, false);
        if (answer == Answer::yes) leave();
        return answer != Answer::none_yet;
    };
}

Failure FileController::save_recovery_copy() {
    if (!editor_.document.is_unsaved()) return std::nullopt;
    const std::string path = unused_name(stem() + "-unsaved", "toml");
    if (auto failure = editor_.document.save(path)) return failure;
    return Error{.message = "interrupted, so the unsaved scene was written to " + in_quotes(path),
                 .code = ErrorCode::failed};
}

void FileController::start_export() {
    if (export_ || editor_.document.problem()) return;
    if (!export_dialog_) export_dialog_.emplace(stem());
    export_dialog_->open(editor_.document);
    dialog_ = [this](bool entered) {
        const Answer answer = export_dialog_->draw(entered);
        if (answer == Answer::yes)
            export_ = std::make_unique<BackgroundJob>(export_dialog_->clip());
        return answer != Answer::none_yet;
    };
}

void FileController::follow_export() {
    const Result<Written>* const outcome = export_ ? export_->outcome() : nullptr;
    if (outcome == nullptr) return;
    if (*outcome) {
        show_message(fmt::format("Wrote {}, {}", (*outcome)->names,
                                 as_bytes(static_cast<double>((*outcome)->bytes))),
                     false);
    } else {
        show_message(
            export_->was_cancelled() ? "The export was cancelled" : describe(outcome->error()),
            !export_->was_cancelled());
    }
    export_.reset();
}

void FileController::choose_asset(const ParamId& param_id) {
    pick_file(
        {"Choose a file",
         editor_.document.path(),
         {".png", ".jpg", ".jpeg", ".webp", ".svg", ".ttf", ".otf"},
         false},
        [this, param_id](const std::string& path) {
            std::error_code ignored;
            const fs::path folder = fs::absolute(editor_.document.scene().origin).parent_path();
            if (param_id.layer < editor_.document.scene().layers.size())
                editor_.set(param_id, Constant(fs::proximate(path, folder, ignored).string()));
        });
}

void FileController::update(bool entered, bool escaped) {
    follow_export();
    if (const auto param_id = std::exchange(editor_.wants_file, std::nullopt))
        choose_asset(*param_id);
    if (was_opened_) export_dialog_.reset();
    if (!dialog_) return;
    // An answer may open the next dialog.
    auto dialog = std::exchange(dialog_, nullptr);
    if (escaped) return;
    if (!dialog(entered)) dialog_ = std::move(dialog);
}

}  // namespace starwheel
