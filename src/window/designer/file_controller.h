#pragma once

#include <functional>
#include <memory>

#include "window/designer/background_job.h"
#include "window/designer/dialogs.h"
#include "window/designer/editor.h"

namespace starwheel {

// Opens, saves and exports the designer's files, and asks before work is lost.
class FileController {
public:
    explicit FileController(Editor& editor) : editor_(editor) {}

    void start_new();
    void open();
    void open(const SceneRequest& request);
    // A picture becomes a layer and a sound the song. Any other file is opened as a scene.
    void take_dropped(const std::string& path);
    void save();
    void save_as();
    void start_export();
    void quit();
    // For an interrupted designer: writes unsaved work to a new file, which the failure names.
    Failure save_recovery_copy();

    // Draws the dialog that is open, and reports an export that has ended.
    void update(bool entered, bool escaped);
    [[nodiscard]] bool has_dialog() const { return static_cast<bool>(dialog_); }
    [[nodiscard]] bool has_quit() const { return has_quit_; }
    [[nodiscard]] BackgroundJob* running_export() const { return export_.get(); }
    // True once after another scene was opened.
    bool take_opened() { return std::exchange(was_opened_, false); }

    void show_message(std::string words, bool is_error);
    [[nodiscard]] const std::string& message() const { return message_; }
    [[nodiscard]] bool message_is_error() const { return message_is_error_; }
    // Clears a message that has been shown long enough, and returns whether it did.
    bool expire_message();

private:
    using Callback = std::function<void()>;

    void after_offering_to_save(const Callback& then);
    void save_then(const Callback& then);
    void save_as_then(const Callback& then);
    void write(const std::string& path, const Callback& then);
    void replace_document(Result<DocumentFile> document);
    void choose_asset(const FileRequest& request);
    void use_asset(const FileRequest& request, const std::string& path);
    void show_export_dialog();
    void pick_file(FileDialog dialog, std::function<void(const std::string&)> then);
    void follow_export();
    [[nodiscard]] std::string stem() const;

    Editor& editor_;
    // Draws the open dialog. It takes whether Enter was pressed, and returns whether it has ended.
    std::function<bool(bool)> dialog_;
    bool returns_to_export_ = false;  // When the open dialog ends.
    std::optional<ExportDialog> export_dialog_;
    std::unique_ptr<BackgroundJob> export_;
    bool has_quit_ = false;
    bool was_opened_ = true;
    std::string message_;
    bool message_is_error_ = false;
    double message_until_s_ = 0;
};

}  // namespace starwheel
