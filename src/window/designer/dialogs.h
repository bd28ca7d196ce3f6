#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "export/clip.h"
#include "live/document_file.h"
#include "window/designer/file_purpose.h"
#include "window/designer/widgets.h"

namespace starwheel {

// On Windows it is the system's, and `draw` waits for the answer.
class FileDialog {
public:
    using Purpose = FilePurpose;

    // It starts in the folder that holds `start`, and lists the files with any of those endings.
    FileDialog(const char* title, const std::filesystem::path& start,
               std::vector<std::string> endings, Purpose purpose = Purpose::open);

    Answer draw(bool entered);
    [[nodiscard]] std::string path() const;

private:
    void enter(const std::filesystem::path& folder);

    const char* title_;
    std::vector<std::string> endings_;
    Purpose purpose_;
    std::filesystem::path folder_;
    std::vector<std::string> entries_;  // Folders end in a slash.
    std::string name_;
    bool wants_focus_ = true;
};

class ExportDialog {
public:
    // `stem` is the path of the file to write, without its ending.
    explicit ExportDialog(const std::filesystem::path& stem);

    // The dialog is modal, so the scene stays as it is until the next call.
    // A still is the frame at `time_s`.
    void open(const DocumentFile& document, double time_s);
    // The answer "no" asks for another folder.
    Answer draw(bool entered);
    [[nodiscard]] const std::filesystem::path& folder() const { return choices_.folder; }
    void set_folder(const std::filesystem::path& folder);
    // The export that the choices describe.
    [[nodiscard]] const Result<Clip>& clip() const { return clip_; }

private:
    struct Choices {
        std::filesystem::path folder;
        std::string stem;
        size_t kind = 0;
        size_t size = 0;
        bool transparent = false;
        double quality = default_quality;
        std::string duration = {};

        bool operator==(const Choices&) const = default;
    };

    // Returns whether the button for the folder was pressed.
    bool draw_choices();
    void plan();

    Choices choices_;
    bool has_user_chosen_ = false;
    Scene scene_;
    double time_s_ = 0;
    std::vector<std::string> inputs_;
    Result<Clip> clip_ = Error{};
};

}  // namespace starwheel
