#include "window/designer/file_controller.h"

#include <fmt/format.h>

#include "base/text.h"
#include "scene/layer_edit.h"

namespace starwheel {

namespace fs = std::filesystem;

namespace {

using Endings = std::vector<std::string>;

// The files that are listed for a parameter. Any other can be typed.
Endings endings_for(std::string_view key) {
    if (key == "font_file") return {".ttf", ".otf", ".ttc", ".woff", ".woff2"};
    if (key == "audio")
        return {".mp3",  ".wav", ".flac", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".aif",
                ".aiff", ".wma", ".mka",  ".mp4", ".mod", ".xm",   ".s3m", ".it",  ".mptm"};
    if (key == "text_file") return {".txt"};
    return {".png", ".jpg", ".jpeg", ".webp", ".svg"};
}

const char* prompt_for(std::string_view key) {
    if (key == "audio") return "Choose a song";
    return key == "font_file"   ? "Choose a font"
           : key == "text_file" ? "Choose a text"
                                : "Choose a picture";
}

}  // namespace

void FileController::show_message(std::string words, bool is_error) {
    message_ = std::move(words);
    message_is_error_ = is_error;
    message_until_s_ = wall_seconds() + (is_error ? 10 : 4);
}

bool FileController::expire_message() {
    return wall_seconds() > message_until_s_ && !std::exchange(message_, {}).empty();
}

std::string FileController::stem() const {
    return fs::path(editor_.document.scene().origin).replace_extension().string();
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

void FileController::replace_document(Result<DocumentFile> document) {
    if (!document) return show_message(describe(document.error()), true);
    editor_.document = std::move(*document);
    // A file may be dropped while a dialog about the last one is open.
    dialog_ = nullptr;
    returns_to_export_ = false;
    was_opened_ = true;
}

void FileController::start_new() {
    after_offering_to_save([this] {
        replace_document(DocumentFile::untitled());
        editor_.wants_add_menu = true;
    });
}

void FileController::take_dropped(const std::string& path) {
    const auto is_one_of = [&](const Endings& endings) {
        return std::ranges::count(endings, lower_case(fs::path(path).extension().string())) > 0;
    };
    if (is_one_of(endings_for("audio"))) return use_asset({{std::nullopt, "audio"}}, path);
    if (!is_one_of(endings_for("file"))) return open({path});
    if (has_dialog()) return;
    use_asset({{index_of_new_layer(editor_.document.scene(), "image"), "file"},
               [](const Scene& scene) { return with_layer_added(scene, "image"); }},
              path);
}

void FileController::open(const SceneRequest& request) {
    after_offering_to_save([this, request] { replace_document(DocumentFile::open(request)); });
}

void FileController::open() {
    after_offering_to_save([this] {
        pick_file(
            {"Open a scene", editor_.document.path(), {".toml"}},
            [this](const std::string& path) { replace_document(DocumentFile::open({path})); });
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
    pick_file({"Save the scene", unused_name(stem(), "toml"), {".toml"}, FileDialog::Purpose::save},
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
    // A seek shows the frame as it is exported, whatever edits led to it.
    editor_.move_playhead(editor_.playhead_s());
    export_dialog_->open(editor_.document, editor_.playhead_s());
    show_export_dialog();
}

void FileController::show_export_dialog() {
    dialog_ = [this](bool entered) {
        const Answer answer = export_dialog_->draw(entered);
        if (answer == Answer::no) {
            pick_file(
                {"Choose a folder", export_dialog_->folder() / "", {}, FileDialog::Purpose::folder},
                [this](const std::string& path) { export_dialog_->set_folder(path); });
            returns_to_export_ = true;
        }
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

void FileController::choose_asset(const FileRequest& request) {
    const std::string& key = request.param_id.key;
    pick_file({prompt_for(key), editor_.document.path(), endings_for(key)},
              [this, request](const std::string& path) { use_asset(request, path); });
}

void FileController::use_asset(const FileRequest& request, const std::string& path) {
    const fs::path folder = absolute_path(editor_.document.scene().origin).parent_path();
    if (request.first_edit) {
        editor_.then(request.first_edit);
        editor_.layer = request.param_id.layer;
    }
    // A preset's place for a logo is hidden until it has one.
    if (!request.first_edit && request.param_id.layer)
        editor_.set({request.param_id.layer, "hidden"}, std::nullopt);
    editor_.set(request.param_id, Constant(relative_path(path, folder)));
}

void FileController::update(bool entered, bool escaped) {
    follow_export();
    if (const auto request = std::exchange(editor_.wants_file, std::nullopt))
        choose_asset(*request);
    if (was_opened_) export_dialog_.reset();
    if (!dialog_) return;
    // An answer may open the next dialog.
    auto dialog = std::exchange(dialog_, nullptr);
    if (!escaped && !dialog(entered)) dialog_ = std::move(dialog);
    if (!dialog_ && std::exchange(returns_to_export_, false)) show_export_dialog();
}

}  // namespace starwheel
