#include "effects/starfield/visible_cells.h"

#include <limits>
#include <numbers>

#include "base/hash.h"
#include "base/integer.h"

// Each loop has its own generation of stars: the same world, placed where the camera was when that
// loop began. With `LoopMode::depth` a generation owns a stretch of depth, and with
// `LoopMode::lifetime` a stretch of each star's time. Either way, one loop later the next
// generation stands exactly where this one does.
namespace starwheel {
namespace {

int64_t floor_of(double value) {
    return static_cast<int64_t>(std::floor(value));
}

Vec2 to_vec2(Point2 value) {
    return {static_cast<float>(value.real()), static_cast<float>(value.imag())};
}

}  // namespace

void VisibleCells::update(double time_s, const StarUniforms& uniforms, const LiveInput& input) {
    uniforms_ = &uniforms;
    grids_.clear();
    views_.clear();
    runs_.clear();
    if (field_.count.most() == 0) return;
    sample_trail(time_s, input);
    add_slabs(0);
    if (camera_.loop_mode() == LoopMode::lifetime) add_slabs(-1);
}

double VisibleCells::estimate_count(double time_s, const StarUniforms& uniforms) {
    if (field_.count.most() == 0) return 0;
    uniforms_ = &uniforms;
    sample_trail(time_s, {});
    start_generation(0);
    const auto [first, last] = slabs_in_view();
    constexpr int64_t most_measured = 8;
    const int64_t step = (last - first) / most_measured + 1;
    double cells = 0;
    for (int64_t slab = first + step / 2; slab <= last; slab += step) {
        const Box box = box_in_view(place_slab(slab) / context_.scale());
        const Point2 extent = box.most - box.least;
        cells += field_.tunnel > 0
                     ? 1.0 * layout_.tube_rows * layout_.tube_columns
                     : extent.real() * extent.imag() / (layout_.cell_side * layout_.cell_side);
    }
    return cells * static_cast<double>(step) * (camera_.loop_mode() == LoopMode::lifetime ? 2 : 1);
}

void VisibleCells::sample_trail(double time_s, const LiveInput& input) {
    motion_ = input.motion;
    shift_ = camera_.shift(time_s, input);
    const double trail_s = field_.style.trail.at(time_s);
    const int pieces = std::max(uniforms_->trail_pieces, 1);
    const double piece_s = trail_s / pieces;
    const TrailSpan trail{time_s, time_s - trail_s * input.pace};
    samples_.resize(static_cast<size_t>(uniforms_->trail_pieces) + 1);
    for (size_t i = 0; i < samples_.size(); ++i) {
        const double ago_s = piece_s * static_cast<double>(i);
        samples_[i].ago_s = ago_s * input.pace;
        samples_[i].time_s = time_s - samples_[i].ago_s;
        samples_[i].rotation = input.rotation(ago_s);
        samples_[i].wander_phases = field_.style.wander_phases(samples_[i].time_s, context_);
        if (uniforms_->gusts > 0)
            samples_[i].gust_phases =
                cycle_phases(0.5 / field_.style.wander_period, context_.loop_s, samples_[i].time_s);
        samples_[i].perspective = camera_.perspective(samples_[i].time_s);
        samples_[i].smoothing = camera_.smoothing(trail, static_cast<double>(i) / pieces, motion_);
    }
}

void VisibleCells::start_generation(int64_t generation) {
    generation_ = generation;
    const double start_s = static_cast<double>(generation) * context_.loop_s;
    for (TrailSample& sample : samples_) {
        sample.pose = motion_.is_changed()
                          ? camera_.moved(camera_.pose(motion_.held(sample.time_s) - start_s),
                                          motion_, sample.ago_s, sample.smoothing)
                          : camera_.pose(sample.time_s - start_s, sample.smoothing);
        sample.pose.turn *= sample.rotation;
    }
}

VisibleCells::SlabRange VisibleCells::slabs_in_view() const {
    const auto [least, most] = std::minmax_element(
        samples_.begin(), samples_.end(),
        [](const TrailSample& a, const TrailSample& b) { return a.pose.advance < b.pose.advance; });
    // The slack keeps a still field from gaining a slab that only touches it.
    constexpr double slack = 1e-9;
    const double nearest =
        camera_.near_plane() + least->pose.advance - layout_.slab_thickness + slack;
    const double farthest = 1 + most->pose.advance - slack;
    const int64_t first = floor_of((nearest - layout_.slab_offset) / layout_.slabs.spacing) + 1;
    const int64_t last = floor_of((farthest - layout_.slab_offset) / layout_.slabs.spacing);

    return {first, last};
}

void VisibleCells::add_slabs(int64_t generation) {
    start_generation(generation);
    const auto [first, last] = slabs_in_view();
    for (int64_t slab = first; slab <= last; ++slab) {
        const Slabs::Identity identity = layout_.slabs.identify(slab);
        add_slab(identity.index, generation + identity.generation);
    }
}

VisibleCells::Box VisibleCells::box_in_view(double margin) const {
    constexpr double far_away = std::numeric_limits<double>::infinity();
    Box box{{far_away, far_away}, {-far_away, -far_away}};
    const Point2 frame = frame_size(context_);
    const Point2 corners[] = {{-margin, -margin},
                              {frame.real() + margin, -margin},
                              {-margin, frame.imag() + margin},
                              {frame.real() + margin, frame.imag() + margin}};
    const auto include = [&](const TrailSample& sample, double depth, Point2 centre) {
        const CameraPose& pose = sample.pose;
        const Point2 to_world = std::conj(pose.turn) * sample.perspective.distance(std::clamp(
                                                           depth, camera_.near_plane(), 1.0));
        for (const Point2 corner : corners) {
            const Point2 at = (corner - centre) * to_world - pose.slide;
            box.least = {std::min(box.least.real(), at.real()),
                         std::min(box.least.imag(), at.imag())};
            box.most = {std::max(box.most.real(), at.real()), std::max(box.most.imag(), at.imag())};
        }
    };
    for (const TrailSample& sample : samples_) {
        include(sample, sample.depth, sample.near_centre);
        include(sample, sample.depth + layout_.slab_thickness, sample.far_centre);
    }
    const Point2 wander =
        Point2(1, 1) *
        (std::numbers::sqrt2 * (uniforms_->wander + uniforms_->gusts) / context_.scale());
    return {box.least - wander, box.most + wander};
}

// Whether a drifting slab travels so far in a loop that it can simply repeat, and need not fade.
bool VisibleCells::repeats_out_of_sight(int64_t slab) const {
    if (camera_.plain_drift() == 0) return false;
    const Point2 frame = frame_size(context_);
    const Point2 way = camera_.pose(0).turn;
    const double across = std::abs(way.real()) * frame.real() + std::abs(way.imag()) * frame.imag();
    const double depth =
        layout_.slab_offset + static_cast<double>(slab + 1) * layout_.slabs.spacing;
    return camera_.plain_drift() >= 0.75 * across * std::min(depth, 1.0);
}

float VisibleCells::place_slab(int64_t slab) {
    double nearest = 1;
    for (TrailSample& sample : samples_) {
        sample.depth = layout_.slab_offset + static_cast<double>(slab) * layout_.slabs.spacing -
                       sample.pose.advance;
        const auto centre_at = [&](double depth) {
            return camera_.vanishing_point(sample.time_s, context_) + shift_ +
                   camera_.swerve(sample.time_s, std::clamp(depth, 0.0, 1.0));
        };
        sample.near_centre = centre_at(sample.depth);
        sample.far_centre = centre_at(sample.depth + layout_.slab_thickness);
        nearest = std::min(
            nearest, sample.perspective.distance(std::max(sample.depth, camera_.near_plane())));
    }
    const float biggest = uniforms_->star_size * std::lerp(1.0F, giant, uniforms_->magnitudes) /
                          static_cast<float>(nearest);
    EmitterParams params = uniforms_->shape_params;
    const auto blur_at = [&](double depth) {
        const double nearness =
            (1 - std::clamp(depth, camera_.near_plane(), 1.0)) / (1 - camera_.near_plane());
        return static_cast<float>(std::abs(nearness - uniforms_->focus)) *
               uniforms_->blur_per_nearness;
    };
    params.widest_blur = 0;
    for (const TrailSample& sample : samples_)
        params.widest_blur = std::max({params.widest_blur, blur_at(sample.depth),
                                       blur_at(sample.depth + layout_.slab_thickness)});
    return params.extent(std::min(biggest, uniforms_->max_size));
}

void VisibleCells::add_slab(int64_t slab, int64_t generation) {
    const bool repeats = repeats_out_of_sight(slab);
    if (repeats && generation != 0) return;
    if (generation != generation_) start_generation(generation);
    const float margin = place_slab(slab);
    const uint64_t bits = hash(context_.seed, slab);
    const bool fades = camera_.loop_mode() == LoopMode::lifetime && !repeats;
    const double loops_old =
        fades ? motion_.held(samples_[0].time_s) / context_.loop_s - static_cast<double>(generation)
              : 0;
    CellGrid grid{.seed = static_cast<uint32_t>(bits),
                  .first_column = 0,
                  .first_row = 0,
                  .columns = layout_.tube_columns,
                  .rows = 0,
                  .thickness = static_cast<float>(layout_.slab_thickness),
                  .margin = margin,
                  .fades = fades,
                  .loops_old = static_cast<float>(loops_old),
                  .first_view = 0};
    if (field_.tunnel > 0) {
        return add_grid(grid, layout_.tube_rows, {}, {layout_.tube_radius, layout_.tube_radius});
    }

    // A slab that repeats has a whole number of columns in one loop's drift, and a tile's has whole
    // numbers of cells in the frame.
    Point2 cell(layout_.cell_side, layout_.cell_side);
    int64_t column_period = int64_t{1} << 32;
    int64_t row_period = column_period;
    if (repeats || field_.tile) {
        const Point2 seen = frame_size(context_) * samples_[0].depth;
        const double length = repeats ? camera_.plain_drift() : seen.real();
        column_period = std::max<int64_t>(1, std::llround(length / layout_.cell_side));
        const double width = length / static_cast<double>(column_period);
        cell = {width, layout_.cell_side * layout_.cell_side / width};
        if (field_.tile) {
            row_period = std::max<int64_t>(1, std::llround(seen.imag() / cell.imag()));
            cell.imag(seen.imag() / static_cast<double>(row_period));
        }
    }
    // Each slab's grid is shifted, so that the edges of cells never line up.
    const Point2 shift(unit_from(hash(bits, 0)), unit_from(hash(bits, 1)));
    const Box box = box_in_view(grid.margin / context_.scale());
    const auto into = [](int64_t index, int64_t period) {
        return index - floor_divide(index, period) * period;
    };
    // Clusters need whole blocks of cells, counted from the start of each period.
    const int64_t block = uniforms_->clusters > 0 ? cluster_block : 1;
    const auto first_cell = [&](double place, int64_t period) {
        const int64_t index = floor_of(place);
        return index - into(index, period) % block;
    };
    const auto end_cell = [&](double place, int64_t period) {
        const int64_t first = first_cell(place, period);
        return first + std::min(block, period - into(first, period));
    };
    const int64_t bottom = end_cell(box.most.imag() / cell.imag() - shift.imag(), row_period);
    const int64_t right = end_cell(box.most.real() / cell.real() - shift.real(), column_period);
    for (int64_t top = first_cell(box.least.imag() / cell.imag() - shift.imag(), row_period),
                 rows = 0;
         top < bottom; top += rows) {
        grid.first_row = static_cast<uint32_t>(into(top, row_period));
        rows = field_.tile || block > 1 ? std::min(bottom - top, row_period - into(top, row_period))
                                        : bottom - top;
        for (int64_t left =
                 first_cell(box.least.real() / cell.real() - shift.real(), column_period);
             left < right; left += grid.columns) {
            const int64_t exact_in_floats = (1 << 16) / block * block;
            grid.first_column = static_cast<uint32_t>(into(left, column_period));
            grid.columns = static_cast<uint32_t>(std::min(
                {right - left, column_period - into(left, column_period), exact_in_floats}));
            const Point2 corner((static_cast<double>(left) + shift.real()) * cell.real(),
                                (static_cast<double>(top) + shift.imag()) * cell.imag());
            add_grid(grid, static_cast<uint32_t>(rows), corner, cell);
        }
    }
}

void VisibleCells::add_grid(CellGrid grid, uint32_t rows, Point2 corner, Point2 cell) {
    const double scale = context_.scale();
    grid.first_view = views_.size();
    grid.rows = rows;
    for (const TrailSample& sample : samples_) {
        const Point2 turn = sample.pose.turn * scale;
        views_.push_back({.origin = to_vec2(turn * (corner + sample.pose.slide)),
                          .per_column = to_vec2(turn * cell.real()),
                          .per_row = to_vec2(turn * Point2(0, cell.imag())),
                          .centre = to_vec2(sample.near_centre * scale),
                          .per_share = to_vec2((sample.far_centre - sample.near_centre) * scale),
                          .depth = static_cast<float>(sample.depth),
                          .distance_gain = static_cast<float>(sample.perspective.gain),
                          .distance_bias = static_cast<float>(sample.perspective.bias),
                          .wander_phases = sample.wander_phases,
                          .gust_phases = sample.gust_phases});
    }
    // Runs are short enough to share between threads, and long enough that the list stays small.
    const uint64_t cells = uint64_t{rows} * grid.columns;
    const uint64_t per_run = std::clamp<uint64_t>(cells / 256, 4096 / samples_.size(), 1 << 16);
    for (uint64_t first = 0; first < cells; first += per_run) {
        runs_.push_back({grids_.size(), static_cast<uint32_t>(first / grid.columns),
                         static_cast<uint32_t>(first % grid.columns),
                         static_cast<uint32_t>(std::min(per_run, cells - first))});
    }
    grids_.push_back(grid);
}

}  // namespace starwheel
