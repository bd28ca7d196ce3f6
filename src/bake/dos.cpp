// Writes a scene's values into the programs of retro/.
#include "bake/dos.h"

#include <fmt/format.h>

#include <bit>
#include <map>

#include "bake/field.h"
#include "effects/classic/common.h"
#include "engine/flash_check.h"

namespace starwheel {
namespace {

struct ComFile {
    Bytes bytes;
    std::map<std::string_view, size_t> addresses;

    void patch(std::string_view name, int64_t value, size_t size) {
        constexpr size_t load_address = 0x100;
        for (size_t i = 0; i < size; ++i)
            bytes[addresses.at(name) - load_address + i] = static_cast<uint8_t>(value >> 8 * i);
    }
};

template <class Value>
Value setting(const Scene& scene, std::string_view key) {
    return *field_of<Value>(scene.layers.front(), key);
}

Error cannot_show(std::string_view need) {
    return {fmt::format("the DOS program needs {}", need)};
}

// No flash check runs in DOS, and the keys can switch on every channel. The palette has 256 steps.
constexpr int fastest_safe_speed =
    static_cast<int>(flash_rules::most_flashes_per_second * 256 / vga_hz);

ComFile keyed_spiral(const Scene& scene) {
    ComFile file{
#include "spiral_com.inc"
    };
    file.patch("arms", setting<int64_t>(scene, "arms"), 2);
    file.patch("least_speed", -fastest_safe_speed, 1);
    file.patch("speed_span", scene.allow_flashing ? 255 : 2 * fastest_safe_speed, 1);
    if (scene.allow_flashing) file.patch("rest", 0, 1);
    return file;
}

ComFile keyless_spiral(const Scene& scene) {
    ComFile file{
#include "spiral_no_keys_com.inc"
    };
    const auto arms = static_cast<float>(setting<int64_t>(scene, "arms"));
    file.patch("entries_per_radian", std::bit_cast<uint32_t>(arms * k29_entries_per_radian), 4);
    return file;
}

Result<Bytes> spiral_program(const Scene& scene, bool has_keys) {
    if (setting<Choice>(scene, "formula").index != 0) return cannot_show(R"(formula = "binary")");
    const auto speed = static_cast<int8_t>(setting<int64_t>(scene, "speed"));
    if (has_keys && !scene.allow_flashing && std::abs(speed) > fastest_safe_speed) {
        return flashing_error(fmt::format(
            "at a speed over {}, the program's keys could make it flash, which can cause seizures",
            fastest_safe_speed));
    }
    ComFile file = has_keys ? keyed_spiral(scene) : keyless_spiral(scene);
    // The program's ramp starts one entry short of its darkest, and the phase is at its brightest.
    file.patch("ramp_start", setting<int64_t>(scene, "phase") + 127, 1);
    file.patch("scale", setting<int64_t>(scene, "scale"), 2);
    file.patch("speed", setting<int64_t>(scene, "speed"), 1);
    const auto& on = setting<Channels>(scene, "channels");
    file.patch("channels",
               (on.red ? 0x80 : 0) | (on.green ? 0x40 : 0) | (on.blue ? 0x20 : 0) | 0x10, 1);
    return file.bytes;
}

Result<Bytes> outlaw_program(const Scene& scene) {
    constexpr int64_t most_stars = 8000;  // Of 8 bytes each, beside the code and the stack.
    const auto count = setting<int64_t>(scene, "count");
    if (count < 1 || count > most_stars)
        return cannot_show(fmt::format("a count from 1 to {}, to fit in 64 kB", most_stars));
    if (setting<Choice>(scene, "direction").index != 0)
        return cannot_show(R"(direction = "forward")");
    if (timing_of(scene).native_size() != mode_13h) return cannot_show("a canvas of 320x200");
    if (scene.background.values().front().front() != Color{})
        return cannot_show("a black background");
    ComFile file{
#include "outlaw_com.inc"
    };
    file.patch("seed", scene.classic_seed(), 2);
    file.patch("count", count, 2);
    file.patch("speed", setting<int64_t>(scene, "speed"), 1);
    file.patch("start_depth", setting<int64_t>(scene, "start_depth"), 2);
    return file.bytes;
}

}  // namespace

Result<Bytes> dos_program(const Scene& scene, bool has_keys) {
    const DosProgram program =
        scene.classic() != nullptr ? scene.classic()->dos_program() : DosProgram::none;
    if (program == DosProgram::none) {
        return Error{"only the effects k29 and outlaw have a DOS program",
                     "stars and bubbles can be baked as tables: .bin, .h, .s, .asm or .json"};
    }
    const Layer& layer = scene.layers.front();
    if (layer.hidden || !layer.opacity.is_constant() || layer.opacity.at(0) != 1)
        return cannot_show("a layer that is shown, with opacity = 1");
    return program == DosProgram::spiral ? spiral_program(scene, has_keys) : outlaw_program(scene);
}

}  // namespace starwheel
