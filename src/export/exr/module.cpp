#include "export/exr/module.h"

#include <ImfIO.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStringAttribute.h>

#include <algorithm>

namespace starwheel {
namespace {

class MemoryStream final : public Imf::OStream {
public:
    explicit MemoryStream(Bytes& bytes) : OStream("memory"), bytes_(bytes) { bytes_.clear(); }

    void write(const char* from, int count) override {
        bytes_.resize(std::max(bytes_.size(), place_ + static_cast<size_t>(count)));
        std::copy_n(from, count, bytes_.data() + place_);
        place_ += static_cast<size_t>(count);
    }
    uint64_t tellp() override { return place_; }
    void seekp(uint64_t place) override { place_ = place; }

private:
    Bytes& bytes_;
    size_t place_ = 0;
};

// Light beyond the range is dimmed as a whole, which keeps its hue.
Imf::Rgba to_halves(const Pixel<float>& pixel) {
    constexpr auto most = static_cast<float>(HALF_MAX);
    const float gain = most / std::max({pixel.red, pixel.green, pixel.blue, most});
    return {pixel.red * gain, pixel.green * gain, pixel.blue * gain, pixel.alpha};
}

}  // namespace
}  // namespace starwheel

void starwheel_encode_exr(const starwheel::HdrImage& image, bool has_alpha,
                          const std::string& software, starwheel::Bytes& file) {
    Imf::Header header(image.size.width, image.size.height);
    header.compression() = Imf::ZIP_COMPRESSION;
    // By default, these are Rec. 709's primaries and white.
    Imf::addChromaticities(header, Imf::Chromaticities());
    header.insert("software", Imf::StringAttribute(software));

    starwheel::MemoryStream stream(file);
    constexpr int own_threads = 0;
    Imf::RgbaOutputFile output(stream, header, has_alpha ? Imf::WRITE_RGBA : Imf::WRITE_RGB,
                               own_threads);
    std::vector<Imf::Rgba> row(static_cast<size_t>(image.size.width));
    output.setFrameBuffer(row.data(), 1, 0);
    for (int y = 0; y < image.size.height; ++y) {
        std::transform(image.row(y), image.row(y) + row.size(), row.begin(), starwheel::to_halves);
        output.writePixels(1);
    }
}
