#include "export/video/video_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "base/text.h"
#include "export/output.h"
#include "export/video/ffmpeg_process.h"

namespace starwheel {
namespace {

using StreamFacts = std::map<std::string, std::string>;

// 0 unless the text starts with a number.
template <class Number>
Number leading_number(std::string_view text) {
    Number number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

// Of the first video stream that is not cover art. A playlist may name only other files.
Result<StreamFacts> probe_stream(const std::string& path, const Cancel& cancel) {
    const auto ffprobe = Process::start(
        {{"ffprobe", "-v", "error", "-protocol_whitelist", "file", "-select_streams", "V:0",
          "-show_entries", "stream=codec_name,width,height:stream_tags=alpha_mode:format=duration",
          "-of", "default=noprint_wrappers=1", "file:" + path}});
    if (!ffprobe) return ffprobe.error();
    const auto printed = (*ffprobe)->read_all(cancel);
    if (!printed) return Error{"this is neither a scene nor a video", printed.error().message};
    StreamFacts facts;
    for (const std::string_view line : split(*printed, '\n')) {
        const size_t equals = line.find('=');
        if (equals != std::string_view::npos)
            facts[lower_case(line.substr(0, equals))] = trimmed(line.substr(equals + 1));
    }
    if (!facts.contains("width")) return Error{"this file has no video in it"};
    return facts;
}

// ffprobe does not tell. A GIF says so in a block near its start; an APNG nearly always repeats.
bool asks_to_repeat(const std::string& path, const std::string& codec) {
    if (codec != "gif" && codec != "apng") return false;
    const std::string start = read_start_of_file(path, 1 << 16);
    if (codec == "gif") return start.find("NETSCAPE2.0") != std::string::npos;
    // The chunk's name is followed by the number of frames, and then that of plays.
    const size_t control = start.find("acTL");
    return control == std::string::npos || control + 12 > start.size() ||
           start.compare(control + 8, 4, "\0\0\0\1", 4) != 0;
}

std::vector<std::string> decoding_arguments(const std::string& path, StreamFacts& facts,
                                            Size size) {
    std::vector<std::string> arguments = {"-protocol_whitelist", "file", "-noautorotate",
                                          "-reinit_filter", "0"};
    // Only libvpx decodes WebM's alpha.
    if (facts["tag:alpha_mode"] == "1" && facts["codec_name"].starts_with("vp")) {
        arguments.insert(arguments.end(),
                         {"-c:v", facts["codec_name"] == "vp9" ? "libvpx-vp9" : "libvpx"});
    }
    // Once their times are logged, the frames are renumbered at an even rate, so that no version of
    // ffmpeg drops or repeats one. Its quick colour conversion is off by more than the rules allow.
    const std::string filters = fmt::format(
        "settb=1/1000000,metadata=mode=add:key=k:value=1,"
        R"(metadata=mode=print:key=k:direct=1:file='pipe\:3',)"
        "setpts=N/TB,scale={}:{}:flags=bilinear+accurate_rnd+full_chroma_int",
        size.width, size.height);
    arguments.insert(arguments.end(), {"-i", "file:" + path, "-map", "0:V:0", "-vf", filters, "-r",
                                       "1", "-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"});
    return arguments;
}

std::error_code open_nameless(File& file) {
    std::error_code error;
    const auto path = temporary_name(std::filesystem::temp_directory_path(error));
    return error ? error : file.open(path, File::Mode::nameless);
}

}  // namespace

Result<std::unique_ptr<VideoReader>> VideoReader::open(const std::string& path,
                                                       const Cancel& cancel) {
    auto facts = probe_stream(path, cancel);
    if (!facts) return facts.error().at({path});
    const Size size{leading_number<int>((*facts)["width"]),
                    leading_number<int>((*facts)["height"])};
    if (size.area() == 0) return Error{"ffmpeg cannot decode this file's video", "", {path}};
    if (auto failure = check_size(size)) return failure->at({path});

    std::unique_ptr<VideoReader> reader(new VideoReader);
    reader->path_ = path;
    reader->image_.resize(size);
    reader->duration_s_ = parse_number((*facts)["duration"]).value_or(0);
    reader->loops_ = asks_to_repeat(path, (*facts)["codec_name"]);
    if (const std::error_code error = open_nameless(reader->times_)) {
        return Error{.message = "cannot make a temporary file: " + error.message(),
                     .code = ErrorCode::failed};
    }
    // A frame that could not be decoded has not been checked, so any complaint is a failure.
    auto ffmpeg = start_ffmpeg(
        {.arguments = decoding_arguments(path, *facts, size), .attached = &reader->times_});
    if (!ffmpeg) return ffmpeg.error();
    reader->ffmpeg_ = std::move(*ffmpeg);
    return reader;
}

Result<bool> VideoReader::next(const Cancel& cancel) {
    const std::span bytes(reinterpret_cast<uint8_t*>(image_.pixels.data()), image_.bytes().size());
    const auto count = ffmpeg_->read(bytes, cancel);
    Failure failure;
    if (!count) {
        failure = count.error();
    } else if (*count == bytes.size()) {
        failure = read_time();
    } else {
        failure = ffmpeg_->finish(cancel);
        if (!failure && !first_us_) failure = Error{"this video has no frames"};
    }
    if (failure) return failure->at({path_});
    return *count == bytes.size();
}

// Each frame is logged as "frame:7    pts:233333  pts_time:0.233333", then "k=1".
Failure VideoReader::read_time() {
    constexpr std::string_view label = "pts:";
    constexpr std::string_view ending = "k=1\n";
    std::array<uint8_t, 256> buffer;
    std::span<uint8_t> bytes(buffer);
    const std::error_code error = times_.read_at(times_read_, bytes);
    const std::string text(bytes.begin(), bytes.end());
    const size_t at = text.find(label);
    const size_t end = text.find(ending);
    if (error || end == std::string::npos || at > end || text[at + label.size()] == 'N')
        return ffmpeg_->failure("gave a frame no time");
    times_read_ += end + ending.size();
    const auto time_us = leading_number<int64_t>(std::string_view(text).substr(at + label.size()));
    if (!first_us_) first_us_ = time_us;
    time_s_ = std::max(time_s_, static_cast<double>(time_us - *first_us_) / 1e6);
    return std::nullopt;
}

}  // namespace starwheel
