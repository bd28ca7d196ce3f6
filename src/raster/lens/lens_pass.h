#pragma once

#include <optional>

#include "raster/hdr_band.h"
#include "raster/lens/scatter.h"
#include "raster/lens/stored_light.h"

namespace starwheel {

// What the kernels of a lens work from.
struct LensFrame {
    LensSettings settings;
    bool has_alpha = false;
    StoredLight light;
    std::optional<Scatter> scatter;
    float sharp_share = 1;
    // The vignette is a Gaussian, so it is the product of one for columns and one for rows.
    FloatPlane column_gains;
    FloatPlane row_gains;
    std::vector<float> noise;  // Each row of grain is a stretch of this.

    [[nodiscard]] bool scatters() const { return settings.bloom > 0 || settings.flare > 0; }
    [[nodiscard]] int step() const { return scatter ? scatter->step() : 1; }
    [[nodiscard]] const float* noise_for_row(int y) const;
};

// Stands between light and encoding. It takes the whole picture in bands, since bloom needs all of
// it, and then gives it back in bands as the lens shows it.
class LensPass final : public BandSource {
public:
    LensPass(Size size, Workers workers);

    void begin(const LensSettings& settings, bool has_alpha);
    // Each band, in any order.
    void gather(HdrBand& band, size_t worker);
    void finish_gathering();

    void fill(Band& band) const override;
    // Without the filmic response and posterizing, which are for a display.
    void fill(HdrBand& band) const override;
    [[nodiscard]] bool resolve(int top, int rows, const ResolveParams& params,
                               const Surface& surface) const override;

private:
    void update_vignette();
    void make_noise();

    Size size_;
    Workers workers_;
    LensFrame frame_;
    std::optional<float> vignette_;    // The one that the gains are for.
    std::vector<FloatPlane> scratch_;  // For each worker.
    // What each band's last rows add to the first samples of the band below.
    FloatPlane overlaps_;
};

// The kernels. `overlaps` has three rows for each band.
void store_band(HdrBand& band, LensFrame& frame, FloatPlane& scratch, FloatPlane& overlaps);
void apply_lens(const LensFrame& frame, int top, int rows, const ResolveParams& params,
                const Surface& surface);
void apply_lens(const LensFrame& frame, Band& band);
void apply_lens(const LensFrame& frame, HdrBand& band);
void posterize(const LensFrame& frame, Band& band);

}  // namespace starwheel
