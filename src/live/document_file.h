#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "assets/scene_file.h"
#include "platform/file_watcher.h"
#include "scene/scene_document.h"

namespace starwheel {

// The designer's document, with the file that it is saved in and the files that it names.
class DocumentFile {
public:
    static Result<DocumentFile> open(const SceneRequest& request);
    // A scene with no layers.
    static DocumentFile untitled();

    // The document's scene, prepared for drawing unless there is a `problem`.
    Scene& scene() { return scene_; }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Failure& problem() const { return problem_; }
    // Goes up with every change to the document.
    [[nodiscard]] int revision() const { return document_.revision(); }
    // Null for a key that the text leaves out.
    [[nodiscard]] const Literal* written(std::optional<size_t> layer, std::string_view key) const;
    // The files that an export must not replace.
    [[nodiscard]] std::vector<std::string> inputs() const;

    // True once after a picture or a font was read again, because its file had changed.
    bool take_assets_changed() { return std::exchange(assets_changed_, false); }

    // Changes made before `end_gesture` are undone together.
    Failure change(const Result<Scene>& changed);
    void end_gesture() { document_.end_gesture(); }
    [[nodiscard]] bool can_undo() const { return document_.can_undo(); }
    [[nodiscard]] bool can_redo() const { return document_.can_redo(); }
    void undo();
    void redo();

    // Empty until a preset has been saved.
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool is_unsaved() const { return scene_.source != saved_text_; }
    [[nodiscard]] bool has_changed_on_disk() const { return watcher_.has_changed(); }
    // Saving to another folder rewrites relative paths, so that they name the same files.
    Failure save(const std::string& path);

private:
    explicit DocumentFile(Scene scene) : document_(std::move(scene)) {}
    void prepare();

    SceneDocument document_;
    Scene scene_;
    Assets assets_;
    FileWatcher assets_watcher_;
    bool assets_changed_ = false;
    Failure problem_;
    std::string path_;
    std::string saved_text_;
    FileWatcher watcher_;
};

}  // namespace starwheel
