#include "engine/layer_source.h"

#include <algorithm>

#include "raster/enlarge.h"

namespace starwheel {
namespace {

// How many bytes of primitives are held at once. Each pass copies the picture's light, so a large
// picture takes more in one.
size_t bytes_per_pass(Size size) {
    return std::max<size_t>(14'000'000, 3 * size.area());
}

}  // namespace

LayerSource::LayerSource(const Scene& scene, RenderOptions options)
    : scene_(scene),
      options_(std::move(options)),
      planner_(scene, options_),
      rasteriser_(planner_.size(), options_.workers) {}

void LayerSource::draw(double time_s, const LiveInput& input, Frame& frame) {
    const FramePlan& plan = submit(time_s, input);
    canvas_.set_format(frame.format());
    rasteriser_.finish(scene_.canvas.in_use() ? canvas_ : frame);
    if (options_.few_colors && scene_.layers.size() == 1) keep_indices(plan);
    if (!scene_.canvas.in_use()) return;
    const Size grid = scene_.canvas.grid;
    const Size area = grid.width > 0 ? fitted_within(grid, scene_.size) : scene_.size;
    enlarge(canvas_.image(), options_.letterbox(scene_.size, area, frame.format()),
            options_.workers, frame);
}

bool LayerSource::draw(double time_s, const LiveInput& input, Image16& image) {
    if (scene_.canvas.in_use()) return false;
    submit(time_s, input);
    rasteriser_.finish(image);
    return true;
}

bool LayerSource::draw(double time_s, const LiveInput& input, HdrImage& image) {
    if (scene_.canvas.in_use()) return false;
    const ScenePlan& plan = planner_.plan(time_s, input, true);
    image.resize(planner_.size());
    submit_hdr(plan.lens ? plan.overlays : plan.layers, linear_, run_lens(plan))
        .finish(
            [&](HdrBand& band, size_t /*worker*/) { resolve(band, options_.transparent, image); });
    return true;
}

bool LayerSource::follow(const Scene& changed, const LayerMotions& motions) {
    const Planner::Followed followed = planner_.follow(changed, motions);
    if (followed == Planner::Followed::with_new_animations) {
        indexed_ = {};
        rasteriser_.forget_fields();
        if (before_lens_) before_lens_->forget_fields();
        if (linear_) linear_->forget_fields();
    }
    return followed != Planner::Followed::not_at_all;
}

HdrRasteriser& LayerSource::submit_hdr(const FramePlan& plan,
                                       std::optional<HdrRasteriser>& rasteriser,
                                       const BandSource* under) {
    if (!rasteriser) rasteriser.emplace(planner_.size(), options_.workers);
    rasteriser->begin(plan.brushes, plan.background, options_.transparent, under);
    run_jobs(plan.jobs, *rasteriser);
    return *rasteriser;
}

const BandSource* LayerSource::run_lens(const ScenePlan& plan) {
    if (!plan.lens) return nullptr;
    if (!lens_) lens_.emplace(planner_.size(), options_.workers);
    lens_->begin(*plan.lens, options_.transparent);
    submit_hdr(plan.layers, before_lens_, nullptr).finish([&](HdrBand& band, size_t worker) {
        lens_->gather(band, worker);
    });
    lens_->finish_gathering();
    return &*lens_;
}

const FramePlan& LayerSource::submit(double time_s, const LiveInput& input) {
    const ScenePlan& whole = planner_.plan(time_s, input);
    const FramePlan& plan = whole.lens ? whole.overlays : whole.layers;
    const bool smooth =
        whole.lens || std::any_of(plan.brushes.begin(), plan.brushes.end(),
                                  [](const Brush& brush) { return brush.shape != Shape::pixel; });
    rasteriser_.begin(plan.brushes,
                      {.background = plan.background,
                       .dither = smooth && !scene_.canvas.in_use() && planner_.is_dithered(),
                       .transparent = options_.transparent},
                      run_lens(whole));
    run_jobs(plan.jobs, rasteriser_);
    return plan;
}

template <class AnyRasteriser>
void LayerSource::run_jobs(const std::vector<Job>& jobs, AnyRasteriser& rasteriser) {
    const size_t most = bytes_per_pass(planner_.size());
    for (size_t first = 0, last = 0; first < jobs.size(); first = last) {
        // A job's weight counts its stars out of sight too, so a pass often has room for more.
        if (first > 0 && rasteriser.held_bytes() > most / 2)
            rasteriser.flush(jobs[first - 1].brushes_reached);
        for (size_t weight = first > 0 ? rasteriser.held_bytes() : 0;
             last < jobs.size() && weight < most; ++last)
            weight += jobs[last].weight;
        options_.workers.for_each(first, last, [&](size_t index, size_t worker) {
            jobs[index].animation->emit(jobs[index].index, rasteriser.sink(worker));
        });
    }
}

void LayerSource::keep_indices(const FramePlan& plan) {
    const IndexField* const field = plan.brushes.size() == 1 ? plan.brushes.front().field : nullptr;
    if (field == nullptr || plan.brushes.front().is_apart() || options_.workers.abandoned()) return;
    std::copy_n(rasteriser_.colors_of(*field).begin(), indexed_.colors.size(),
                indexed_.colors.begin());
    IndexedImage& screen = indexed_.screen;
    if (!screen.indices.empty() && field->revision == 0) return;
    screen = {planner_.size()};
    std::vector<uint16_t> row(static_cast<size_t>(screen.size.width + field_padding));
    for (int y = 0; y < screen.size.height; ++y) {
        field->fill_row(y, row.data());
        std::copy_n(row.begin(), screen.size.width, &screen.at(0, y));
    }
}

}  // namespace starwheel
