#pragma once

#include <functional>
#include <memory>

#include "window/designer/background.h"
#include "window/designer/dialogs.h"
#include "window/designer/editor.h"

namespace starwheel {

// The designer's dealings with files: opening, saving, exporting, and asking before work is lost.
class Desk {
public:
    explicit Desk(Editor& editor) : editor_(editor) {}

    void open();
    void open(const std::string& argument);
    void save();
    void save_as();
    void start_export();
    void quit();
    // When there is no one to ask. Returns what became of unsaved work.
    Failure rescue();

    // Draws the dialog that is open, and follows the export and the scene's file.
    void update(bool entered, bool escaped);
    [[nodiscard]] bool has_dialog() const { return static_cast<bool>(dialog_); }
    [[nodiscard]] bool has_quit() const { return has_quit_; }
    [[nodiscard]] BackgroundJob* running_export() const { return export_.get(); }
    // True once after another scene was opened.
    bool take_opened() { return std::exchange(was_opened_, false); }

    void tell(std::string words, bool is_error);
    [[nodiscard]] const std::string& message() const { return message_; }
    [[nodiscard]] bool message_is_error() const { return message_is_error_; }
    // Returns whether one went.
    bool expire_message();

private:
    using Then = std::function<void()>;

    void when_safe(const Then& then);
    void save_then(const Then& then);
    void save_as_then(const Then& then);
    void write(const std::string& path, const Then& then);
    void load(const std::string& argument);
    void choose_asset(const Setting& setting);
    void pick_file(FileDialog dialog, std::function<void(const std::string&)> then);
    void follow_export();
    [[nodiscard]] std::string stem() const;

    Editor& editor_;
    // Draws itself, is told whether Enter was pressed, and returns whether it has ended.
    std::function<bool(bool)> dialog_;
    std::optional<ExportDialog> export_dialog_;
    std::unique_ptr<BackgroundJob> export_;
    bool has_quit_ = false;
    bool was_opened_ = true;
    std::string message_;
    bool message_is_error_ = false;
    double message_until_s_ = 0;
};

}  // namespace starwheel
