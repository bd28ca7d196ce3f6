#include "tracker_module.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <libopenmpt/libopenmpt.hpp>
#include <regex>
#include <set>
#include <sstream>
#include <utility>

namespace starwheel::bench {
namespace {

// Numbered from 1, as patterns name them.
std::set<int> kick_instruments(const openmpt::module& module) {
    const std::regex kick("kick|bass?[ ._-]?dr|(^|[^a-z])bd([^a-z]|r|$)", std::regex::icase);
    const auto names = module.get_num_instruments() > 0 ? module.get_instrument_names()
                                                        : module.get_sample_names();
    std::set<int> numbers;
    for (size_t i = 0; i < names.size(); ++i) {
        if (std::regex_search(names[i], kick)) numbers.insert(static_cast<int>(i) + 1);
    }
    return numbers;
}

bool row_plays(const openmpt::module& module, const std::set<int>& instruments) {
    for (int channel = 0; channel < module.get_num_channels(); ++channel) {
        const auto cell = [&](int command) {
            return module.get_pattern_row_channel_command(
                module.get_current_pattern(), module.get_current_row(), channel, command);
        };
        constexpr int highest_note = 120;
        const int note = cell(openmpt::module::command_note);
        if (note > 0 && note <= highest_note &&
            instruments.contains(cell(openmpt::module::command_instrument)))
            return true;
    }
    return false;
}

double steady_bpm(const std::vector<double>& rows_s) {
    constexpr size_t span = 32;
    std::vector<double> tempos;
    for (size_t i = span; i < rows_s.size(); ++i)
        tempos.push_back(60 * (span / 4.0) / (rows_s[i] - rows_s[i - span]));
    if (tempos.empty()) return 0;
    std::ranges::sort(tempos);
    const size_t tenth = tempos.size() / 10;
    return tempos[tempos.size() - 1 - tenth] / tempos[tenth] < 1.003 ? tempos[tempos.size() / 2]
                                                                     : 0;
}

}  // namespace

std::optional<test::Song> play_module(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::ostringstream ignored;
    openmpt::module module(file, ignored);
    if (module.get_duration_seconds() < 20) return std::nullopt;
    const std::set<int> kicks = kick_instruments(module);
    test::Song song{48000, 0, {}, {}};
    std::vector<double> rows_s;
    std::pair place{-1, -1};
    for (float block[48]; song.samples.size() < size_t{60} * 48000;) {
        const double now_s = static_cast<double>(song.samples.size()) / song.rate;
        const size_t count = module.read(song.rate, std::size(block), block);
        if (count == 0) break;
        for (size_t i = 0; i < count; ++i)
            song.samples.push_back(std::clamp(block[i], -1.0F, 1.0F));
        const std::pair now{module.get_current_order(), module.get_current_row()};
        if (std::exchange(place, now) == now) continue;
        rows_s.push_back(now_s);
        if (row_plays(module, kicks)) song.kicks_s.push_back(now_s);
    }
    song.bpm = steady_bpm(rows_s);
    return song;
}

}  // namespace starwheel::bench
