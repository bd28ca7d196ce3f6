#include "bake/source_text.h"

#include <fmt/format.h>

#include <cstring>
#include <filesystem>

#include "base/text.h"

namespace starwheel {
namespace {

// The fields are {name}, {NAME}, {layout} and {title}; a constant also has {key}, {KEY} and
// {value}.
struct Syntax {
    std::string_view opening;
    std::string_view constant;
    std::string_view before_bytes;
    std::string_view line_start;
    std::string_view between_lines;
    std::string_view closing;
};

// In the order of Language.
constexpr Syntax syntaxes[] = {
    {"/* {title} */\n#ifndef {NAME}_TABLE_H\n#define {NAME}_TABLE_H\n\n",
     "#define {NAME}_{KEY} {value}\n",
     "\nstatic const unsigned char {name}_table[{NAME}_BYTES] = {{\n", "", ",\n",
     "\n}};\n\n#endif\n"},
    {"* {title}\n\n", "{name}_{key}\tequ\t{value}\n", "\n\teven\n{name}_table:\n", "\tdc.b\t", "\n",
     "\n"},
    {"; {title}\n\n", "{name}_{key}\tequ\t{value}\n", "\n{name}_table:\n", "\tdb\t", "\n", "\n"},
    {"{{\n\"name\": \"{name}\",\n\"layout\": \"{layout}\",\n", "\"{key}\": {value},\n",
     "\"table\": [\n", "", ",\n", "\n]\n}}\n"},
};

// The only text from the user that goes into the source, so it is made safe as a symbol, in a
// comment and in a string.
std::string identifier_for(const Scene& scene) {
    constexpr size_t longest = 32;
    const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
    std::string name =
        lower_case(std::filesystem::path(scene.origin).stem().string()).substr(0, longest);
    std::ranges::replace_if(
        name, [&](char c) { return !is_letter(c) && (c < '0' || c > '9'); }, '_');
    return !name.empty() && is_letter(name.front()) ? name : "scene_" + name;
}

std::string upper_case(std::string text) {
    for (char& c : text) c = static_cast<char>(std::toupper(c));
    return text;
}

using Constants = std::vector<std::pair<std::string, size_t>>;

Constants constants_of(const BakedAnimation& animation, const BakedTable& table) {
    Constants constants = {
        {"format", table_format_version},           {"bytes", table.bytes.size()},
        {"width", animation.screen.width},          {"height", animation.screen.height},
        {"fps_numerator", animation.fps.numerator}, {"fps_denominator", animation.fps.denominator},
        {"frames", animation.frames.size()},        {"count", animation.stars}};
    if (table.frame_bytes > 0) constants.emplace_back("frame_bytes", table.frame_bytes);
    if (table.sprites_at > 0) constants.emplace_back("sprites_at", table.sprites_at);
    for (size_t i = 0; table.layout != Layout::plain && i < animation.st_palette.size(); ++i) {
        const Color color = animation.st_palette[i];
        constants.emplace_back(fmt::format("color{}", i),
                               (color.red >> 5) << 8 | (color.green >> 5) << 4 | color.blue >> 5);
    }
    return constants;
}

constexpr size_t bytes_in_line = 16;

// A table may run to hundreds of megabytes of text, so each number is copied and not formatted.
class ByteFormatter {
public:
    explicit ByteFormatter(const Syntax& syntax) : syntax_(syntax) {
        for (size_t byte = 0; byte < numbers_.size(); ++byte)
            lengths_[byte] = fmt::format_to_n(numbers_[byte].data(), 4, "{},", byte).size;
    }

    // Lines of decimal numbers, each ending in the syntax's separator. `buffer` holds the result.
    std::string_view list(ByteView bytes, std::string& buffer) const {
        buffer.resize(
            (bytes.size() / bytes_in_line + 1) *
            (4 * bytes_in_line + syntax_.line_start.size() + syntax_.between_lines.size()));
        char* next = buffer.data();
        for (size_t first = 0; first < bytes.size(); first += bytes_in_line) {
            next = std::ranges::copy(syntax_.line_start, next).out;
            for (const uint8_t byte :
                 bytes.subspan(first, std::min(bytes_in_line, bytes.size() - first))) {
                std::memcpy(next, numbers_[byte].data(), 4);
                next += lengths_[byte];
            }
            next = std::ranges::copy(syntax_.between_lines, next - 1).out;
        }
        return {buffer.data(), next};
    }

private:
    const Syntax& syntax_;
    std::array<std::array<char, 4>, 256> numbers_ = {};
    std::array<size_t, 256> lengths_ = {};
};

Failure write_listing(const Syntax& syntax, ByteView bytes, Output& output, const Cancel& cancel) {
    constexpr size_t bytes_at_once = 4096 * bytes_in_line;
    const ByteFormatter formatter(syntax);
    std::string buffer;
    while (!bytes.empty()) {
        const size_t count = std::min(bytes_at_once, bytes.size());
        std::string_view text = formatter.list(bytes.first(count), buffer);
        bytes = bytes.subspan(count);
        if (bytes.empty()) text.remove_suffix(syntax.between_lines.size());
        if (auto failure = output.write(bytes_of(text), cancel)) return failure;
    }
    return std::nullopt;
}

}  // namespace

Failure write_source(Language language, const BakedAnimation& animation, const BakedTable& table,
                     Output& output, const Cancel& cancel) {
    const Syntax& syntax = syntaxes[static_cast<size_t>(language)];
    const std::string name = identifier_for(animation.scene);
    const std::string title = fmt::format("Baked by Starwheel: layout {}, format version {}.",
                                          table.layout_name(), table_format_version);
    const auto filled = [&](std::string_view pattern, const std::string& key = "",
                            size_t value = 0) {
        return fmt::format(
            fmt::runtime(pattern), fmt::arg("name", name), fmt::arg("NAME", upper_case(name)),
            fmt::arg("layout", table.layout_name()), fmt::arg("title", title), fmt::arg("key", key),
            fmt::arg("KEY", upper_case(key)), fmt::arg("value", value));
    };
    std::string head = filled(syntax.opening);
    for (const auto& [key, value] : constants_of(animation, table))
        head += filled(syntax.constant, key, value);
    head += filled(syntax.before_bytes);
    if (auto failure = output.write(bytes_of(head), cancel)) return failure;
    if (auto failure = write_listing(syntax, table.bytes, output, cancel)) return failure;
    return output.write(bytes_of(filled(syntax.closing)), cancel);
}

}  // namespace starwheel
