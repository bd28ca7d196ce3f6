#include "obs/properties.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <obs.hpp>
#include <starwheel/starwheel.hpp>
#include <string_view>

namespace starwheel::obs_plugin {
namespace {

// Users' scene collections hold these names, and the keys below.
constexpr const char* from_file = "file";
constexpr int most_colors = 5;
constexpr int least_side = 16;
constexpr int most_side = 8192;
constexpr int most_threads = 16;
constexpr double most_speed = 4;

std::string color_key(int index) {
    return fmt::format("color{}", index + 1);
}

bool uses_file(obs_data_t* data) {
    return obs_data_get_string(data, "scene") == std::string_view(from_file);
}

std::string scene_name(obs_data_t* data) {
    return obs_data_get_string(data, uses_file(data) ? "file" : "scene");
}

// Each scene keeps its own values, since the same key means something else in another.
std::string value_prefix(const std::string& scene) {
    return scene + '|';
}

int clamped_int(obs_data_t* data, const char* key, int least, int most) {
    return static_cast<int>(std::clamp<long long>(obs_data_get_int(data, key), least, most));
}

std::string read_palette(obs_data_t* data) {
    std::vector<std::string> colors;
    for (int i = 0; i < clamped_int(data, "colors", 0, most_colors); ++i) {
        const long long abgr = obs_data_get_int(data, color_key(i).c_str());
        colors.push_back(
            fmt::format("#{:02x}{:02x}{:02x}", abgr & 0xff, abgr >> 8 & 0xff, abgr >> 16 & 0xff));
    }
    return fmt::format("{}", fmt::join(colors, ","));
}

Value read_value(obs_data_item_t* item) {
    if (obs_data_item_gettype(item) == OBS_DATA_STRING) return obs_data_item_get_string(item);
    if (obs_data_item_gettype(item) != OBS_DATA_OBJECT) return obs_data_item_get_double(item);
    const OBSDataAutoRelease font = obs_data_item_get_obj(item);
    std::string face = obs_data_get_string(font, "face");
    if (face == "Sans Serif") face = "sans-serif";  // Qt's name for the system's own.
    const std::string style = obs_data_get_string(font, "style");
    return style.empty() ? face : face + ' ' + style;
}

std::map<std::string, Value> read_values(obs_data_t* data) {
    std::map<std::string, Value> values;
    const std::string prefix = value_prefix(scene_name(data));
    for (obs_data_item_t* item = obs_data_first(data); item != nullptr; obs_data_item_next(&item)) {
        const std::string_view key = obs_data_item_get_name(item);
        if (!key.starts_with(prefix) || !obs_data_item_has_user_value(item)) continue;
        values.emplace(key.substr(prefix.size()), read_value(item));
    }
    return values;
}

// OBS shows labels and tips as HTML, and messages quote the user's files.
std::string as_html(std::string_view text) {
    std::string html;
    for (const char letter : text) {
        html += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
    }
    return fmt::format("<span style=\"white-space: pre-wrap\">{}</span>", html);
}

obs_property_t* with_help(obs_property_t* property, std::string_view help) {
    obs_property_set_long_description(property, as_html(help).c_str());
    return property;
}

void add_message(obs_properties_t* all, const char* key, std::string_view text,
                 obs_text_info_type type) {
    if (text.empty()) return;
    if (text.ends_with('\n')) text.remove_suffix(1);
    obs_property_text_set_info_type(
        obs_properties_add_text(all, key, as_html(text).c_str(), OBS_TEXT_INFO), type);
}

bool show_rows_in_use(obs_properties_t* all, obs_property_t* /*changed*/, obs_data_t* data) {
    const auto show = [&](const std::string& key, bool is_used) {
        obs_property_set_visible(obs_properties_get(all, key.c_str()), is_used);
    };
    show("file", uses_file(data));
    for (int i = 0; i < most_colors; ++i) show(color_key(i), i < obs_data_get_int(data, "colors"));
    for (const char* side : {"width", "height"})
        show(side, !obs_data_get_bool(data, "canvas_size"));
    return true;
}

obs_property_t* add_list(obs_properties_t* all, const char* key, const char* label,
                         obs_combo_format format = OBS_COMBO_FORMAT_STRING) {
    return obs_properties_add_list(all, key, label, OBS_COMBO_TYPE_LIST, format);
}

void add_scene_rows(obs_properties_t* all) {
    obs_property_t* const list = add_list(all, "scene", "Scene");
    obs_property_list_add_string(list, "A scene file...", from_file);
    for (const starwheel_preset& preset : presets()) {
        const std::string label =
            fmt::format("{}{}", preset.name, preset.has_stripes != 0 ? " (harsh stripes)" : "");
        obs_property_list_add_string(list, label.c_str(), preset.name);
    }
    obs_property_set_modified_callback(list, show_rows_in_use);
    with_help(obs_properties_add_path(all, "file", "Scene file", OBS_PATH_FILE,
                                      "Starwheel scenes (*.toml);;All files (*)", nullptr),
              "It is read again whenever you save it.");
    with_help(obs_properties_add_text(all, "text", "Text", OBS_TEXT_MULTILINE),
              "Replaces the scene's words, or adds a title. In a countdown, {time} is the clock.");
    obs_properties_add_path(all, "logo", "Logo", OBS_PATH_FILE,
                            "Pictures (*.png *.jpg *.jpeg *.webp *.svg);;All files (*)", nullptr);
}

void add_palette_rows(obs_properties_t* all) {
    obs_property_t* const list = add_list(all, "colors", "Palette", OBS_COMBO_FORMAT_INT);
    with_help(list, "Recolours the whole scene. The first colour is seen most.");
    obs_property_set_modified_callback(list, show_rows_in_use);
    obs_property_list_add_int(list, "The scene's own colours", 0);
    for (int i = 0; i < most_colors; ++i) {
        obs_property_list_add_int(
            list, fmt::format("{} colour{} of mine", i + 1, i > 0 ? "s" : "").c_str(), i + 1);
        obs_properties_add_color(all, color_key(i).c_str(),
                                 fmt::format("Colour {}", i + 1).c_str());
    }
}

void add_audio_row(obs_properties_t* all) {
    obs_property_t* const list = add_list(all, audio_source_key, "Follow sound from");
    with_help(list, "Moves a scene that follows sound, such as visualizer or pulse.");
    obs_property_list_add_string(list, "Nothing", "");
    obs_enum_sources(
        [](void* property, obs_source_t* source) {
            if ((obs_source_get_output_flags(source) & OBS_SOURCE_AUDIO) != 0) {
                const char* const name = obs_source_get_name(source);
                obs_property_list_add_string(static_cast<obs_property_t*>(property), name, name);
            }
            return true;
        },
        list);
}

void add_output_rows(obs_properties_t* all) {
    with_help(obs_properties_add_bool(all, "transparent", "Transparent background"),
              "Leaves out the background, to lay the scene over other sources.");
    obs_property_set_modified_callback(
        obs_properties_add_bool(all, "canvas_size", "As large as the canvas"), show_rows_in_use);
    obs_properties_add_int(all, "width", "Width", least_side, most_side, 1);
    obs_properties_add_int(all, "height", "Height", least_side, most_side, 1);
    with_help(obs_properties_add_int(all, "threads", "Processor threads", 1, most_threads, 1),
              "Use more if the picture stutters, and fewer to leave more for a game.");
}

// About a tenth of the value, so that the arrows make a change that shows.
double step_for(double value) {
    if (value == 0) return 0.01;
    return std::clamp(std::pow(10, std::floor(std::log10(std::abs(value))) - 1), 0.001, 1.0);
}

int as_int(double number) {
    constexpr double most = std::numeric_limits<int>::max();
    return static_cast<int>(std::clamp(number, -most, most));
}

obs_property_t* add_control(obs_properties_t* group, const char* key, const Control& control) {
    const char* const label = control.label.c_str();
    // A font is picked, since each half-typed name would be an error.
    if (control.is_font) return obs_properties_add_font(group, key, label);
    if (std::holds_alternative<std::string>(control.value)) {
        return obs_properties_add_text(group, key, label,
                                       control.has_lines ? OBS_TEXT_MULTILINE : OBS_TEXT_DEFAULT);
    }
    const std::string suffix = control.unit.empty() ? "" : ' ' + control.unit;
    obs_property_t* property = nullptr;
    if (control.is_whole) {
        property = (control.has_slider ? obs_properties_add_int_slider : obs_properties_add_int)(
            group, key, label, as_int(control.least), as_int(control.most), 1);
        obs_property_int_set_suffix(property, suffix.c_str());
    } else {
        property =
            (control.has_slider ? obs_properties_add_float_slider : obs_properties_add_float)(
                group, key, label, control.least, control.most,
                step_for(std::get<double>(control.value)));
        obs_property_float_set_suffix(property, suffix.c_str());
    }
    return property;
}

// libobs 29 frees an object too soon if it replaces another default, so the first is kept.
void set_default_font(obs_data_t* data, const char* key, const std::string& name) {
    if (!obs_data_has_default_value(data, key))
        obs_data_set_default_obj(data, key, OBSDataAutoRelease(obs_data_create()));
    const OBSDataAutoRelease font = obs_data_get_default_obj(data, key);
    obs_data_set_string(font, "face", name.empty() ? "Inter" : name.c_str());
    obs_data_set_int(font, "size", 14);  // Only of the sample that OBS shows.
}

void add_controls(obs_properties_t* all, const Status& status) {
    const std::vector<Control>& controls = status.controls;
    const std::string prefix = value_prefix(status.scene);
    for (auto control = controls.begin(); control != controls.end();) {
        const std::string& title = control->group;
        obs_properties_t* const group = obs_properties_create();
        for (; control != controls.end() && control->group == title; ++control) {
            const std::string key = prefix + control->key;
            with_help(add_control(group, key.c_str(), *control), control->help);
        }
        obs_properties_add_group(all, title.c_str(), title.c_str(), OBS_GROUP_NORMAL, group);
    }
}

}  // namespace

void set_defaults(obs_data_t* data) {
    obs_data_set_default_string(data, "scene", "cruise");
    obs_data_set_default_double(data, "speed", 1);
    obs_data_set_default_string(data, audio_source_key, "");
    obs_data_set_default_bool(data, "canvas_size", true);
    obs_data_set_default_int(data, "width", 1920);
    obs_data_set_default_int(data, "height", 1080);
    obs_data_set_default_int(data, "threads", 2);
    constexpr uint32_t abgr[most_colors] = {0xffff4691, 0xffffc820, 0xff9c2cff, 0xff30b0ff,
                                            0xff80e030};
    for (int i = 0; i < most_colors; ++i)
        obs_data_set_default_int(data, color_key(i).c_str(), abgr[i]);
}

void set_scene_defaults(const Status& status, obs_data_t* data) {
    for (const Control& control : status.controls) {
        const std::string key = value_prefix(status.scene) + control.key;
        const auto* const text = std::get_if<std::string>(&control.value);
        if (text != nullptr && control.is_font) {
            set_default_font(data, key.c_str(), *text);
        } else if (text != nullptr) {
            obs_data_set_default_string(data, key.c_str(), text->c_str());
        } else {
            obs_data_set_default_double(data, key.c_str(), std::get<double>(control.value));
        }
    }
}

Settings read_settings(obs_data_t* data) {
    const FrameSize own_size{clamped_int(data, "width", least_side, most_side),
                             clamped_int(data, "height", least_side, most_side)};
    obs_audio_info audio{};
    if (*obs_data_get_string(data, audio_source_key) != '\0') obs_get_audio_info(&audio);
    return {.scene = scene_name(data),
            .edits = {.text = obs_data_get_string(data, "text"),
                      .logo = obs_data_get_string(data, "logo"),
                      .palette = read_palette(data),
                      .values = read_values(data)},
            .size = obs_data_get_bool(data, "canvas_size") ? FrameSize{} : own_size,
            .transparent = obs_data_get_bool(data, "transparent"),
            .speed = std::clamp(obs_data_get_double(data, "speed"), 0.0, most_speed),
            .threads = clamped_int(data, "threads", 1, most_threads),
            .sample_rate = static_cast<int>(audio.samples_per_sec)};
}

obs_properties_t* make_properties(const Status& status, obs_property_clicked_t restart) {
    obs_properties_t* const all = obs_properties_create();
    add_message(all, "problem", status.problem, OBS_TEXT_INFO_ERROR);
    add_message(all, "notes", status.notes, OBS_TEXT_INFO_WARNING);
    add_scene_rows(all);
    add_palette_rows(all);
    if (!status.has_countdown) {
        with_help(obs_properties_add_float_slider(all, "speed", "Speed", 0, most_speed, 0.01),
                  "1 is the scene's own pace, and 0 stands still.");
    }
    if (status.plays_once) obs_properties_add_button(all, "restart", "Restart", restart);
    add_audio_row(all);
    add_output_rows(all);
    add_controls(all, status);
    return all;
}

}  // namespace starwheel::obs_plugin
