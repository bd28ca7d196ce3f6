#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "export/clip.h"

namespace starwheel {

enum class Answer { none_yet, yes, no, cancel };

// `no` may be null, and `entered` says that Enter was pressed.
Answer ask(const char* title, std::string_view question, const char* yes, const char* no,
           bool entered);
// The buttons that end a dialog.
Answer end_dialog(const char* yes, const char* no, bool enabled, bool entered);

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
    explicit ExportDialog(std::string stem) : stem_(std::move(stem)) {}

    Answer draw(const Scene& scene, bool entered);
    [[nodiscard]] ExportOptions options() const;
    // The scene at the size that was chosen.
    [[nodiscard]] Scene sized(const Scene& scene) const;

private:
    std::string stem_;
    size_t kind_ = 0;
    size_t size_ = 0;
    bool transparent_ = false;
    double quality_ = default_quality;
    std::string duration_;
};

}  // namespace starwheel
