#include "window/designer/layer_handles.h"

#include <cmath>

#include "window/designer/widgets.h"

namespace starwheel {
namespace {

constexpr ImU32 handle_shadow = IM_COL32(0, 0, 0, 170);

// The parameter that says how large the whole layer is, or null.
const Param* size_param(const Params& params) {
    for (const std::string_view key : {"scale", "font_size", "radius"}) {
        const Param* const param = find_param(params, key);
        if (param != nullptr && can_move(*param) && takes_numbers(*param)) return param;
    }
    return nullptr;
}

ImVec2 times(ImVec2 a, ImVec2 b) {
    return {a.x * b.x, a.y * b.y};
}

float length_of(ImVec2 vector) {
    return std::hypot(vector.x, vector.y);
}

// Sets the value now, or changes both ends of a wave alike, so that it goes on moving.
template <class Change>
void change_value(Editor& editor, const Param& param, double value, std::optional<Literal> written,
                  const Change& change) {
    const auto changed = [&](const Constant& before) -> Constant {
        return std::clamp(std::round(1000 * change(std::get<double>(before))) / 1000,
                          param.range.least, param.range.most);
    };
    const ParamId param_id{editor.layer, std::string(param.key)};
    const auto ends = written ? ends_of(*written) : std::nullopt;
    if (!ends) return editor.set_now(param_id, changed(value));
    ends->first = changed(ends->first);
    ends->second = changed(ends->second);
    editor.set(param_id, written);
}

}  // namespace

// The layer is drawn alone and small, so this holds for any effect, font or picture.
std::optional<LayerHandles::Box> LayerHandles::box_of(const Editor& editor) {
    if (editor.document.problem()) return std::nullopt;
    if (!measured_ || measured_->layer != *editor.layer) {
        const Scene& whole = editor.document.scene();
        Scene scene = whole.at_size(fitted_within(whole.size, {480, 480}));
        for (Layer& layer : scene.layers) {
            layer.hidden = &layer != &scene.layers[*editor.layer];
            layer.backdrop = false;
            layer.opacity = 1;
        }
        measured_ = {*editor.layer, -HUGE_VAL, std::nullopt,
                     Renderer(std::move(scene), {.transparent = true})};
    }
    if (std::exchange(measured_->time_s, editor.playback.time_s()) == editor.playback.time_s())
        return measured_->box;
    Frame frame;
    measured_->renderer.draw(measured_->time_s, frame);
    const Image& image = frame.image();
    // A glow does not count.
    const int faintest = std::ranges::max(image.pixels, {}, &Rgba::alpha).alpha * 3 / 5;
    Box box{{1, 1}, {0, 0}};
    const ImVec2 step{1 / static_cast<float>(image.size.width),
                      1 / static_cast<float>(image.size.height)};
    const Rgba* pixel = image.pixels.data();
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            if (pixel++->alpha <= faintest) continue;
            const ImVec2 at = times({static_cast<float>(x), static_cast<float>(y)}, step);
            box = {{std::min(box.least.x, at.x), std::min(box.least.y, at.y)},
                   {std::max(box.most.x, at.x + step.x), at.y + step.y}};
        }
    }
    measured_->box = box.most.x > box.least.x ? std::optional(box) : std::nullopt;
    return measured_->box;
}

std::optional<LayerHandles::Box> LayerHandles::scale(Editor& editor, const Drag& drag, ImVec2 mouse,
                                                     ImVec2 size) {
    const float ratio = length_of(times(mouse - drag.centre, size)) /
                        std::max(length_of(times(drag.mouse - drag.centre, size)), 1.0F);
    const Held& held = drag.held.front();
    change_value(editor, held.param, held.value, held.written, [&](double value) {
        return value * ratio >= 20 ? std::round(value * ratio) : value * ratio;
    });
    const auto scaled = [&](ImVec2 corner) {
        return drag.centre + times(corner - drag.centre, {ratio, ratio});
    };
    return Box{scaled(drag.box->least), scaled(drag.box->most)};
}

// A title or a picture moves with the mouse. A vanishing point goes to it.
std::optional<LayerHandles::Box> LayerHandles::move(Editor& editor, const Drag& drag,
                                                    ImVec2 mouse) {
    const auto snapped = [](float share) { return std::abs(share - 0.5F) < 0.006F ? 0.5F : share; };
    const ImVec2 wanted = drag.box ? drag.centre + mouse - drag.mouse : mouse;
    const ImVec2 shift = ImVec2(snapped(wanted.x), snapped(wanted.y)) - drag.centre;
    for (const Held& held : drag.held) {
        const double by = &held == drag.held.data() ? shift.x : shift.y;
        change_value(editor, held.param, held.value, held.written,
                     [&](double value) { return value + by; });
    }
    if (!drag.box) return std::nullopt;
    return Box{drag.box->least + shift, drag.box->most + shift};
}

void LayerHandles::draw(Editor& editor) {
    if (!ImGui::IsItemActive()) drag_.reset();
    if (!editor.layer || !(ImGui::IsItemHovered() || ImGui::IsItemActive())) return;
    const Params params = editor.document.scene().layers[*editor.layer].params();
    const Param* const across = find_param(params, "center_x");
    const Param* const down = find_param(params, "center_y");
    const Param* const scaler = size_param(params);
    if (across == nullptr || down == nullptr) return;

    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    const ImVec2 mouse = times(ImGui::GetIO().MousePos - corner, {1 / size.x, 1 / size.y});
    const auto hold = [&](const Param* param) {
        const Literal* const written = editor.document.written(editor.layer, param->key);
        return Held{*param, std::get<double>(editor.value_now(*param)),
                    written != nullptr ? std::optional(*written) : std::nullopt};
    };
    const ImVec2 centre{static_cast<float>(hold(across).value),
                        static_cast<float>(hold(down).value)};
    std::optional<Box> box = drag_ ? drag_->box : scaler != nullptr ? box_of(editor) : std::nullopt;
    if (drag_ && ImGui::IsMouseDragging(0, 2))
        box = drag_->scales ? scale(editor, *drag_, mouse, size) : move(editor, *drag_, mouse);

    // The handles of a layer that fills the picture stay within reach.
    const auto on_screen = [&](float x, float y) {
        return corner +
               ImVec2(std::round(std::clamp(x * size.x, dp(6), std::max(size.x - dp(6), dp(6)))),
                      std::round(std::clamp(y * size.y, dp(6), std::max(size.y - dp(6), dp(6)))));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImGuiMouseCursor cursor = ImGuiMouseCursor_ResizeAll;
    if (box) {
        const ImVec2 margin{dp(4) / size.x, dp(4) / size.y};
        const ImVec2 least = on_screen(box->least.x - margin.x, box->least.y - margin.y);
        const ImVec2 most = on_screen(box->most.x + margin.x, box->most.y + margin.y);
        list.AddRect(least, most, handle_shadow, 0, 0, dp(3));
        list.AddRect(least, most, theme::accent);
        for (const ImVec2 handle :
             {least, most, ImVec2(least.x, most.y), ImVec2(most.x, least.y)}) {
            list.AddRectFilled(handle - ImVec2(dp(5), dp(5)), handle + ImVec2(dp(5), dp(5)),
                               theme::strong_accent);
            list.AddRectFilled(handle - ImVec2(dp(4), dp(4)), handle + ImVec2(dp(4), dp(4)),
                               theme::text);
            if (length_of(handle - ImGui::GetIO().MousePos) > dp(14)) continue;
            cursor = (handle.x == least.x) == (handle.y == least.y) ? ImGuiMouseCursor_ResizeNWSE
                                                                    : ImGuiMouseCursor_ResizeNESW;
        }
    } else {
        const ImVec2 at = corner + times(centre, size);
        list.AddCircle(at, dp(13), handle_shadow, 0, dp(4));
        list.AddCircle(at, dp(13), theme::text, 0, 1.5F);
        draw_icon(Icon::plus, at, theme::text);
    }
    ImGui::SetMouseCursor(cursor);
    if (!ImGui::IsItemActivated()) return;
    const bool scales = cursor != ImGuiMouseCursor_ResizeAll;
    drag_ = {scales, mouse, centre, box,
             scales ? std::vector{hold(scaler)} : std::vector{hold(across), hold(down)}};
}

}  // namespace starwheel
