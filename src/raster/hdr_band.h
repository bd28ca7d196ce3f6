#pragma once

#include <array>
#include <vector>

#include "base/image.h"
#include "base/primitives.h"
#include "raster/band.h"
#include "raster/resolve.h"

namespace starwheel {

// The light of a few rows, with room for 65,536 times white. The units are those of `LinearRgba16`,
// in integers, so that the order of adding cannot matter. Each row is four planes: red, green, blue
// and coverage.
class alignas(64) HdrBand {
public:
    static constexpr int planes = 4;
    static constexpr int32_t most_light = (1 << 30) - 1;

    explicit HdrBand(int width)
        : width_(width),
          plane_stride_((width + 3 * margin) / margin * margin | margin),
          storage_(static_cast<size_t>(stride() * (band_rows + 2 * Band::margin) + margin)) {}

    void move_to(int top, int rows) {
        top_ = top;
        rows_ = rows;
    }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int top() const { return top_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] ptrdiff_t plane_stride() const { return plane_stride_; }
    [[nodiscard]] ptrdiff_t stride() const { return planes * plane_stride_; }
    // In the red plane. Shapes may spill over each edge as far as in a `Band`.
    [[nodiscard]] int32_t* at(int x, int y) {
        return storage_.data() + (y + Band::margin) * stride() + margin + x;
    }

    // Every pixel of it is read, so it keeps no record of where it is lit.
    static constexpr Mark* begin_marks(size_t /*most*/) { return nullptr; }
    static void end_marks(const Mark* /*end*/) {}

    // Whoever reads the finished band may put its background back, which spares the next a pass.
    std::array<int32_t, planes> background = {};
    bool is_blank = false;

private:
    static constexpr int margin = 16;  // A cache line.

    int width_;
    int top_ = 0;
    int rows_ = 0;
    ptrdiff_t plane_stride_;
    std::vector<int32_t, LineAllocator<int32_t>> storage_;
};

// What lies under a picture's brushes, in place of a flat background.
class BandSource {
public:
    virtual ~BandSource() = default;
    // Each sets every pixel of the band.
    virtual void fill(Band& band) const = 0;
    virtual void fill(HdrBand& band) const = 0;
    // Writes rows on which nothing is drawn straight to the surface. It returns false if they must
    // go through a band all the same.
    [[nodiscard]] virtual bool resolve(int top, int rows, const ResolveParams& params,
                                       const Surface& surface) const = 0;
};

// The functions below leave the coverage plane alone unless `has_alpha`.

void fill_background(HdrBand& band, bool has_alpha);

// Lays a 16-bit band over it, times `gain`, and leaves that band dark.
void merge(Band& from, float gain, bool has_alpha, HdrBand& band);

void clip_at_white(HdrBand& band, bool has_alpha);

// Writes the band's rows of the image.
void resolve(HdrBand& band, bool has_alpha, HdrImage& image);

}  // namespace starwheel
