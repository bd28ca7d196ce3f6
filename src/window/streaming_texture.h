#pragma once

#include <SDL.h>

#include <memory>

#include "base/image.h"

namespace starwheel {

// A picture that SDL can draw.
class StreamingTexture {
public:
    // With `has_alpha`, what lies under the picture shows through it.
    void update(SDL_Renderer* renderer, const Image& image, bool has_alpha = false);
    [[nodiscard]] SDL_Texture* texture() const { return texture_.get(); }

private:
    std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture_{nullptr, SDL_DestroyTexture};
    Size size_;
    bool has_alpha_ = false;
};

}  // namespace starwheel
