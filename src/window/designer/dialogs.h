#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "export/clip.h"
#include "live/document_file.h"
#include "window/designer/widgets.h"

namespace starwheel {

class FileDialog {
public:
    // It lists the files with any of those endings, or all if there are none.
    FileDialog(const char* title, const std::filesystem::path& start,
               std::vector<std::string> endings, bool saves);

    Answer draw(bool entered);
    [[nodiscard]] std::string path() const;

private:
    void enter(const std::filesystem::path& folder);

    const char* title_;
    std::vector<std::string> endings_;
    bool saves_;
    std::filesystem::path folder_;
    std::vector<std::string> entries_;  // Folders end in a slash.
    std::string name_;
    bool wants_focus_ = true;
};

class ExportDialog {
public:
    explicit ExportDialog(std::string stem) : choices_{std::move(stem)} {}

    // The dialog is modal, so the scene stays as it is until the next call.
    void open(const DocumentFile& document);
    Answer draw(bool entered);
    // The export that the choices describe.
    [[nodiscard]] const Result<Clip>& clip() const { return clip_; }

private:
    struct Choices {
        std::string stem;
        size_t kind = 0;
        size_t size = 0;
        bool transparent = false;
        double quality = default_quality;
        std::string duration = {};

        bool operator==(const Choices&) const = default;
    };

    void draw_choices();
    void plan();

    Choices choices_;
    Scene scene_;
    std::vector<std::string> inputs_;
    Result<Clip> clip_ = Error{};
};

}  // namespace starwheel
