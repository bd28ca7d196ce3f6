// A row for each parameter in the table.
#include <fmt/format.h>

#include "base/text.h"
#include "window/designer/editor.h"
#include "window/designer/widgets.h"

namespace starwheel {
namespace {

float label_width() {
    return dp(156);
}

float control_width() {
    return ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - dp(2);
}

void label(std::string_view name, std::string_view unit, bool is_set) {
    std::string words = replace_all(replace_all(replace_all(name, "_", " "), "color", "colour"),
                                    "center", "centre");
    words[0] = static_cast<char>(std::toupper(words[0]));
    const float left = ImGui::GetCursorPosX();
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    text(words, is_set ? theme::text : theme::quiet);
    const std::string brief = replace_all(unit, "degrees", "°");
    if (!unit.empty() && ImGui::CalcTextSize((words + "  " + brief).c_str()).x < label_width()) {
        ImGui::SameLine(0, dp(5));
        text(brief, IM_COL32(112, 118, 142, 255));
    }
    ImGui::EndGroup();
    ImGui::SameLine(left + label_width());
}

// A first guess at a wave's other end, far enough to be seen.
Constant far_from(const Param& param, const Constant& value) {
    const double* const number = std::get_if<double>(&value);
    if (number == nullptr) return std::string("gray");
    return *number != 0
               ? std::max(param.is_count ? std::floor(*number / 2) : *number / 2, param.range.least)
               : param.range.most / 10;
}

void draw_menu(Editor& editor, const ParamId& param_id, const Param& param, const Constant& now,
               const Literal* written) {
    if (!ImGui::BeginPopup("menu")) return;
    if (ImGui::MenuItem("Reset to the default", nullptr, false, written != nullptr))
        editor.set(param_id, std::nullopt);
    if (can_move(param) && editor.playback.scene().is_composable()) {
        const bool moves = written != nullptr && !std::holds_alternative<Constant>(*written);
        if (ImGui::MenuItem("Make it a wave"))
            editor.set(param_id, Wave{.from = now, .to = far_from(param, now)});
        if (ImGui::MenuItem("Make it constant", nullptr, false, moves)) editor.set(param_id, now);
    } else {
        ImGui::MenuItem("This cannot be animated", nullptr, false, false);
    }
    ImGui::EndPopup();
}

void draw_wave(Editor& editor, const ParamId& param_id, const Param& param, Wave wave) {
    auto shape = static_cast<size_t>(wave.shape);
    bool changed = choose("##shape", shape, wave_names, control_width());
    wave.shape = static_cast<Wave::Shape>(shape);
    const auto row = [&](const char* name, const Param& kind, Constant& value) {
        ImGui::PushID(name);
        label(fmt::format("     {}", name), "", false);
        changed = edit_value(kind, value, control_width()) || changed;
        ImGui::PopID();
    };
    row("from", param, wave.from);
    row("to", param, wave.to);
    label("     period", "", false);
    std::string period = to_string(wave.period);
    if (text_field("##period", period, control_width()) && parse_moment(period)) {
        wave.period = *parse_moment(period);
        changed = true;
    }
    tooltip(R"(Seconds, "2 beats", or "25%" of the loop.)");
    Constant phase = wave.phase;
    row("phase", {.key = "phase", .field = &wave.phase, .range = {-1, 1}, .help = ""}, phase);
    wave.phase = std::get<double>(phase);
    if (changed) editor.set(param_id, wave);
}

void draw_keyframe_button(Editor& editor, const ParamId& param_id, const Constant& now) {
    const Keyframes* const keyframes = editor.keyframes_of(param_id);
    const auto index = keyframes != nullptr ? editor.keyframe_now(*keyframes) : std::nullopt;
    ImGui::SameLine(0, dp(2));
    if (!icon_button("keyframe", index ? Icon::solid_diamond : Icon::diamond,
                     index ? "Remove this keyframe" : "Add a keyframe here",
                     keyframes != nullptr ? theme::keyframe : theme::line)) {
        return;
    }
    index ? editor.remove_keyframe(param_id, *index) : editor.add_keyframe(param_id, now);
}

void draw_row(Editor& editor, std::optional<size_t> layer, const Param& param) {
    const ParamId param_id{layer, std::string(param.key)};
    const Literal* const written = editor.document.written(layer, param.key);
    Constant value = value_of(param, editor.now_s());
    // Between keyframes, a value has more digits than anyone would write.
    if (double* const number = std::get_if<double>(&value); number != nullptr && is_animated(param))
        *number = param.is_count ? std::round(*number) : std::round(*number * 1e4) / 1e4;
    ImGui::PushID(param_id.key.c_str());
    label(param.key, param.unit == file_unit ? "" : param.unit, written != nullptr);
    if (ImGui::IsItemHovered()) {
        tooltip(fmt::format("{}\n\n{}: {}{}{}. Click for more.", param.help, param.key,
                            accepted_values(param), param.unit.empty() ? "" : ", in ", param.unit));
    }
    if (ImGui::IsItemClicked(0) || ImGui::IsItemClicked(1)) {
        editor.focus = param_id;
        ImGui::OpenPopup("menu");
    }
    draw_menu(editor, param_id, param, value, written);
    if (const Wave* const wave = std::get_if<Wave>(written)) {
        draw_wave(editor, param_id, param, *wave);
    } else {
        const Constant now = value;
        if (edit_value(param, value, control_width())) editor.set_now(param_id, value);
        if (can_move(param) && editor.playback.scene().is_composable())
            draw_keyframe_button(editor, param_id, now);
    }
    if (param.unit == file_unit) {
        ImGui::SameLine(0, dp(2));
        if (icon_button("browse", Icon::plus, "Choose a file")) editor.wants_file = param_id;
    }
    ImGui::PopID();
}

void section(std::string_view title) {
    ImGui::Dummy({0, dp(6)});
    heading(title, theme::accent);
}

}  // namespace

void draw_inspector(Editor& editor) {
    Scene& scene = editor.document.scene();
    if (!editor.layer) {
        section("Scene");
        for (const Param& param : scene.params()) {
            if (param.key != "version") draw_row(editor, std::nullopt, param);
        }
        return;
    }
    Layer& layer = scene.layers[*editor.layer];
    ImGui::PushID(static_cast<int>(*editor.layer));
    const Params params = layer.effect->params();
    for (const Param& param : params) {
        if (!param.section.empty() || &param == params.data())
            section(param.section.empty() ? "Look" : param.section);
        draw_row(editor, editor.layer, param);
    }
    section("Layer");
    for (const Param& param : layer.own_params()) {
        if (param.key != "effect" && param.key != "hidden") draw_row(editor, editor.layer, param);
    }
    ImGui::PopID();
}

}  // namespace starwheel
