#include "window/streaming_texture.h"

#include <utility>

#include "raster/convert.h"

namespace starwheel {

void StreamingTexture::update(SDL_Renderer* renderer, const Image& image) {
    if (std::exchange(size_, image.size) != image.size) {
        texture_.reset(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888,
                                         SDL_TEXTUREACCESS_STREAMING, size_.width, size_.height));
    }
    void* pixels = nullptr;
    int stride = 0;
    if (SDL_LockTexture(texture(), nullptr, &pixels, &stride) != 0) return;
    copy_pixels(image, {.bgra = true}, static_cast<uint8_t*>(pixels), stride);
    SDL_UnlockTexture(texture());
}

}  // namespace starwheel
