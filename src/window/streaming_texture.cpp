#include "window/streaming_texture.h"

#include "raster/convert.h"

namespace starwheel {

void StreamingTexture::update(SDL_Renderer* renderer, const Image& image, bool has_alpha) {
    if (size_ != image.size || has_alpha_ != has_alpha) {
        size_ = image.size;
        has_alpha_ = has_alpha;
        texture_.reset(SDL_CreateTexture(
            renderer, has_alpha ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888,
            SDL_TEXTUREACCESS_STREAMING, size_.width, size_.height));
        SDL_SetTextureBlendMode(texture(), has_alpha ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    }
    void* pixels = nullptr;
    int stride = 0;
    if (SDL_LockTexture(texture(), nullptr, &pixels, &stride) != 0) return;
    copy_pixels(image, {.bgra = true}, static_cast<uint8_t*>(pixels), stride);
    SDL_UnlockTexture(texture());
}

}  // namespace starwheel
