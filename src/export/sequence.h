// Numbered sequences of stills, in any format that can sign its files.
#pragma once

#include "export/writer.h"

namespace starwheel {

// How a format makes a sequence's frames, and knows them again. Each carries the sequence's label
// and a checksum, by which a later export knows which files it may remove.
struct SequenceCodec {
    WriterNeeds (*needs)(const Clip& clip);
    std::unique_ptr<Packer> (*packer)(const Clip& clip, const std::string& label);
    // Empty for a file that has none. It reads only a little of the file.
    std::string (*label_of)(const std::string& path);
    bool (*is_signed_and_unchanged)(const std::string& path);
};

// For a format that has a `sequence_codec`.
OpenWriter open_sequence(const Clip& clip, const Cancel& cancel);
bool has_frames_already(const Clip& clip);

}  // namespace starwheel
