#include "effects/starfield/survey.h"

#include <limits>

#include "base/hash.h"

// Each loop has its own generation of stars: the same world, placed where the camera was when that
// loop began. With `Closure::depth` a generation owns a stretch of depth, and with
// `Closure::lives` a stretch of each star's time. Either way, one loop later the next generation
// stands exactly where this one does.
namespace starwheel {
namespace {

int64_t floor_of(double value) {
    return static_cast<int64_t>(std::floor(value));
}

int64_t floor_divide(int64_t value, int64_t positive) {
    return value / positive - (value % positive < 0 ? 1 : 0);
}

Vec2 to_vec2(Plane value) {
    return {static_cast<float>(value.real()), static_cast<float>(value.imag())};
}

}  // namespace

void Survey::take(double time_s, const Look& look, const Steering& steering) {
    shift_ = steering.shift;
    look_ = &look;
    sheets_.clear();
    views_.clear();
    runs_.clear();
    if (field_.count.most() == 0) return;

    const double piece_s = field_.style.trail.at(time_s) / std::max(look.trail_pieces, 1);
    moments_.resize(static_cast<size_t>(look.trail_pieces) + 1);
    for (size_t i = 0; i < moments_.size(); ++i) {
        const double ago_s = piece_s * static_cast<double>(i);
        moments_[i].time_s = time_s - ago_s * steering.pace;
        moments_[i].rotation = steering.rotation(ago_s);
    }
    add_slabs(0);
    if (flight_.closure() == Closure::lives) add_slabs(-1);
}

void Survey::start_generation(int64_t generation) {
    generation_ = generation;
    const double start_s = static_cast<double>(generation) * stage_.loop_s;
    for (Moment& moment : moments_) {
        moment.pose = flight_.pose(moment.time_s - start_s);
        moment.pose.turn *= moment.rotation;
    }
}

void Survey::add_slabs(int64_t generation) {
    start_generation(generation);
    const auto [least, most] = std::minmax_element(
        moments_.begin(), moments_.end(),
        [](const Moment& a, const Moment& b) { return a.pose.advance < b.pose.advance; });
    // The slack keeps a still field from gaining a slab that only touches it.
    constexpr double slack = 1e-9;
    const double nearest =
        flight_.near_plane() + least->pose.advance - world_.slab_thickness + slack;
    const double farthest = 1 + most->pose.advance - slack;
    const int64_t first = floor_of((nearest - world_.slab_offset) / world_.slab_spacing) + 1;
    const int64_t last = floor_of((farthest - world_.slab_offset) / world_.slab_spacing);

    const int64_t per_loop = std::abs(world_.slabs_per_loop);
    for (int64_t slab = first; slab <= last; ++slab) {
        const int64_t loops = per_loop > 0 ? floor_divide(slab, per_loop) : 0;
        add_slab(slab - loops * per_loop,
                 generation + (world_.slabs_per_loop < 0 ? -loops : loops));
    }
}

Survey::Box Survey::box_in_view(double margin) const {
    constexpr double far_away = std::numeric_limits<double>::infinity();
    Box box{{far_away, far_away}, {-far_away, -far_away}};
    const Plane frame = frame_size(stage_);
    const Plane corners[] = {{-margin, -margin},
                             {frame.real() + margin, -margin},
                             {-margin, frame.imag() + margin},
                             {frame.real() + margin, frame.imag() + margin}};
    const auto include = [&](const Pose& pose, double depth, Plane centre) {
        const Plane to_world = std::conj(pose.turn) * std::clamp(depth, flight_.near_plane(), 1.0);
        for (const Plane corner : corners) {
            const Plane at = (corner - centre) * to_world - pose.slide;
            box.least = {std::min(box.least.real(), at.real()),
                         std::min(box.least.imag(), at.imag())};
            box.most = {std::max(box.most.real(), at.real()), std::max(box.most.imag(), at.imag())};
        }
    };
    for (const Moment& moment : moments_) {
        include(moment.pose, moment.depth, moment.near_centre);
        include(moment.pose, moment.depth + world_.slab_thickness, moment.far_centre);
    }
    return box;
}

// Whether a drifting slab travels so far in a loop that it can simply repeat, and need not fade.
bool Survey::repeats_out_of_sight(int64_t slab) const {
    if (flight_.plain_drift() == 0) return false;
    const Plane frame = frame_size(stage_);
    const Plane way = flight_.pose(0).turn;
    const double across = std::abs(way.real()) * frame.real() + std::abs(way.imag()) * frame.imag();
    const double depth = world_.slab_offset + static_cast<double>(slab + 1) * world_.slab_spacing;
    return flight_.plain_drift() >= 0.75 * across * std::min(depth, 1.0);
}

void Survey::add_slab(int64_t slab, int64_t generation) {
    const bool repeats = repeats_out_of_sight(slab);
    if (repeats && generation != 0) return;
    if (generation != generation_) start_generation(generation);

    double nearest = 1;
    for (Moment& moment : moments_) {
        moment.depth = world_.slab_offset + static_cast<double>(slab) * world_.slab_spacing -
                       moment.pose.advance;
        const auto centre_at = [&](double depth) {
            return vanishing_point(field_, stage_, moment.time_s) + shift_ +
                   flight_.swerve(moment.time_s, std::clamp(depth, 0.0, 1.0));
        };
        moment.near_centre = centre_at(moment.depth);
        moment.far_centre = centre_at(moment.depth + world_.slab_thickness);
        nearest =
            std::clamp(moment.depth, flight_.near_plane(), std::max(nearest, flight_.near_plane()));
    }

    const uint64_t bits = hash(stage_.seed, slab);
    const float biggest =
        look_->star_size * std::lerp(1.0F, giant, look_->magnitudes) / static_cast<float>(nearest);
    const bool fades = flight_.closure() == Closure::lives && !repeats;
    const double loops_old =
        fades ? moments_[0].time_s / stage_.loop_s - static_cast<double>(generation) : 0;
    Sheet sheet{.seed = static_cast<uint32_t>(bits),
                .first_column = 0,
                .first_row = 0,
                .columns = world_.tube_columns,
                .thickness = static_cast<float>(world_.slab_thickness),
                .margin = look_->nib.extent(std::min(biggest, look_->max_size)),
                .fades = fades,
                .loops_old = static_cast<float>(loops_old),
                .first_view = 0};
    if (field_.tunnel > 0) {
        return add_sheet(sheet, world_.tube_rows, {}, {world_.tube_radius, world_.tube_radius});
    }

    // A slab that repeats has a whole number of columns in one loop's drift, and a tile's has whole
    // numbers of cells in the frame.
    Plane cell(world_.cell_side, world_.cell_side);
    int64_t column_period = int64_t{1} << 32;
    int64_t row_period = column_period;
    if (repeats || field_.tile) {
        const Plane seen = frame_size(stage_) * moments_[0].depth;
        const double length = repeats ? flight_.plain_drift() : seen.real();
        column_period = std::max<int64_t>(1, std::llround(length / world_.cell_side));
        const double width = length / static_cast<double>(column_period);
        cell = {width, world_.cell_side * world_.cell_side / width};
        if (field_.tile) {
            row_period = std::max<int64_t>(1, std::llround(seen.imag() / cell.imag()));
            cell.imag(seen.imag() / static_cast<double>(row_period));
        }
    }
    // Each slab's grid is shifted, so that the edges of cells never line up.
    const Plane shift(unit_from(hash(bits, 0)), unit_from(hash(bits, 1)));
    const Box box = box_in_view(sheet.margin / stage_.scale());
    const int64_t bottom = floor_of(box.most.imag() / cell.imag() - shift.imag()) + 1;
    const int64_t right = floor_of(box.most.real() / cell.real() - shift.real()) + 1;
    const auto into = [](int64_t index, int64_t period) {
        return index - floor_divide(index, period) * period;
    };
    for (int64_t top = floor_of(box.least.imag() / cell.imag() - shift.imag()), rows = 0;
         top < bottom; top += rows) {
        sheet.first_row = static_cast<uint32_t>(into(top, row_period));
        rows =
            field_.tile ? std::min(bottom - top, row_period - into(top, row_period)) : bottom - top;
        for (int64_t left = floor_of(box.least.real() / cell.real() - shift.real()); left < right;
             left += sheet.columns) {
            constexpr int64_t exact_in_floats = 1 << 16;
            sheet.first_column = static_cast<uint32_t>(into(left, column_period));
            sheet.columns = static_cast<uint32_t>(std::min(
                {right - left, column_period - into(left, column_period), exact_in_floats}));
            const Plane corner((static_cast<double>(left) + shift.real()) * cell.real(),
                               (static_cast<double>(top) + shift.imag()) * cell.imag());
            add_sheet(sheet, static_cast<uint32_t>(rows), corner, cell);
        }
    }
}

void Survey::add_sheet(Sheet sheet, uint32_t rows, Plane corner, Plane cell) {
    const double scale = stage_.scale();
    sheet.first_view = views_.size();
    for (const Moment& moment : moments_) {
        const Plane turn = moment.pose.turn * scale;
        views_.push_back({.origin = to_vec2(turn * (corner + moment.pose.slide)),
                          .per_column = to_vec2(turn * cell.real()),
                          .per_row = to_vec2(turn * Plane(0, cell.imag())),
                          .centre = to_vec2(moment.near_centre * scale),
                          .per_share = to_vec2((moment.far_centre - moment.near_centre) * scale),
                          .depth = static_cast<float>(moment.depth)});
    }
    // Runs are short enough to share between threads, and long enough that the list stays small.
    const uint64_t cells = uint64_t{rows} * sheet.columns;
    const uint64_t per_run = std::clamp<uint64_t>(cells / 256, 4096 / moments_.size(), 1 << 16);
    for (uint64_t first = 0; first < cells; first += per_run) {
        runs_.push_back({sheets_.size(), static_cast<uint32_t>(first / sheet.columns),
                         static_cast<uint32_t>(first % sheet.columns),
                         static_cast<uint32_t>(std::min(per_run, cells - first))});
    }
    sheets_.push_back(sheet);
}

}  // namespace starwheel
