#include "effects/text/letter_case.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/text.h"

namespace starwheel {
namespace {

struct CodeRun {
    uint16_t first;
    uint16_t last;
    uint16_t step = 1;
};

// Unicode's categories Lu and Lt, in those scripts.
constexpr CodeRun capital_runs[] = {
    {0x41, 0x5a, 1},     {0xc0, 0xd6, 1},     {0xd8, 0xde, 1},     {0x100, 0x136, 2},
    {0x139, 0x147, 2},   {0x14a, 0x178, 2},   {0x179, 0x17d, 2},   {0x181, 0x182, 1},
    {0x184, 0x186, 2},   {0x187, 0x189, 2},   {0x18a, 0x18b, 1},   {0x18e, 0x191, 1},
    {0x193, 0x194, 1},   {0x196, 0x198, 1},   {0x19c, 0x19d, 1},   {0x19f, 0x1a0, 1},
    {0x1a2, 0x1a6, 2},   {0x1a7, 0x1a9, 2},   {0x1ac, 0x1ae, 2},   {0x1af, 0x1b1, 2},
    {0x1b2, 0x1b3, 1},   {0x1b5, 0x1b7, 2},   {0x1b8, 0x1b8, 1},   {0x1bc, 0x1bc, 1},
    {0x1c4, 0x1c5, 1},   {0x1c7, 0x1c8, 1},   {0x1ca, 0x1cb, 1},   {0x1cd, 0x1db, 2},
    {0x1de, 0x1ee, 2},   {0x1f1, 0x1f2, 1},   {0x1f4, 0x1f6, 2},   {0x1f7, 0x1f8, 1},
    {0x1fa, 0x232, 2},   {0x23a, 0x23b, 1},   {0x23d, 0x23e, 1},   {0x241, 0x243, 2},
    {0x244, 0x246, 1},   {0x248, 0x24e, 2},   {0x370, 0x372, 2},   {0x376, 0x376, 1},
    {0x37f, 0x37f, 1},   {0x386, 0x388, 2},   {0x389, 0x38a, 1},   {0x38c, 0x38e, 2},
    {0x38f, 0x391, 2},   {0x392, 0x3a1, 1},   {0x3a3, 0x3ab, 1},   {0x3cf, 0x3cf, 1},
    {0x3d2, 0x3d4, 1},   {0x3d8, 0x3ee, 2},   {0x3f4, 0x3f4, 1},   {0x3f7, 0x3f9, 2},
    {0x3fa, 0x3fa, 1},   {0x3fd, 0x42f, 1},   {0x460, 0x480, 2},   {0x48a, 0x4c0, 2},
    {0x4c1, 0x4cd, 2},   {0x4d0, 0x52e, 2},   {0x531, 0x556, 1},   {0x1e00, 0x1e94, 2},
    {0x1e9e, 0x1efe, 2}, {0x1f08, 0x1f0f, 1}, {0x1f18, 0x1f1d, 1}, {0x1f28, 0x1f2f, 1},
    {0x1f38, 0x1f3f, 1}, {0x1f48, 0x1f4d, 1}, {0x1f59, 0x1f5f, 2}, {0x1f68, 0x1f6f, 1},
    {0x1f88, 0x1f8f, 1}, {0x1f98, 0x1f9f, 1}, {0x1fa8, 0x1faf, 1}, {0x1fb8, 0x1fbc, 1},
    {0x1fc8, 0x1fcc, 1}, {0x1fd8, 0x1fdb, 1}, {0x1fe8, 0x1fec, 1}, {0x1ff8, 0x1ffc, 1}};
constexpr CodeRun cased_runs[] = {{'A', 'Z'},     {'a', 'z'},     {0xc0, 0xd6},
                                  {0xd8, 0xf6},   {0xf8, 0x2af},  {0x386, 0x481},
                                  {0x48a, 0x556}, {0x560, 0x588}, {0x1e00, 0x1ffc}};
// The blocks of scripts without capitals, from Hebrew to Hangul.
constexpr CodeRun caseless_runs[] = {{0x5d0, 0x1cff}, {0x3041, 0xd7a3}};

bool starts_among(std::string_view text, std::span<const CodeRun> runs) {
    if (text.empty()) return false;
    const auto lead = static_cast<uint8_t>(text[0]);
    const size_t length = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    int code = length == 1 ? lead : lead & (0x7f >> length);
    for (const char byte : text.substr(1, length - 1)) code = code << 6 | (byte & 0x3f);
    return std::any_of(runs.begin(), runs.end(), [&](const CodeRun& run) {
        return code >= run.first && code <= run.last && (code - run.first) % run.step == 0;
    });
}

}  // namespace

bool starts_with_capital(std::string_view text) {
    return starts_among(text, capital_runs);
}

bool starts_in_lower_case(std::string_view text) {
    return starts_among(text, cased_runs) && !starts_with_capital(text);
}

bool is_in_capitals(std::string_view text) {
    bool has_capital = false;
    for (; !text.empty(); text.remove_prefix(1)) {
        // German keeps its sharp s among capitals.
        if (!starts_character(text[0]) || text.starts_with("\xc3\x9f")) continue;
        if (starts_in_lower_case(text) || starts_among(text, caseless_runs)) return false;
        has_capital = has_capital || starts_with_capital(text);
    }
    return has_capital;
}

}  // namespace starwheel
