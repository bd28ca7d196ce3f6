#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/scene_file.h"
#include "scene/document.h"

namespace starwheel {

// A scene being edited. Its history is its text, so saving keeps all that a person wrote.
class Draft {
public:
    static Result<Draft> open(const SceneRequest& request);

    // It reads, but may not be fit to draw.
    Scene& scene() { return scene_; }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Failure& problem() const { return problem_; }
    // Goes up with every change.
    [[nodiscard]] int revision() const { return revision_; }
    // Null for a key that the text leaves out.
    [[nodiscard]] const Literal* written(std::optional<size_t> layer, std::string_view key) const;
    // The files that an export must not replace.
    [[nodiscard]] std::vector<std::string> inputs() const;

    // Changes made before `end_gesture` are undone together.
    Failure change(const Result<Scene>& changed);
    void end_gesture() { in_gesture_ = false; }
    [[nodiscard]] bool can_undo() const { return !earlier_.empty(); }
    [[nodiscard]] bool can_redo() const { return !later_.empty(); }
    void undo() { travel(earlier_, later_); }
    void redo() { travel(later_, earlier_); }

    // Empty until a preset has been saved.
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool is_unsaved() const { return scene_.source != saved_text_; }
    [[nodiscard]] bool has_changed_on_disk() const {
        return !path_.empty() && stamp_of(path_) != stamp_;
    }
    // In another folder, the files that it names are still the same ones.
    Failure save(const std::string& path);

private:
    Draft() = default;
    void adopt(Scene scene);
    void travel(std::vector<std::string>& from, std::vector<std::string>& to);
    [[nodiscard]] Result<Scene> moved(const std::string& text, const std::string& path) const;

    Scene scene_;
    Document document_;
    Assets assets_;
    Failure problem_;
    int revision_ = 0;
    std::vector<std::string> earlier_;
    std::vector<std::string> later_;
    bool in_gesture_ = false;
    std::string path_;
    std::string saved_text_;
    FileStamp stamp_ = {};
};

}  // namespace starwheel
