#pragma once

#include <memory>

#include "export/writer.h"

namespace starwheel {

bool has_sound_track(const Clip& clip);
// The whole frames that hold the sound, in seconds, if that is the length of this export.
std::optional<double> duration_from_sound(const Scene& scene, const Format& format,
                                          const ExportOptions& options);

// In bits a second, for a lossy codec. It is 0 for a clip without a sound track.
double sound_bitrate(const Clip& clip);

// Encodes the clip's sound alone, into a temporary file beside `output`, in the clip's container.
// Its packets are then copied in with the video.
Result<std::unique_ptr<Output>> encode_sound_track(const Clip& clip, const Output& output,
                                                   const Cancel& cancel, const Progress& progress);

}  // namespace starwheel
