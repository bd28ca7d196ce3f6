#include "export/video/ffmpeg_process.h"

namespace starwheel {
namespace {

// The line without its level, if that is one of the levels for errors.
std::string logged_error(std::string_view line) {
    for (const std::string_view level : {"[error] ", "[fatal] ", "[panic] "}) {
        const size_t at = line.find(level);
        if (at != std::string_view::npos) return std::string(line).erase(at, level.size());
    }
    // x265 and SVT-AV1 print their errors themselves. x265 carries on if it cannot pin its threads.
    if (line.find("thread affinity") != std::string_view::npos) return "";
    return std::string(line.find("[error]:") != std::string_view::npos ? line : "");
}

}  // namespace

// The exit status is not enough: ffmpeg 5 exits with 0 even when it could not write the end of its
// file, and SVT-AV1 hangs after an error elsewhere in ffmpeg.
Result<std::unique_ptr<Process>> start_ffmpeg(ProcessOptions options) {
    options.arguments.insert(options.arguments.begin(),
                             {"ffmpeg", "-nostdin", "-loglevel", "level+error"});
    options.error_in_line = logged_error;
    return Process::start(std::move(options));
}

bool ffmpeg_lacks_encoder(std::string_view encoder, const Cancel& cancel) {
    const auto ffmpeg = start_ffmpeg({{"-encoders"}});
    const auto list = ffmpeg ? (*ffmpeg)->read_all(cancel) : ffmpeg.error();
    return list && list->starts_with("Encoders:") &&
           list->find(' ' + std::string(encoder) + "  ") == std::string::npos;
}

}  // namespace starwheel
