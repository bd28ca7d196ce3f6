#pragma once

#include <memory>
#include <span>
#include <vector>

#include "audio/beats.h"
#include "audio/envelope.h"
#include "audio/kicks.h"
#include "audio/levels.h"
#include "audio/spectrum.h"
#include "base/sound.h"

namespace starwheel {

inline constexpr int max_recording_hours = 12;
Error recording_too_long();

// What is kept of a whole sound: 5 bytes for each hop, and the times of its hits.
class Recording final : public Sound {
public:
    [[nodiscard]] double length_s() const override { return length_s_; }
    [[nodiscard]] bool is_silent() const override { return is_silent_; }
    [[nodiscard]] double bpm() const override { return beats_.bpm; }
    [[nodiscard]] double beats_at(double time_s) const override;
    [[nodiscard]] std::shared_ptr<const Envelope> envelope(const EnvelopeSpec& spec) const override;
    void waveform(double from_s, double to_s, std::span<float> heights) const override;

    // 0 if it has no beats.
    [[nodiscard]] double first_beat_s() const;
    [[nodiscard]] const std::vector<double>& kicks_s() const { return kicks_s_; }

private:
    friend class RecordingAnalyser;

    void set_beats(Beats beats);
    [[nodiscard]] double level_at(size_t band, double time_s) const;

    double length_s_ = 0;
    bool is_silent_ = true;
    std::vector<Levels> levels_;
    std::vector<uint8_t> amplitudes_;
    std::vector<double> kicks_s_;
    Beats beats_;
    std::vector<double> heard_beats_s_;  // The beats that do not fall in silence.
    size_t first_beat_ = 0;
    mutable EnvelopeCache<const Envelope> envelopes_;
};

// Analyses a whole sound, which it takes in pieces.
class RecordingAnalyser {
public:
    explicit RecordingAnalyser(SampleFormat format) : format_(format), spectra_(format) {}

    // Refuses a sound that grows past the limit on length.
    Failure push(std::span<const float> samples);
    // Refuses a sound that is empty. Nothing may be pushed afterwards.
    Result<std::shared_ptr<const Recording>> finish();

private:
    void analyse(std::span<const float> samples);

    SampleFormat format_;
    SpectrumAnalyser spectra_;
    KickDetector kick_detector_{KickDetector::Mode::recording};
    int64_t frames_ = 0;
    std::vector<PackedPowers> powers_;
    std::vector<float> accents_;
    std::vector<Kick> kicks_;
};

}  // namespace starwheel
