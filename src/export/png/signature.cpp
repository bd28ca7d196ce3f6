#include "export/png/signature.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include "export/output.h"
#include "export/png/encoder.h"

namespace starwheel {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view text_start = "Software\0Starwheel "sv;
constexpr size_t chunk_overhead = 12;  // A length, a type and a CRC. IEND has no more.

// The chunks that follow `pixels`, which is all of the file before them.
Bytes signed_ending(ByteView pixels, std::string_view label) {
    Bytes ending;
    append_png_chunk(ending, "tEXt",
                     bytes_of(fmt::format("{}{}, {:08x}", text_start, label,
                                          libdeflate_crc32(0, pixels.data(), pixels.size()))));
    append_png_chunk(ending, "IEND", {});
    return ending;
}

}  // namespace

void sign_png(Bytes& file, std::string_view label) {
    file.resize(file.size() - chunk_overhead);
    append(file, signed_ending(file, label));
}

std::string png_label(const std::string& path) {
    const std::string end = read_end_of_file(path, 128);
    const size_t at = end.rfind(text_start);
    if (at == std::string::npos) return {};
    const std::string text = end.substr(at + text_start.size());
    return text.substr(0, text.find(','));
}

bool is_signed_and_unchanged(const std::string& path) {
    const std::string label = png_label(path);
    if (label.empty()) return false;
    const std::string text = read_end_of_file(path);
    const ByteView file = bytes_of(text);
    const size_t ending = std::min(signed_ending({}, label).size(), file.size());
    return std::ranges::equal(file.last(ending),
                              signed_ending(file.first(file.size() - ending), label));
}

}  // namespace starwheel
