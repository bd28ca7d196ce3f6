#pragma once

#include <map>
#include <string>

#include "platform/file_stamp.h"
#include "scene/scene.h"

namespace starwheel {

// Whether a SCENE argument names a file: it has a folder or ends in ".toml", or it is no preset and
// such a file exists.
bool names_a_file(const std::string& argument);

Result<Scene> load_scene(const std::string& argument);

// A scene as a command line names it.
struct SceneRequest {
    struct Override {
        std::string key;
        std::string value;
        SourceLocation place;
    };

    std::string argument;
    std::vector<Override> overrides = {};
    std::optional<std::string> only_layer = {};

    [[nodiscard]] Result<Scene> load() const;
};

// Lends scenes the files that they name, and reads each only once while it is unchanged.
class Assets {
public:
    // Makes the scene ready to draw. The functions that `lent` has take the place of files, and so
    // does a `sound` that the scene has been lent.
    Failure prepare(Scene& scene, AssetLoader lent = {});
    // What the last scene named.
    [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

private:
    template <class Asset>
    using Known = std::map<std::string, std::pair<FileStamp, Result<std::shared_ptr<const Asset>>>>;

    std::vector<std::string> paths_;
    Known<Bitmap> images_;
    Known<Typeface> typefaces_;
    Known<Sound> sounds_;
};

}  // namespace starwheel
