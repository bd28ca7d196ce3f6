#include "obs/edited_scene.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <string_view>

namespace starwheel::obs_plugin {
namespace {

// Every effect names these alike. The designer has the rest.
constexpr std::string_view main_names[] = {
    "seed", "speed", "count", "star_size", "trail", "brightness", "density",
    "arms", "twist", "bloom", "text",      "font",  "font_size",  "scale"};
constexpr std::string_view position_names[] = {"center_x", "center_y"};

using Rows = std::vector<starwheel_parameter>;

std::string_view value_of(const Rows& rows, int layer, std::string_view name) {
    const auto row = std::ranges::find_if(
        rows, [&](const auto& other) { return other.layer == layer && other.name == name; });
    return row != rows.end() ? row->value : "";
}

bool counts_down(const Rows& rows, int layer) {
    const std::string_view seconds = value_of(rows, layer, "countdown");
    return !seconds.empty() && seconds != "0";
}

// The first layer with that value, or 0.
int layer_with(Scene& scene, std::string_view name, std::string_view value) {
    for (const starwheel_parameter& row : scene.parameters()) {
        if (row.name == name && row.value == value) return row.layer;
    }
    return 0;
}

int top_layer(Scene& scene) {
    return scene.parameters().back().layer;
}

std::string key_in(int layer, std::string_view name) {
    return fmt::format("{}.{}", layer, name);
}

bool is_main(const Rows& rows, const starwheel_parameter& row) {
    const auto is_among = [&](const auto& names) {
        return std::ranges::count(names, row.name) > 0;
    };
    if (row.moves != 0 || value_of(rows, row.layer, "hidden") == "true") return false;
    // The layer that owns a shared camera has the speed.
    if (row.name == std::string_view("speed") && !value_of(rows, row.layer, "camera").empty())
        return false;
    const std::string_view effect = value_of(rows, row.layer, "effect");
    // A picture's speed is that of its palette, which few have.
    if (effect == "image" && row.name == std::string_view("speed")) return false;
    if (row.name == std::string_view("countdown") || row.name == std::string_view("zero_text"))
        return counts_down(rows, row.layer);
    return is_among(main_names) ||
           (is_among(position_names) && (effect == "text" || effect == "image"));
}

std::string as_label(std::string_view name) {
    std::string label(name);
    std::ranges::replace(label, '_', ' ');
    label.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(label.front())));
    return label;
}

Control control_for(const Rows& rows, const starwheel_parameter& row) {
    const std::string_view name = value_of(rows, row.layer, "name");
    const std::string_view effect = value_of(rows, row.layer, "effect");
    const std::string_view text = row.value;
    double number = 0;
    fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return {.key = name.empty() ? row.key : fmt::format("{}.{}", name, row.name),
            .group = row.layer == 0 ? "Scene"
                     : name.empty() || name == effect
                         ? fmt::format("Layer {}: {}", row.layer, effect)
                         : fmt::format("Layer {}: {} ({})", row.layer, name, effect),
            .label = as_label(row.name),
            .help = row.help,
            .unit = row.unit,
            .value = row.type == STARWHEEL_TEXT ? Value(row.value) : Value(number),
            .least = row.least,
            .most = row.most,
            .is_whole = row.type == STARWHEEL_INTEGER,
            .has_slider = row.slider_knee == 0 && row.hint != STARWHEEL_HINT_CODE,
            .has_lines = row.hint == STARWHEEL_HINT_PROSE,
            .is_font = row.name == std::string_view("font")};
}

// Into the layer named "logo", or a new one above the middle, where a title leaves room.
Error put_logo(Scene& scene, const std::string& path) {
    int layer = layer_with(scene, "name", "logo");
    if (layer == 0) {
        if (Error error = scene.add_layer("image")) return error;
        layer = top_layer(scene);
        for (const auto& [name, value] :
             {std::pair{"name", "logo"}, {"scale", "0.2"}, {"center_y", "0.22"}}) {
            if (Error error = scene.set(key_in(layer, name), value)) return error;
        }
    }
    if (Error error = scene.set_text(key_in(layer, "file"), path)) return error;
    return scene.set_boolean(key_in(layer, "hidden"), false);
}

// Lists the controls, and gives them the user's values. The words of `title` have a row of their
// own.
Error put_values(EditedScene& edited, int title, const std::map<std::string, Value>& values) {
    std::vector<std::pair<std::string, Value>> changes;
    Rows rows = edited.scene.parameters();
    // The top layer comes first, as in OBS's list of sources. Titles are changed most.
    std::ranges::stable_sort(rows, std::greater(), &starwheel_parameter::layer);
    for (const starwheel_parameter& row : rows) {
        if (!is_main(rows, row) || row.key == key_in(title, "text")) continue;
        const Control& control = edited.controls.emplace_back(control_for(rows, row));
        if (row.name == std::string_view("countdown")) edited.has_countdown = true;
        const auto given = values.find(control.key);
        if (given != values.end() && given->second != control.value)
            changes.emplace_back(row.key, given->second);
    }
    for (const auto& [key, value] : changes) {
        const double* const number = std::get_if<double>(&value);
        if (Error error = number != nullptr
                              ? edited.scene.set_number(key, *number)
                              : edited.scene.set_text(key, std::get<std::string>(value)))
            return error;
    }
    return Error();
}

Error put_edits(EditedScene& edited, const SceneEdits& edits) {
    Scene& scene = edited.scene;
    if (!edits.logo.empty()) {
        if (Error error = put_logo(scene, edits.logo)) return error;
    }
    // A title is added even if it has no words yet, so that its controls are listed. If they came
    // with the first letter typed, OBS would rebuild the properties and take the cursor away.
    int title = layer_with(scene, "effect", "text");
    const bool is_title_new = title == 0;
    if (is_title_new) {
        Error error = scene.add_layer("text");
        if (error && !edits.text.empty()) return error;
        if (!error) title = top_layer(scene);
    }
    if (Error error = put_values(edited, title, edits.values)) return error;
    if (!edits.text.empty()) {
        // Words that were typed for another scene must not take the clock away.
        const bool lacks_clock = counts_down(scene.parameters(), title) &&
                                 edits.text.find("{time}") == std::string::npos;
        const std::string text = lacks_clock ? edits.text + "\n{time}" : edits.text;
        if (Error error = scene.set_text(key_in(title, "text"), text)) return error;
    } else if (is_title_new && title != 0) {
        if (Error error = scene.remove_layer(title)) return error;
    }
    return edits.palette.empty() ? Error() : scene.set("palette", edits.palette);
}

}  // namespace

Result<EditedScene> open_edited(const std::string& name, const SceneEdits& edits) {
    auto opened = Scene::open(name);
    Result<EditedScene> result{{std::move(opened.value), {}}, std::move(opened.error)};
    if (result) result.error = put_edits(result.value, edits);
    return result;
}

}  // namespace starwheel::obs_plugin
