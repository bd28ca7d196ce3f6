#include "export/sound/decoded_sound.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "assets/sound_file.h"
#include "base/integer.h"
#include "export/output.h"
#include "export/video/encoding.h"

namespace starwheel {
namespace {

constexpr size_t stored_sample_bytes = 6;  // Two channels of 24 bits.
// The start is faded for less time than the end, since it is often a drum.
constexpr int64_t join_fade_in = sound_rate * 3 / 1000;
constexpr int64_t join_fade_out = sound_rate * 8 / 1000;

float from_24_bits(const uint8_t* bytes) {
    const uint32_t bits =
        uint32_t{bytes[0]} << 8 | uint32_t{bytes[1]} << 16 | uint32_t{bytes[2]} << 24;
    return static_cast<float>(static_cast<int32_t>(bits)) * 0x1p-31F;
}

float join_gain(int64_t distance, int64_t fade) {
    if (distance >= fade) return 1;
    return static_cast<float>(0.5 -
                              0.5 * std::cos(std::numbers::pi * static_cast<double>(distance) /
                                             static_cast<double>(fade)));
}

}  // namespace

Result<std::unique_ptr<DecodedSound>> DecodedSound::open(const Request& request) {
    std::unique_ptr<DecodedSound> sound(new DecodedSound);
    const int64_t length = std::max<int64_t>(std::llround(request.length_s * sound_rate), 1);
    sound->length_ = length;
    sound->starts_at_zero_ = request.end.has_value();
    const int64_t end =
        request.end && *request.end <= length - join_fade_out ? *request.end : length;
    const uint64_t bytes = static_cast<uint64_t>(std::max<int64_t>(end, 1)) * stored_sample_bytes;

    std::error_code error;
    const std::filesystem::path folder =
        request.folder.empty() ? std::filesystem::temp_directory_path(error) : request.folder;
    const std::string name = request.folder.empty() ? "the temporary folder" : folder.string();
    if (!error) error = sound->file_.open(temporary_name(folder), File::Mode::nameless);
    if (error) return cannot_write(name, error, ErrorCode::failed);
    if (auto failure = check_room(folder.string(), static_cast<double>(bytes), name))
        return *failure;

    // A damaged part is skipped, as it was for the analysis, so errors in the log do not count.
    Arguments arguments{"ffmpeg", "-nostdin", "-loglevel", "fatal"};
    add(arguments, ffmpeg_sound_input(request.path));
    // ffmpeg's own way from mono to stereo is 3 dB quieter.
    const std::string to_stereo =
        "aformat=sample_fmts=s32:sample_rates=" + std::to_string(sound_rate) +
        ":channel_layouts=mono|stereo,pan=stereo|FL=FL+FC|FR=FR+FC";
    add(arguments, {"-map", "0:a:0", "-af", to_stereo, "-fs", std::to_string(bytes), "-f", "s24le",
                    "-flush_packets", "0", "pipe:1"});
    auto ffmpeg = Process::start({std::move(arguments), &sound->file_});
    if (!ffmpeg) return ffmpeg.error();
    sound->ffmpeg_ = std::move(*ffmpeg);
    return sound;
}

void DecodedSound::read_stored(int64_t first, std::span<StereoSample> samples) const {
    std::ranges::fill(samples, StereoSample{});
    std::array<uint8_t, 2048 * stored_sample_bytes> buffer;
    for (size_t done = 0; done < samples.size();) {
        auto bytes = std::span<uint8_t>(buffer).first(
            std::min(buffer.size(), (samples.size() - done) * stored_sample_bytes));
        if (file_.read_at((static_cast<uint64_t>(first) + done) * stored_sample_bytes, bytes) ||
            bytes.size() < stored_sample_bytes)
            return;
        for (size_t at = 0; at + stored_sample_bytes <= bytes.size(); at += stored_sample_bytes)
            samples[done++] = {from_24_bits(&bytes[at]), from_24_bits(&bytes[at + 3])};
    }
}

// A loop that was made to repeat bends no more sharply at its join than just beside it.
bool DecodedSound::join_clicks() const {
    constexpr size_t side = 256;
    if (length_ < static_cast<int64_t>(side)) return true;
    std::array<StereoSample, 2 * side> around;
    read_stored(length_ - static_cast<int64_t>(side), std::span(around).first(side));
    read_stored(0, std::span(around).last(side));
    for (const auto channel : {&StereoSample::left, &StereoSample::right}) {
        // Before the join, at it, and after it.
        float sharpest[3] = {};
        for (size_t i = 1; i + 1 < around.size(); ++i) {
            float& most = sharpest[i < side - 1 ? 0 : i <= side ? 1 : 2];
            most = std::max(most, std::abs(around[i - 1].*channel - 2 * around[i].*channel +
                                           around[i + 1].*channel));
        }
        if (sharpest[1] > 1.5F * std::min(sharpest[0], sharpest[2]) + 1e-4F) return true;
    }
    return false;
}

void DecodedSound::read(int64_t first, std::span<StereoSample> samples) const {
    while (!samples.empty()) {
        const int64_t start = wrap(first, length_);
        const int64_t count = std::min<int64_t>(std::ssize(samples), length_ - start);
        const auto part = samples.first(static_cast<size_t>(count));
        read_stored(start, part);
        const bool fades_in = (first != start || !starts_at_zero_) && start < join_fade_in;
        if ((fades_in || start + count > length_ - join_fade_out) && join_clicks()) {
            int64_t at = start;
            for (StereoSample& sample : part) {
                const float gain = (fades_in ? join_gain(at, join_fade_in) : 1) *
                                   join_gain(length_ - 1 - at, join_fade_out);
                sample = {gain * sample.left, gain * sample.right};
                ++at;
            }
        }
        first += count;
        samples = samples.subspan(part.size());
    }
}

}  // namespace starwheel
