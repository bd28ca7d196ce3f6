#include "effects/nebula3d/animation.h"

#include <numbers>

#include "base/hash.h"
#include "effects/cycle.h"

namespace starwheel {
namespace {

// Where in the field's depth a kind of sheet shows: it fades in from `last` to `full_far`, and out
// from `full_near` to `first`.
struct DepthRange {
    double first;
    double full_near;
    double full_far;
    double last;
    double spacing;
};

constexpr DepthRange gas_range{0.3, 0.56, 0.75, 1, 0.2};
constexpr DepthRange dust_range{0.02, 0.14, 0.52, 0.77, 0.16};

// The share of a slow loop in which a sheet changes into the next generation's.
constexpr double morph_share = 0.4;

double eased_between(double from, double to, double value) {
    const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

// From `factor * place + offset`. A tile's period is taken from the offset, to keep floats exact.
Similarity similarity_of(Point2 factor, Point2 offset, double period) {
    if (period > 0)
        offset = {std::remainder(offset.real(), period), std::remainder(offset.imag(), period)};
    return {static_cast<float>(factor.real()), static_cast<float>(factor.imag()),
            static_cast<float>(offset.real()), static_cast<float>(offset.imag())};
}

std::array<float, 3> span_light(Color color, double gain) {
    const LinearRgb light = light_of(color);
    return {static_cast<float>(light[0] * gain), static_cast<float>(light[1] * gain),
            static_cast<float>(light[2] * gain)};
}

// Unlike noises average each other out, which this makes up for.
void set_contrast(CloudSheet& sheet, double contrast, double unlikeness) {
    const double gain = contrast / std::sqrt(1 - 2 * unlikeness * sheet.placements[0].weight *
                                                     sheet.placements[1].weight);
    for (SheetPlacement& placed : sheet.placements) placed.contrast = static_cast<float>(gain);
}

// A small picture could not show the whole tile, which takes longer to make than many frames.
int detail_side_for(const Nebula3d& nebula, const RenderContext& context) {
    constexpr int smallest_side = 128;
    const double wanted = 2 * nebula.cloud_size * context.scale();
    int side = NoiseTile::largest_detail_side;
    while (side > smallest_side && side > 2 * wanted) side /= 2;
    return side;
}

}  // namespace

Nebula3dAnimation::Nebula3dAnimation(const Nebula3d& nebula, const RenderContext& context)
    : nebula_(nebula),
      context_(context),
      camera_(nebula.flight, context.loop_s),
      outline_(NoiseTile::outline(hash(context.seed, 0))),
      detail_(NoiseTile::detail(hash(context.seed, 1), detail_side_for(nebula, context),
                                static_cast<float>(nebula.roughness),
                                static_cast<float>(nebula.wisps))) {
    frame_.outline = &outline_;
    frame_.detail = &detail_;
    frame_.size = context.size;
    frame_.gas_step = context.size.shorter_side() >= 720 ? 2 : 1;
    frame_.swirl = static_cast<float>((0.4 + 0.6 * nebula.wisps) * detail_share());
    const CameraPose end = camera_.pose(context.loop_s);
    const double moved = std::abs(end.slide) +
                         500 * (std::abs(end.advance) + std::abs(end.turn - camera_.pose(0).turn));
    unlikeness_ = 1 - std::exp(-8 * moved / nebula.cloud_size);
    // Sliding sideways, the camera has no lane ahead of it.
    frame_.lane = camera_.moves_in_depth() || nebula.flight.drift.is_still() ? 1 : 0;
}

double Nebula3dAnimation::detail_share() const {
    return static_cast<double>(detail_.levels.front().side) / NoiseTile::largest_detail_side;
}

double Nebula3dAnimation::farness(double depth) const {
    return (depth - camera_.near_plane()) / (1 - camera_.near_plane());
}

void Nebula3dAnimation::set_light(double opacity) {
    const Point2 frame = frame_size(context_);
    const Point2 core = (Point2(nebula_.core_x.at(time_s_) * frame.real(),
                                nebula_.core_y.at(time_s_) * frame.imag()) +
                         camera_.shift(time_s_, input_) + camera_.swerve(time_s_, 1)) *
                        context_.scale();
    frame_.core_x = static_cast<float>(core.real());
    frame_.core_y = static_cast<float>(core.imag());
    frame_.core = static_cast<float>(nebula_.core.at(time_s_));
    // The light reaches farther in a long frame, and the band leans with the frame's diagonal.
    const double longer = std::sqrt(std::sqrt(frame.real() * frame.imag() / (1920 * 1080)));
    frame_.per_core_size =
        static_cast<float>(1 / (nebula_.core_size.at(time_s_) * longer * context_.scale()));
    const double angle = nebula_.band_angle.at(time_s_) * std::numbers::pi / 180;
    Point2 normal(std::sin(angle) * 1920 / frame.real(), std::cos(angle) * 1080 / frame.imag());
    normal /= 330 * context_.scale();
    frame_.band_normal_x = static_cast<float>(normal.real());
    frame_.band_normal_y = static_cast<float>(normal.imag());
    frame_.band = static_cast<float>(nebula_.band.at(time_s_));
    frame_.opacity = static_cast<float>(opacity);

    nebula_.colors.read(time_s_, colors_);
    frame_.ramp_length = colors_.size();
    for (size_t i = 0; i < colors_.size(); ++i) {
        frame_.ramp[i] = span_light(colors_[i], 1.0 / white_light);
        for (float& channel : frame_.ramp[i]) channel = std::sqrt(channel);
    }
    const double gain = nebula_.brightness.at(time_s_) * opacity;
    frame_.gas_light = static_cast<float>(gain * white_light);
    frame_.dust_light = span_light(nebula_.dust_color.at(time_s_), gain);
    frame_.rim_light = span_light(nebula_.rim_color.at(time_s_), gain * nebula_.rim.at(time_s_));
}

double Nebula3dAnimation::recent_rate(const Rate& rate) const {
    constexpr double span_s = 0.5;
    const ChangedMotion& motion = input_.motion;
    const double travel = motion.is_changed()
                              ? motion.travel(rate) - motion.travel(rate, span_s)
                              : rate.integral(time_s_ - span_s / 2, time_s_ + span_s / 2);
    return travel / span_s * input_.pace;
}

double Nebula3dAnimation::speed_blur(double distance) const {
    constexpr double shutter_s = 1.0 / 240;
    constexpr double usual_radius = 400;
    const FlightCamera& flight = nebula_.flight;
    const double flow =
        std::hypot(usual_radius * recent_rate(flight.speed), recent_rate(flight.drift));
    // A slow flight stays sharp.
    return std::max(flow / distance * shutter_s - 0.5, 0.0);
}

SheetPlacement Nebula3dAnimation::placement(Matter matter, uint64_t seed, const CameraPose& pose,
                                            double depth) const {
    depth = std::max(depth, camera_.near_plane() / 2);
    const Point2 centre =
        (camera_.vanishing_point(time_s_, context_) + camera_.shift(time_s_, input_) +
         camera_.swerve(time_s_, std::min(depth, 1.0))) *
        context_.scale();
    const Point2 turn = pose.turn * input_.rotation(0);
    const double distance = std::max(camera_.perspective(time_s_).distance(depth), 1e-3);
    const Point2 to_world = std::conj(turn) * distance / context_.scale();
    // A cloud's width in the world, whatever the field of view.
    const double halfway = std::lerp(camera_.near_plane(), 1.0, 0.5);
    const double cloud = nebula_.cloud_size * halfway * (matter == Matter::gas ? 1.6 : 0.8);
    // Each sheet has its own turn and place in each tile.
    const auto to_tile = [&](int64_t stream, double texels_per_cloud, int side) {
        const auto chance = [&](int64_t i) { return unit_from(hash(seed, 4 * stream + i)); };
        const Point2 factor =
            std::polar(texels_per_cloud / cloud, 2 * std::numbers::pi * chance(0));
        return similarity_of(factor * to_world,
                             Point2(chance(1), chance(2)) * static_cast<double>(side) -
                                 factor * (to_world * centre + pose.slide),
                             side);
    };
    SheetPlacement result{};
    result.outlines = {to_tile(1, 24, NoiseTile::outline_side),
                       to_tile(2, 14.3, NoiseTile::outline_side)};
    result.detail = to_tile(3, 460 * detail_share(), detail_.levels.front().side);
    const float texels = std::hypot(result.detail.cosine, result.detail.sine);
    result.turn_x = result.detail.cosine / texels;
    result.turn_y = result.detail.sine / texels;
    // Clouds that move far in a frame would strobe, so speed blurs them too.
    const double blur =
        std::hypot(camera_.blur(time_s_, depth), speed_blur(distance)) * context_.scale();
    result.mip = static_cast<float>(
        std::log2(texels * std::hypot(matter == Matter::gas ? frame_.gas_step : 1, 2 * blur)));
    // By how much a place will miss the camera, as for stars.
    const double per_zone = 1 / std::max(nebula_.clear_zone.at(time_s_), 1e-3);
    const double per_pixel = distance / context_.scale() * per_zone;
    result.lane = similarity_of(
        per_pixel,
        camera_.drift_per_depth(input_.motion) * input_.rotation(0) * depth * per_zone -
            centre * per_pixel,
        0);
    return result;
}

std::optional<CloudSheet> Nebula3dAnimation::sheet_at(Matter matter, const Slabs& slabs,
                                                      int64_t slab) const {
    const Slabs::Identity identity = slabs.identify(slab);
    const uint64_t seed = hash(hash(context_.seed, matter == Matter::gas ? 2 : 3), identity.index);
    const double held_s = input_.motion.held(time_s_);
    int64_t generation = identity.generation;
    double older_weight = 0;
    if (camera_.loop_mode() == LoopMode::lifetime) {
        // Neighbouring sheets change at different times.
        const double age =
            held_s / context_.loop_s + phase_at(std::numbers::phi, static_cast<double>(slab));
        generation = static_cast<int64_t>(std::floor(age));
        older_weight = 1 - eased_between(0, morph_share, age - std::floor(age));
    }
    const double home =
        camera_.near_plane() + (static_cast<double>(identity.index) + 0.5) * slabs.spacing;
    CloudSheet sheet{};
    double depth = 0;
    for (const double weight : {1 - older_weight, older_weight}) {
        const CameraPose pose = camera_.moved(
            camera_.pose(held_s - static_cast<double>(generation--) * context_.loop_s),
            input_.motion);
        if (weight == 0) continue;
        SheetPlacement& placed = sheet.placements[sheet.placement_count++];
        placed = placement(matter, seed, pose, home - pose.advance);
        placed.weight = static_cast<float>(weight);
        depth += weight * (home - pose.advance);
    }
    // At speed, many clouds pass in a second. Evening them out keeps that from flickering.
    set_contrast(sheet, 1 / std::hypot(1, recent_rate(nebula_.flight.speed)), unlikeness_);
    const DepthRange& range = matter == Matter::gas ? gas_range : dust_range;
    const double far = farness(depth);
    if (far <= range.first || far >= range.last) return std::nullopt;
    const double arrived = eased_between(range.last, range.full_far, far);
    const double staying = eased_between(range.first, range.full_near, far);
    sheet.depth = static_cast<float>(depth);
    sheet.finer_below = matter == Matter::gas ? -0.45F : -1.05F;
    if (matter == Matter::gas) {
        const double density = nebula_.density.at(time_s_);
        const double share = slabs.spacing / (1 - camera_.near_plane()) / range.spacing;
        sheet.level = static_cast<float>(3 * (density - 0.5));
        sheet.strength =
            static_cast<float>(arrived * staying * share * eased_between(0, 0.1, density));
        return sheet;
    }
    const double dust = nebula_.dust.at(time_s_);
    if (dust == 0) return std::nullopt;
    // Dust gathers as it comes and thins as it leaves, which hides its fading.
    // With no lane through it, less of it leaves as much sky.
    sheet.level = static_cast<float>(2.4 * dust - (frame_.lane > 0 ? 2.1 : 2.35) -
                                     0.8 * (1 - arrived) - 0.5 * (1 - staying));
    sheet.strength = static_cast<float>(arrived * staying * eased_between(0, 0.1, dust));
    sheet.lit = static_cast<float>(std::lerp(0.35, 1.0, eased_between(0.05, 0.6, far)) *
                                   std::sqrt(arrived));
    sheet.haze = static_cast<float>(0.3 * eased_between(0.25, 0.85, far));
    // An edge is never thinner than a pixel, or than the blur.
    double mip = -std::log2(detail_share());
    for (const SheetPlacement& placed : sheet.placements) mip += placed.weight * placed.mip;
    sheet.hardness = static_cast<float>(5 * std::min(1.0, std::exp2(0.75 - 0.5 * mip)));
    return sheet;
}

void Nebula3dAnimation::place_sheets(Matter matter, std::vector<CloudSheet>& sheets) const {
    sheets.clear();
    const double field_depth = 1 - camera_.near_plane();
    const Slabs slabs =
        camera_.slabs((matter == Matter::gas ? gas_range : dust_range).spacing * field_depth);
    // A slow loop's generations stand up to a third of the field before and behind this one.
    const double nearest =
        camera_.moved(camera_.pose(input_.motion.held(time_s_)), input_.motion).advance -
        field_depth;
    const auto first = static_cast<int64_t>(std::floor(nearest / slabs.spacing));
    const auto count = static_cast<int64_t>(std::ceil(3 * field_depth / slabs.spacing));
    for (int64_t slab = first; slab <= first + count; ++slab) {
        if (const auto sheet = sheet_at(matter, slabs, slab)) sheets.push_back(*sheet);
    }
}

void Nebula3dAnimation::plan(double time_s, double opacity, FramePlan& plan) {
    time_s_ = time_s;
    input_ = plan.input;
    set_light(opacity);
    place_sheets(Matter::gas, frame_.gas);
    place_sheets(Matter::dust, frame_.dust);
    if (opacity == 0) return;
    buffers_.fit(frame_);
    for (int row = 0; row <= frame_.rows(); ++row) plan.add_job(*this, static_cast<size_t>(row), 0);
    plan.add_shader(*this);
}

void Nebula3dAnimation::emit(size_t job, PrimitiveSink& /*sink*/) const {
    const auto row = static_cast<int>(job);
    place_dust_nodes(frame_, row, buffers_);
    if (row < frame_.rows()) paint_gas_cells(frame_, row, buffers_);
}

bool Nebula3dAnimation::shade(int left, int y, int count, ShadedSpan& span) const {
    shade_clouds(frame_, buffers_, left, y, count, span);
    return true;
}

void Nebula3dAnimation::transmittance(const float* x, const float* y, const float* depth,
                                      size_t count, float* shares) const {
    dust_transmittance(frame_, x, y, depth, count, shares);
}

}  // namespace starwheel
