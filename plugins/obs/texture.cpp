#include "obs/texture.h"

#include <utility>

namespace starwheel::obs_plugin {
namespace {

// Blends in sRGB, as the picture's alpha was made for, unless the target holds linear light, as a
// 10-bit canvas does.
void draw_blended(gs_texture_t* texture, FrameSize size, gs_blend_type color_factor) {
    gs_effect_t* const effect = obs_get_base_effect(OBS_EFFECT_DEFAULT);
    const bool is_linear = gs_get_color_space() != GS_CS_SRGB;
    const bool was_srgb = gs_framebuffer_srgb_enabled();
    gs_enable_framebuffer_srgb(is_linear);
    gs_blend_state_push();
    gs_enable_blending(true);
    gs_blend_function_separate(color_factor, GS_BLEND_INVSRCALPHA, GS_BLEND_ONE,
                               GS_BLEND_INVSRCALPHA);
    (is_linear ? gs_effect_set_texture_srgb : gs_effect_set_texture)(
        gs_effect_get_param_by_name(effect, "image"), texture);
    while (gs_effect_loop(effect, "Draw")) {
        gs_draw_sprite(texture, 0, static_cast<uint32_t>(size.width),
                       static_cast<uint32_t>(size.height));
    }
    gs_blend_state_pop();
    gs_enable_framebuffer_srgb(was_srgb);
}

}  // namespace

Texture::~Texture() {
    obs_enter_graphics();
    gs_texture_destroy(straight_);
    gs_texrender_destroy(premultiplied_);
    obs_leave_graphics();
}

void Texture::upload(const Picture& picture) {
    const auto width = static_cast<uint32_t>(picture.size.width);
    obs_enter_graphics();
    if (std::exchange(size_, picture.size) != picture.size) {
        gs_texture_destroy(straight_);
        straight_ = gs_texture_create(width, static_cast<uint32_t>(size_.height), GS_RGBA, 1,
                                      nullptr, GS_DYNAMIC);
    }
    if (straight_ != nullptr) gs_texture_set_image(straight_, picture.pixels, 4 * width, false);
    if (straight_ != nullptr && picture.has_alpha) {
        premultiply();
    } else {
        gs_texrender_destroy(std::exchange(premultiplied_, nullptr));
    }
    obs_leave_graphics();
}

// Scaled with straight alpha, every edge would take on the black of the clear pixels beside it.
void Texture::premultiply() {
    if (premultiplied_ == nullptr) premultiplied_ = gs_texrender_create(GS_RGBA, GS_ZS_NONE);
    gs_texrender_reset(premultiplied_);
    if (!gs_texrender_begin(premultiplied_, static_cast<uint32_t>(size_.width),
                            static_cast<uint32_t>(size_.height)))
        return;
    const vec4 clear = {};
    gs_clear(GS_CLEAR_COLOR, &clear, 0, 0);
    gs_ortho(0, static_cast<float>(size_.width), 0, static_cast<float>(size_.height), -1, 1);
    draw_blended(straight_, size_, GS_BLEND_SRCALPHA);
    gs_texrender_end(premultiplied_);
}

void Texture::draw(FrameSize size) const {
    gs_texture_t* const texture =
        premultiplied_ != nullptr ? gs_texrender_get_texture(premultiplied_) : straight_;
    if (texture != nullptr) draw_blended(texture, size, GS_BLEND_ONE);
}

}  // namespace starwheel::obs_plugin
