// frei0r's interface, compiled once as the source and once as the filter.
#include <starwheel/starwheel.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <new>

#include "frei0r/instance.h"

#pragma GCC visibility push(default)
extern "C" {
#include <frei0r.h>
}
#pragma GCC visibility pop

using namespace starwheel::frei0r;

namespace {

constexpr bool is_overlay = PLUGIN_TYPE == F0R_PLUGIN_TYPE_FILTER;

const Control* control_at(int index) {
    const auto at = static_cast<size_t>(index);
    return at < controls.size() ? &controls[at] : nullptr;
}

Settings& settings_of(f0r_instance_t instance) {
    return static_cast<Instance*>(instance)->settings;
}

// Running out of memory costs a frame, and not the user's unsaved edit.
template <class Work>
void without_throwing(const Work& work) {
    try {
        work();
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "starwheel: error: %s\n", exception.what());
    }
}

}  // namespace

int f0r_init() {
    return 1;
}

// MLT calls this while instances are still alive.
void f0r_deinit() {}

void f0r_get_plugin_info(f0r_plugin_info_t* info) {
    const Plugin& plugin = is_overlay ? overlay_plugin : source_plugin;
    *info = {.name = plugin.name,
             .author = author,
             .plugin_type = PLUGIN_TYPE,
             .color_model = F0R_COLOR_MODEL_RGBA8888,
             .frei0r_version = FREI0R_MAJOR_VERSION,
             .major_version = 0,
             .minor_version = 0,
             .num_params = controls.size(),
             .explanation = plugin.help};
    std::sscanf(starwheel_version(), "%d.%d", &info->major_version, &info->minor_version);
}

void f0r_get_param_info(f0r_param_info_t* info, int param_index) {
    if (const Control* control = control_at(param_index))
        *info = {control->name, control->text ? F0R_PARAM_STRING : F0R_PARAM_DOUBLE, control->help};
}

f0r_instance_t f0r_construct(unsigned int width, unsigned int height) {
    const TimeUnit unit = unit_of_caller(__builtin_return_address(0), is_overlay);
    return new (std::nothrow)
        Instance({static_cast<int>(width), static_cast<int>(height), is_overlay}, unit);
}

void f0r_destruct(f0r_instance_t instance) {
    delete static_cast<Instance*>(instance);
}

void f0r_set_param_value(f0r_instance_t instance, f0r_param_t param, int param_index) {
    const Control* control = control_at(param_index);
    if (control == nullptr || param == nullptr) return;
    if (control->text) {
        const char* text = *static_cast<f0r_param_string*>(param);
        without_throwing([&] { settings_of(instance).*control->text = text ? text : ""; });
        return;
    }
    const double number = *static_cast<f0r_param_double*>(param);
    settings_of(instance).*control->number =
        std::isnan(number) ? Settings().*control->number
                           : std::clamp(number, control->least, control->most);
}

void f0r_get_param_value(f0r_instance_t instance, f0r_param_t param, int param_index) {
    const Control* control = control_at(param_index);
    if (control == nullptr || param == nullptr) return;
    if (control->text)
        *static_cast<f0r_param_string*>(param) = (settings_of(instance).*control->text).data();
    else
        *static_cast<f0r_param_double*>(param) = settings_of(instance).*control->number;
}

void f0r_update(f0r_instance_t instance, double time, const uint32_t* inframe, uint32_t* outframe) {
    without_throwing([&] {
        static_cast<Instance*>(instance)->update(time, reinterpret_cast<const uint8_t*>(inframe),
                                                 reinterpret_cast<uint8_t*>(outframe));
    });
}
