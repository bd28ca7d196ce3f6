#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "audio/envelope.h"
#include "audio/kicks.h"
#include "audio/levels.h"
#include "audio/live_beats.h"
#include "audio/spectrum.h"
#include "base/sound.h"

namespace starwheel {

// A sound that is heard as it plays. One thread may `push` while another advances and draws.
class LiveSound final : public Sound {
public:
    explicit LiveSound(SampleFormat format) : spectra_(format) {}

    void push(std::span<const float> samples);
    // Makes what was heard since the last call part of the scene's past, ending at `time_s`. Call
    // it before each frame with that frame's time, which no loop wraps, and while nothing draws.
    // What has become the past never changes, so stars do not jump.
    void advance(double time_s);

    [[nodiscard]] double length_s() const override { return 0; }
    [[nodiscard]] bool is_silent() const override { return false; }
    [[nodiscard]] double bpm() const override { return 120; }
    [[nodiscard]] double beats_at(double time_s) const override;
    [[nodiscard]] std::shared_ptr<const Envelope> envelope(const EnvelopeSpec& spec) const override;
    void waveform(double from_s, double to_s, std::span<float> heights) const override;

    // The tempo as of the last `advance`, or 0 while there is no steady beat.
    [[nodiscard]] double present_bpm() const { return present_bpm_; }

private:
    class History;

    // What `push` leaves for `advance`.
    struct Heard {
        bool is_new = false;
        Levels levels = {};  // The highest since they were last taken.
        bool has_kick = false;
        double bpm = 0;
        double beat_phase = 0;
    };

    // Returns whether a beat began.
    bool count_beats(const Heard& heard, double elapsed_s);

    SpectrumAnalyser spectra_;
    KickDetector kick_detector_{KickDetector::Mode::live};
    PeakFollower peaks_{live_silence};
    LiveBeatTracker beat_tracker_;
    int64_t hops_ = 0;

    std::mutex mutex_;
    Heard heard_;

    double now_s_ = 0;
    double unheard_s_ = 0;  // Since samples last came.
    double quiet_s_ = 0;    // Since anything was audible.
    double beats_ = 0;
    double last_beat_ = 0;
    double present_bpm_ = 0;
    mutable EnvelopeCache<History> histories_;
};

}  // namespace starwheel
