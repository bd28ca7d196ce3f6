#pragma once

#include <string>

#include "export/bytes.h"

// A PNG of a sequence or a sheet ends in a text chunk with a label and a checksum, by which a
// later export knows which files it may remove.
namespace starwheel {

// Adds that chunk to a whole file.
void sign_png(Bytes& file, std::string_view label);

// Empty unless the file has such a chunk. Only the file's end is read.
std::string png_label(const std::string& path);

// Whether the file has such a chunk, and is as it was written.
bool is_signed_and_unchanged(const std::string& path);

}  // namespace starwheel
