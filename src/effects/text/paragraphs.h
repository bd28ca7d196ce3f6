#pragma once

#include <string>
#include <string_view>

namespace starwheel {

// A text file's words, without a byte-order mark and with plain line ends. Lines that an editor
// wrapped are joined again; headings, lists and blank lines keep their breaks.
std::string unwrapped_paragraphs(std::string_view file);

}  // namespace starwheel
