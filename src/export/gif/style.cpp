// The bytes of a GIF. The browser studio compiles this too.
#include <algorithm>
#include <cmath>
#include <set>
#include <variant>
#include <vector>

#include "base/sound.h"
#include "export/clip_renderer.h"
#include "export/gif/gif.h"
#include "export/gif/lossy_lzw.h"
#include "export/gif/lzw.h"

namespace starwheel {
namespace {

using Frames = GifStyle::Frames;

int bits_for(size_t entries) {
    int bits = 2;
    while (size_t{1} << bits < entries) ++bits;
    return bits;
}

template <class Palette>
void append_table(Bytes& out, const Palette& palette, int bits) {
    const size_t end = out.size() + (size_t{3} << bits);
    for (const auto color : palette) out.insert(out.end(), {color.red, color.green, color.blue});
    out.resize(end);
}

void keep_changes(ByteView now, uint8_t gap, uint8_t* __restrict before) {
    for (size_t i = 0; i < now.size(); ++i) before[i] = now[i] == before[i] ? gap : now[i];
}

class GifPacker final : public Packer {
public:
    GifPacker(const Clip& clip, const GifStyle& style)
        : clip_(clip),
          style_(style),
          mapper_(style.palette, style.threshold),
          has_gaps_(clip.options.transparent && style.frames != Frames::cycled),
          gap_(static_cast<uint8_t>(style.palette.size())),
          is_layered_(!has_gaps_ && (style.frames == Frames::changes || style.tolerance > 0)),
          bits_(bits_for(style.palette.size() + (has_gaps_ || is_layered_ ? 1 : 0))),
          rate_control_(style.rate_control) {
        if (style.tolerance > 0) lossy_coder_.emplace(style.palette, has_gaps_);
        shown_.fill(clear_pixel);
        std::transform(style.palette.begin(), style.palette.end(), shown_.begin(), [](Color color) {
            return Rgba{color.red, color.green, color.blue, 255};
        });
    }

    [[nodiscard]] Reduced reduced() const override {
        if (lossy_coder_) return {lossy_coder_->shown(), &shown_};
        return style_.frames == Frames::cycled ? Reduced{} : Reduced{previous_, &shown_};
    }

    void recall(const ExportFrame& drawn) override { mapper_.map(drawn.image.pixels, previous_); }

    ByteView pack(const ExportFrame& drawn, Bytes& out) override {
        out.clear();
        if (drawn.index == 0) start_file(out);
        append_control(drawn.index, out);
        style_.frames == Frames::cycled ? append_cycled(drawn, out) : append_mapped(drawn, out);
        if (drawn.index + 1 == clip_.frames) out.push_back(';');
        if (rate_control_) rate_control_->add_frame(out.size());
        return out;
    }

private:
    void append_size(Bytes& out) const {
        append_little_endian(out, clip_.size().width, 2);
        append_little_endian(out, clip_.size().height, 2);
    }

    void start_file(Bytes& out) const {
        constexpr int table_of_8_bit_colors = 0xf0;
        constexpr uint8_t endless[] = {3, 1, 0, 0, 0};
        out = {'G', 'I', 'F', '8', '9', 'a'};
        append_size(out);
        out.insert(out.end(), {static_cast<uint8_t>(table_of_8_bit_colors | (bits_ - 1)),
                               has_gaps_ ? gap_ : uint8_t{0}, 0});
        append_table(out, style_.palette, bits_);
        if (clip_.timing.plays_once()) return;
        append(out, bytes_of("!\xff\x0bNETSCAPE2.0"));
        append(out, endless);
    }

    [[nodiscard]] bool is_changes(int64_t index) const { return is_layered_ && index > 0; }

    void append_control(int64_t index, Bytes& out) const {
        // A frame with gaps is wiped before the next, which would otherwise pile up on it.
        constexpr int stays = 1 << 2;
        constexpr int is_wiped = 2 << 2;
        const bool see_through = has_gaps_ || is_changes(index);
        out.insert(out.end(),
                   {'!', 0xf9, 4,
                    static_cast<uint8_t>((has_gaps_ ? is_wiped : stays) | (see_through ? 1 : 0))});
        append_little_endian(
            out, std::max(clip_.ticks_of(index, gif_ticks_per_second), least_gif_delay), 2);
        out.insert(out.end(), {see_through ? gap_ : uint8_t{0}, 0, ',', 0, 0, 0, 0});
        append_size(out);
    }

    // Indices that have not changed are not compressed again.
    void append_cycled(const ExportFrame& drawn, Bytes& out) {
        constexpr uint8_t own_table_of_256 = 0x87;
        const bool shared =
            std::equal(drawn.palette->begin(), drawn.palette->end(), style_.palette.begin(),
                       style_.palette.end(), [](Rgba own, Color color) {
                           return Color{own.red, own.green, own.blue} == color;
                       });
        out.push_back(shared ? 0 : own_table_of_256);
        if (!shared) append_table(out, *drawn.palette, 8);
        if (!std::equal(drawn.indices.begin(), drawn.indices.end(), indices_.begin(),
                        indices_.end())) {
            indices_.assign(drawn.indices.begin(), drawn.indices.end());
            compressed_.clear();
            coder_.compress(indices_, 8, 0, compressed_);
        }
        append(out, compressed_);
    }

    void append_mapped(const ExportFrame& drawn, Bytes& out) {
        out.push_back(0);
        mapper_.map(drawn.image.pixels, indices_);
        if (lossy_coder_) {
            lossy_coder_->compress(drawn.image, indices_, bits_,
                                   rate_control_ ? rate_control_->tolerance() : style_.tolerance,
                                   out);
        } else if (is_changes(drawn.index)) {
            keep_changes(indices_, gap_, previous_.data());
            coder_.compress(previous_, bits_, gap_, out);
        } else {
            coder_.compress(indices_, bits_, has_gaps_ ? gap_ : 0, out);
        }
        std::swap(indices_, previous_);
    }

    const Clip& clip_;
    const GifStyle& style_;
    ColorMapper mapper_;
    LzwCoder coder_;
    std::optional<LossyLzwCoder> lossy_coder_;
    bool has_gaps_;
    uint8_t gap_;
    bool is_layered_;  // Gaps show the frame before.
    int bits_;
    std::optional<GifRateControl> rate_control_;
    ShownPalette shown_;
    Bytes indices_;
    Bytes previous_;
    Bytes compressed_;
};

bool can_cycle(const ExportFrame& drawn) {
    return drawn.palette != nullptr && !drawn.indices.empty() &&
           std::all_of(drawn.palette->begin(), drawn.palette->end(),
                       [](Rgba color) { return color.alpha == 255; });
}

// Flat bands change only at their edges, so their changes are far smaller than their indices.
bool mostly_stays(const Clip& clip, const ShownPalette& first, ClipRenderer& renderer) {
    if (clip.timing.has_native_size() || clip.frames == 1) return false;
    const ExportFrame next = renderer.draw(1);
    if (next.palette == nullptr) return false;
    const auto staying =
        std::count_if(next.indices.begin(), next.indices.end(),
                      [&](uint8_t index) { return first[index] == (*next.palette)[index]; });
    return 2 * staying > std::ssize(next.indices);
}

std::set<const Envelope*> followed_envelopes(Scene& scene) {
    std::set<const Envelope*> envelopes;
    const auto add_field = [&](auto* field) {
        if constexpr (requires { field->track(); }) {
            envelopes.insert(field->track().envelope.get());
        } else if constexpr (requires { field->curve(); }) {
            envelopes.insert(field->curve().track().envelope.get());
        }
    };
    for (const Param& param : scene.params()) std::visit(add_field, param.field);
    for (Layer& layer : scene.layers) {
        for (const Param& param : layer.params()) std::visit(add_field, param.field);
    }
    envelopes.erase(nullptr);
    return envelopes;
}

// Where each value that follows a sound is least, is most, and is at steps between. A hit is so
// short that evenly spread frames may all miss it.
std::set<int64_t> frames_across_hits(const Clip& clip) {
    std::set<int64_t> frames;
    if (!clip.scene.listens()) return frames;
    Scene scene = clip.scene;
    std::vector<double> values(static_cast<size_t>(clip.frames));
    for (const Envelope* const envelope : followed_envelopes(scene)) {
        for (size_t i = 0; i < values.size(); ++i)
            values[i] = envelope->at(clip.timing.reduce(clip.time_of(static_cast<int64_t>(i))));
        const auto [least, most] = std::minmax_element(values.begin(), values.end());
        constexpr int steps = 6;
        for (int step = 0; step <= steps; ++step) {
            const double wanted = std::lerp(*least, *most, 1.0 * step / steps);
            const auto is_nearer = [&](double a, double b) {
                return std::abs(a - wanted) < std::abs(b - wanted);
            };
            frames.insert(std::min_element(values.begin(), values.end(), is_nearer) -
                          values.begin());
        }
    }
    return frames;
}

// A classic may replay from its start, and has told all its colours long before this.
int64_t sampled_span(const Clip& clip) {
    return clip.timing.has_own_clock() ? std::min<int64_t>(clip.frames, 4096) : clip.frames;
}

}  // namespace

// Even steps could all fall on a beat, and miss what lies between beats.
int64_t sampled_frame(const Clip& clip, int64_t sample, int64_t samples) {
    const int64_t hundredths = 100 * sample + 62 * sample % 100;
    return hundredths * sampled_span(clip) / (100 * samples);
}

int gif_colors(const Clip& clip) {
    const double bits = 2 + 6.0 * clip.quality() / default_quality;
    return std::min(static_cast<int>(std::lround(std::exp2(bits))), 256);
}

GifStyle::GifStyle(const Clip& clip, int most_colors, bool may_cycle, const Workers& workers)
    : colors(most_colors), threshold{clip.has_hard_pixels()} {
    ClipRenderer renderer(clip, {.few_colors = true}, workers);
    if (const ExportFrame drawn = renderer.draw(0);
        may_cycle && colors == 256 && can_cycle(drawn)) {
        const ShownPalette first = *drawn.palette;
        if (!mostly_stays(clip, first, renderer)) {
            frames = Frames::cycled;
            for (const Rgba color : first) palette.push_back({color.red, color.green, color.blue});
            return;
        }
    }
    Histogram histogram(threshold);
    const int64_t samples = std::min<int64_t>(clip.frames, 8);
    const std::set<int64_t> hits = frames_across_hits(clip);
    std::vector<int64_t> sampled(hits.begin(), hits.end());
    for (int64_t i = 0; i < samples; ++i) sampled.push_back(sampled_frame(clip, i, samples));
    for (const int64_t index : sampled) {
        const ExportFrame drawn = renderer.draw(index);
        histogram.add(drawn.image.pixels);
        if (drawn.palette != nullptr) histogram.add(*drawn.palette);
    }
    // An index is kept for gaps, unless that alone would cost the exact colours.
    const auto entries = static_cast<size_t>(colors);
    const bool exact = !clip.options.transparent && histogram.colors() == entries;
    palette = histogram.palette(exact ? entries : entries - 1);
    if (exact || clip.options.transparent || clip.frames == 1) return;

    // Leaving out what stays pays over a haze, but doubles the marks of stars on a flat sky.
    GifStyle other = *this;
    other.frames = Frames::changes;
    GifPacker whole(clip, *this);
    GifPacker changes(clip, other);
    const int64_t middle = std::max<int64_t>(sampled_span(clip) / 2, 1);
    changes.recall(renderer.draw(middle - 1));
    const ExportFrame drawn = renderer.draw(middle);
    Bytes bytes;
    const size_t whole_bytes = whole.pack(drawn, bytes).size();
    if (changes.pack(drawn, bytes).size() < whole_bytes) frames = Frames::changes;
}

void GifStyle::allow_loss(double levels) {
    tolerance = levels;
    if (palette.size() == 256) palette.pop_back();  // To make room for gaps.
}

WriterNeeds GifStyle::needs() const {
    if (tolerance > 0) return {.few_colors = true, .in_order = true};
    return {.few_colors = true,
            .previous_frame = frames == Frames::changes,
            .many_packers = true,
            .run = 12};
}

std::unique_ptr<Packer> GifStyle::packer(const Clip& clip) const {
    return std::make_unique<GifPacker>(clip, *this);
}

}  // namespace starwheel
