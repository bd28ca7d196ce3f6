#pragma once

#include <functional>
#include <map>
#include <string>

#include "scene/scene.h"
#include "window/gui.h"

namespace starwheel {

// Small pictures by name. At most one is made in each frame, so that the window never stalls.
class Thumbnails {
public:
    explicit Thumbnails(SDL_Renderer* renderer) : renderer_(renderer) {}

    void start_frame() { has_made_one_ = false; }
    // Whether more frames are needed to complete what is on screen.
    [[nodiscard]] bool has_work() const { return has_made_one_; }

    // Null until it has been made, and if `make` gave an empty picture.
    SDL_Texture* get(const std::string& name, const std::function<Image()>& make);

private:
    SDL_Renderer* renderer_;
    std::map<std::string, StreamingTexture> textures_;
    bool has_made_one_ = false;
};

ImVec2 thumbnail_size();
// A moment of the scene for a thumbnail, or an empty picture if it cannot be drawn.
Image thumbnail_of(Result<Scene> scene);
// The picture with its name under it. `texture` may be null.
bool thumbnail_button(std::string_view name, SDL_Texture* texture);

}  // namespace starwheel
