#pragma once

#include <obs.h>

#include "obs/settings.h"

namespace starwheel::obs_plugin {

// The last picture, on the graphics card.
class Texture {
public:
    Texture() = default;
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture();

    void upload(const Picture& picture);
    // From a source's `video_render`. It draws nothing before the first upload.
    void draw(FrameSize size) const;

private:
    void premultiply();

    FrameSize size_;
    gs_texture_t* straight_ = nullptr;
    gs_texrender_t* premultiplied_ = nullptr;  // Null while the picture is opaque.
};

}  // namespace starwheel::obs_plugin
