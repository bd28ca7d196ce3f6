#include "engine/param_values.h"

#include "effects/starfield/camera.h"

namespace starwheel {
namespace {

ParamKind kind_of(const Param& param) {
    if (std::holds_alternative<Rate*>(param.field)) return ParamKind::rate;
    return can_move(param) ? ParamKind::curve : ParamKind::fixed;
}

template <class T>
bool are_same(const Curve<T>& one, const Curve<T>& other) {
    return one.values() == other.values() && one.track() == other.track();
}

bool are_same(const Rate& one, const Rate& other) {
    return are_same(one.curve(), other.curve());
}

// Calls `visit` with the two rows' fields, which can move.
template <class Visit>
void visit_moving_fields(const Param& one, const Param& other, const Visit& visit) {
    const auto as = [&](auto* const* field) {
        if (field != nullptr)
            visit(**field, *std::get<std::decay_t<decltype(*field)>>(other.field));
    };
    as(std::get_if<Curve<double>*>(&one.field));
    as(std::get_if<Curve<Color>*>(&one.field));
    as(std::get_if<Curve<Colors>*>(&one.field));
    as(std::get_if<Rate*>(&one.field));
}

}  // namespace

bool have_same_values(const Params& one, const Params& other, ParamKind kind) {
    bool same = true;
    for (size_t i = 0; same && i < one.size(); ++i) {
        if (kind_of(one[i]) != kind) continue;
        if (kind == ParamKind::fixed) same = value_of(one[i]) == value_of(other[i]);
        visit_moving_fields(one[i], other[i],
                            [&](const auto& a, const auto& b) { same = are_same(a, b); });
    }
    return same;
}

void copy_values(const Params& from, const Params& to, ParamKind kind) {
    for (size_t i = 0; i < from.size(); ++i) {
        if (kind_of(from[i]) == kind)
            visit_moving_fields(from[i], to[i], [](const auto& a, auto& b) { b = a; });
    }
}

Params with_followed_camera(Effect& effect) {
    FlightCamera* const camera = effect.camera();
    return camera != nullptr && camera->only_follows ? joined({effect.params(), camera->params()})
                                                     : effect.params();
}

std::vector<const Rate*> rates_in(const Params& params) {
    std::vector<const Rate*> rates;
    for (const Param& param : params) {
        if (Rate* const* const rate = std::get_if<Rate*>(&param.field)) rates.push_back(*rate);
    }
    return rates;
}

}  // namespace starwheel
