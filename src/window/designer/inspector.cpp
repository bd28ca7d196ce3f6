// A row for each parameter in the table.
#include <fmt/format.h>

#include "base/text.h"
#include "window/designer/editor.h"
#include "window/designer/font_list.h"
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
    const std::string words = title_of(name);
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

// A first guess at where a value goes on a hit.
Constant surge_of(const Param& param, const Constant& value) {
    const double* const number = std::get_if<double>(&value);
    if (number == nullptr) return std::string("white");
    const double twice = std::clamp(2 * *number, param.range.least, param.range.most);
    return twice != *number ? twice : far_from(param, value);
}

void draw_menu(Editor& editor, const ParamId& param_id, const Param& param, const Constant& now,
               const Literal* written) {
    if (!ImGui::BeginPopup("menu")) return;
    if (ImGui::MenuItem("Reset to the default", nullptr, false, written != nullptr))
        editor.set(param_id, std::nullopt);
    if (can_move(param) && editor.playback.scene().is_composable()) {
        const bool moves = written != nullptr && !std::holds_alternative<Constant>(*written);
        if (ImGui::MenuItem("Add a keyframe here", nullptr, false,
                            !moves || editor.keyframes_of(param_id) != nullptr))
            editor.add_keyframe(param_id, now);
        if (ImGui::MenuItem("Make it a wave"))
            editor.set(param_id, Wave{.from = now, .to = far_from(param, now)});
        if (ImGui::MenuItem("Make it follow the song"))
            editor.set(
                param_id,
                Follower{.feature = SoundFeature::kick, .from = now, .to = surge_of(param, now)});
        if (ImGui::MenuItem("Make it constant", nullptr, false, moves)) editor.set(param_id, now);
    } else {
        ImGui::MenuItem("This cannot be animated", nullptr, false, false);
    }
    ImGui::EndPopup();
}

// These rows lie under their parameter's, and return whether the user changed them.
bool value_row(const char* name, const Param& kind, Constant& value) {
    ImGui::PushID(name);
    label(fmt::format("     {}", name), "", false);
    const bool changed = edit_value(kind, value, control_width());
    ImGui::PopID();
    return changed;
}

bool time_row(const char* name, Moment& moment, std::string_view help) {
    ImGui::PushID(name);
    label(fmt::format("     {}", name), "", false);
    std::string typed = to_string(moment);
    const bool changed = text_field("##time", typed, control_width()) && parse_moment(typed);
    if (changed) moment = *parse_moment(typed);
    tooltip(help);
    ImGui::PopID();
    return changed;
}

void draw_wave(Editor& editor, const ParamId& param_id, const Param& param, Wave wave) {
    auto shape = static_cast<size_t>(wave.shape);
    bool changed = choose("##shape", shape, wave_names, control_width());
    wave.shape = static_cast<Wave::Shape>(shape);
    changed = value_row("from", param, wave.from) || changed;
    changed = value_row("to", param, wave.to) || changed;
    changed =
        time_row("period", wave.period, R"(Seconds, "2 beats", or "25%" of the loop.)") || changed;
    Constant phase = wave.phase;
    changed =
        value_row("phase", {.key = "phase", .field = &wave.phase, .range = {-1, 1}, .help = ""},
                  phase) ||
        changed;
    wave.phase = std::get<double>(phase);
    if (changed) editor.set(param_id, wave);
}

void draw_follower(Editor& editor, const ParamId& param_id, const Param& param, Follower follower) {
    auto feature = static_cast<size_t>(follower.feature);
    bool changed = choose("##feature", feature, sound_feature_names, control_width());
    follower.feature = static_cast<SoundFeature>(feature);
    tooltip("What it follows in the song.");
    ImGui::SameLine(0, dp(2));
    const bool has_song = !editor.document.scene().audio.empty();
    if (icon_button("song", Icon::speaker,
                    has_song ? "Choose another song" : "It rests until you choose a song",
                    has_song ? theme::sound : theme::quiet))
        editor.choose_song();
    changed = value_row("from", param, follower.from) || changed;
    changed = value_row("to", param, follower.to) || changed;
    changed = time_row("attack", follower.attack, "The time that it takes to rise.") || changed;
    changed =
        time_row("release", follower.release, "The time that it takes to fall back.") || changed;
    if (changed) editor.set(param_id, follower);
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

// A font file has only its own styles, which are typed.
bool is_system_font(const Editor& editor, const ParamId& param_id) {
    const auto* const file = std::get_if<std::string>(
        std::get_if<Constant>(editor.document.written(param_id.layer, "font_file")));
    return param_id.key == "font" && (file == nullptr || file->empty());
}

void draw_font(Editor& editor, const ParamId& param_id, std::string font) {
    bool changed = choose_font_family(font, editor.thumbnails, control_width());
    if (has_font_styles(font)) {
        label("     style", "", false);
        changed = choose_font_style(font, control_width()) || changed;
    }
    if (changed) editor.set(param_id, Constant(font));
}

void draw_auto_tempo(Editor& editor, const ParamId& param_id, bool is_auto) {
    label("     from the song", "", false);
    if (!ImGui::Checkbox("##auto", &is_auto)) return;
    const Scene& scene = editor.document.scene();
    if (!is_auto) return editor.set(param_id, Constant(std::round(100 * scene.bpm) / 100));
    // A tempo sets the loop, so it gets the whole bars that keep the loop at least as long. The
    // text is checked at 120 beats a minute before the song is read.
    if (scene.bpm == 0 && scene.time_base.repeats) {
        const double bpm = std::max(scene.sound ? scene.sound->bpm() : 0, 120.0);
        const double bars = std::ceil(scene.time_base.loop_s * bpm / 240 - 0.01);
        editor.set({std::nullopt, "beats"}, Constant(4 * std::clamp(bars, 1.0, 256.0)));
    }
    editor.set(param_id, Constant(std::string("auto")));
}

void draw_row(Editor& editor, std::optional<size_t> layer, const Param& param) {
    const ParamId param_id{layer, std::string(param.key)};
    const Literal* const written = editor.document.written(layer, param.key);
    Constant value = editor.value_now(param);
    // While a scene listens, only its keyframes keep to the loop.
    const Scene& scene = editor.document.scene();
    if (!layer && param.key == "loop" && scene.listens() && scene.time_base.repeats)
        value = scene.time_base.loop_s;
    ImGui::PushID(param_id.key.c_str());
    label(param.key, param.unit == file_unit ? "" : param.unit, written != nullptr);
    if (param_id == editor.focus && std::exchange(editor.wants_focus_shown, false))
        ImGui::SetScrollHereY(0.3F);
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
    } else if (const Follower* const follower = std::get_if<Follower>(written)) {
        draw_follower(editor, param_id, param, *follower);
    } else if (is_system_font(editor, param_id)) {
        draw_font(editor, param_id, std::get<std::string>(value));
    } else {
        const Constant now = value;
        if (edit_value(param, value, control_width())) editor.set_now(param_id, value);
        if (can_move(param) && editor.playback.scene().is_composable())
            draw_keyframe_button(editor, param_id, now);
    }
    if (param.is_auto != nullptr) draw_auto_tempo(editor, param_id, *param.is_auto);
    if (param.unit == file_unit) {
        ImGui::SameLine(0, dp(2));
        if (icon_button("browse", Icon::folder, "Choose a file"))
            editor.wants_file = FileRequest{param_id};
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
