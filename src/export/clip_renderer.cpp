#include "export/clip_renderer.h"

#include <algorithm>

#include "raster/convert.h"

namespace starwheel {
namespace {

template <class Level>
const Picture<Level>& cropped(const Picture<Level>& whole, const Rect& part,
                              Picture<Level>& spare) {
    if (part.size == whole.size) return whole;
    spare.resize(part.size);
    crop(whole.pixels.data(), whole.size.width, part, spare.pixels.data());
    return spare;
}

template <class Level>
const Picture<Level>& multiplied(const Picture<Level>& straight, Picture<Level>& spare) {
    spare.resize(straight.size);
    std::transform(straight.pixels.begin(), straight.pixels.end(), spare.pixels.begin(),
                   [](Pixel<Level> pixel) { return premultiplied(pixel); });
    return spare;
}

}  // namespace

ClipRenderer::ClipRenderer(const Clip& clip, const WriterNeeds& needs, const Workers& workers)
    : clip_(clip),
      is_deep_(needs.deep),
      is_linear_(needs.linear),
      renderer_(clip.scene, {clip.options.transparent, workers, needs.few_colors}) {}

ExportFrame ClipRenderer::draw(int64_t index) {
    if (is_deep_) {
        renderer_.draw(clip_.time_of(index), deep_frame_);
        const Image16& deep = cropped(deep_frame_, clip_.part, deep_);
        change_depth(deep, image_);
        return {index, image_, deep, {}, nullptr};
    }
    renderer_.draw(clip_.time_of(index), frame_);
    if (is_linear_) {
        renderer_.draw(clip_.time_of(index), linear_frame_);
        return {index,   cropped(frame_.image(), clip_.part, image_), deep_, {},
                nullptr, &cropped(linear_frame_, clip_.part, linear_)};
    }
    const IndexedImage* const indexed = renderer_.indexed();
    ByteView indices;
    if (indexed != nullptr && indexed->size == clip_.timing.size) {
        indices = indexed->indices;
        if (clip_.size() != indexed->size) {
            indices_.resize(clip_.size().area());
            crop(indices.data(), indexed->size.width, clip_.part, indices_.data());
            indices = indices_;
        }
    }
    return {index, cropped(frame_.image(), clip_.part, image_), deep_, indices,
            indexed != nullptr ? &renderer_.palette() : nullptr};
}

ExportFrame ClipRenderer::premultiply(const ExportFrame& drawn) {
    return {drawn.index, is_deep_ ? drawn.image : multiplied(drawn.image, premultiplied_),
            multiplied(drawn.deep, deep_), drawn.indices, drawn.palette};
}

}  // namespace starwheel
