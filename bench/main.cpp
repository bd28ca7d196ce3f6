#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "measure.h"

namespace {

using namespace starwheel::bench;

struct Table {
    std::string_view name;
    void (*print)();
    bool by_default = true;
};

constexpr Table tables[] = {
    {"workloads", [] { compare_workloads(true); }},
    {"quick", [] { compare_workloads(false); }, false},
    {"sprites", compare_sprites},
    {"volume", compare_volume},
    {"lens", compare_lens},
    {"video", compare_videos},
    {"pictures", compare_pictures},
    {"hosts", compare_hosts},
    {"obs", compare_obs},
    {"sound", compare_sound_speed},
    {"kicks", compare_sound_accuracy},
    {"bake", time_baking},
    {"wide", time_wide},
    {"interfaces", time_interfaces},
    {"players", time_players},
    {"budgets", time_budgets},
    {"presets", time_presets},
    {"start", time_first_frames},
    {"threads", time_threads},
    {"growth", time_growth},
    {"memory", measure_memory},
};

}  // namespace

int main(int argc, char** argv) try {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    const std::vector<std::string_view> wanted(argv + 1, argv + argc);
    const auto is_wanted = [&](const Table& table) {
        return wanted.empty() ? table.by_default : std::ranges::count(wanted, table.name) > 0;
    };
    if (std::ranges::count_if(tables, is_wanted) < std::ssize(wanted)) {
        fmt::print(stderr, "usage: scripts/bench [TABLE]...\ntables:");
        for (const Table& table : tables) fmt::print(stderr, " {}", table.name);
        fmt::print(stderr, "\n");
        return 2;
    }
    for (const Table& table : tables) {
        if (!is_wanted(table)) continue;
        table.print();
        fmt::print("\n");
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
