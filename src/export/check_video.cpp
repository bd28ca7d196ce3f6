#include "export/check_video.h"

#include <algorithm>
#include <cmath>

#include "engine/flash_check.h"
#include "engine/stripes.h"
#include "export/job.h"
#include "export/pipeline.h"
#include "export/video/video_reader.h"

namespace starwheel {

Result<CheckedVideo> check_video(const std::string& path, const Cancel& cancel,
                                 const Progress& progress) {
    const auto opened = VideoReader::open(path, cancel);
    if (!opened) return cancel ? interruption() : opened.error();
    VideoReader& reader = **opened;
    CheckedVideo video{reader.size()};
    FlashCheck check(video.size, {.loops = reader.loops()});
    double next_stripes_s = 0;
    double last_s = 0;
    double frame_s = 0;
    while (true) {
        const auto has_frame = reader.next(cancel);
        if (cancel) return interruption();
        if (!has_frame) return has_frame.error();
        if (!*has_frame) break;
        const double time_s = reader.time_s();
        if (auto failure = check.add(reader.image(), time_s)) return failure->at({path});
        frame_s = time_s - std::exchange(last_s, time_s);
        ++video.frames;
        video.has_alpha = video.has_alpha || !is_opaque(reader.image());
        if (!video.striped_at_s && time_s >= next_stripes_s) {
            next_stripes_s = time_s + 0.5;
            if (has_stripes(reader.image())) video.striped_at_s = time_s;
        }
        if (progress && frame_s > 0 && reader.duration_s() > time_s) {
            // A total that changed with the frame times would start the bar afresh.
            constexpr double steps_per_second = 30;
            progress(std::llround(time_s * steps_per_second),
                     std::llround(reader.duration_s() * steps_per_second) + 1);
        }
    }
    const double end_s = reader.duration_s() > last_s ? reader.duration_s() : last_s + frame_s;
    if (auto failure = check.wrap(end_s)) return failure->at({path});
    return video;
}

std::optional<double> find_stripes(const Clip& clip, const Cancel& cancel) {
    const Workers workers{.abandon = &cancel};
    ClipRenderer renderer(clip, {}, workers);
    const int64_t looks = std::min<int64_t>(clip.frames, 8);
    for (int64_t look = 0; look < looks; ++look) {
        const int64_t index = clip.frames / looks * look;
        const Image& image = renderer.draw(index).image;
        if (cancel) break;
        if (has_stripes(image)) return clip.fps().seconds(index);
    }
    return std::nullopt;
}

}  // namespace starwheel
