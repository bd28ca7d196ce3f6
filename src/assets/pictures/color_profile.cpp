#include <lcms2.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "assets/pictures/codecs.h"

namespace starwheel {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using Transform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

Profile owned(cmsHPROFILE profile) {
    return {profile, cmsCloseProfile};
}

template <class ToLinear>
Profile rgb_profile(const std::array<double, 8>& xy, const ToLinear& to_linear) {
    // Each 8-bit level falls on an entry.
    std::vector<uint16_t> table(255 * 16 + 1);
    for (size_t i = 0; i < table.size(); ++i) {
        const double linear = to_linear(static_cast<double>(i) / (255 * 16));
        table[i] = static_cast<uint16_t>(std::lround(65535 * std::clamp(linear, 0.0, 1.0)));
    }
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
        cmsBuildTabulatedToneCurve16(nullptr, static_cast<uint32_t>(table.size()), table.data()),
        cmsFreeToneCurve);
    cmsToneCurve* const curves[] = {curve.get(), curve.get(), curve.get()};
    const cmsCIExyY white{xy[0], xy[1], 1};
    const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    return owned(cmsCreateRGBProfile(&white, &primaries, curves));
}

// ITU-T H.273, table 2.
std::optional<std::array<double, 8>> cicp_primaries(int code) {
    switch (code) {
        case 1:
            return srgb_chromaticities;
        case 4:
            return {{0.310, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08}};
        case 5:
            return {{0.3127, 0.3290, 0.64, 0.33, 0.29, 0.60, 0.15, 0.06}};
        case 6:
        case 7:
            return {{0.3127, 0.3290, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070}};
        case 8:
            return {{0.310, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049}};
        case 9:
            return {{0.3127, 0.3290, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046}};
        case 11:
            return {{0.314, 0.351, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060}};
        case 12:
            return {{0.3127, 0.3290, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060}};
        case 22:
            return {{0.3127, 0.3290, 0.630, 0.340, 0.295, 0.605, 0.155, 0.077}};
        default:
            return std::nullopt;
    }
}

// The two HDR curves put their reference white (ITU-R BT.2408) at 1. What is brighter is clipped.
double pq_to_linear(double signal) {
    const double root = std::pow(signal, 1 / 78.84375);
    const double ratio = std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root);
    return std::pow(ratio, 1 / 0.1593017578125) * 10000 / 203;
}

double hlg_to_linear(double signal) {
    const auto shown = [](double value) {
        const double scene = value <= 0.5
                                 ? value * value / 3
                                 : (std::exp((value - 0.55991073) / 0.17883277) + 0.28466892) / 12;
        return std::pow(scene, 1.2);
    };
    return shown(signal) / shown(0.75);
}

double srgb_to_linear(double signal) {
    return signal <= 0.04045 ? signal / 12.92 : std::pow((signal + 0.055) / 1.055, 2.4);
}

// Table 3 of the same, as a display shows it.
double (*cicp_transfer(int code))(double) {
    switch (code) {
        case 1:
        case 6:
        case 14:
        case 15:
            return [](double signal) { return std::pow(signal, 2.4); };
        case 4:
            return [](double signal) { return std::pow(signal, 2.2); };
        case 5:
            return [](double signal) { return std::pow(signal, 2.8); };
        case 8:
            return [](double signal) { return signal; };
        case 13:
            return srgb_to_linear;
        case 16:
            return pq_to_linear;
        case 17:
            return [](double signal) { return std::pow(signal, 2.6) * 52.37 / 48; };
        case 18:
            return hlg_to_linear;
        default:
            return nullptr;
    }
}

Profile cicp_profile(const ColorTags::Cicp& cicp) {
    const auto primaries = cicp_primaries(cicp.primaries);
    const auto transfer = cicp_transfer(cicp.transfer);
    if (!primaries || transfer == nullptr) return owned(nullptr);
    return rgb_profile(*primaries, [&](double signal) {
        return transfer(cicp.is_full_range ? signal
                                           : std::clamp((255 * signal - 16) / 219, 0.0, 1.0));
    });
}

Profile profile_of(const ColorTags& tags) {
    if (Profile profile = tags.cicp ? cicp_profile(*tags.cicp) : owned(nullptr)) return profile;
    if (Profile profile = owned(cmsOpenProfileFromMem(
            tags.icc_profile.data(), static_cast<uint32_t>(tags.icc_profile.size()))))
        return profile;
    if (!tags.chromaticities) return owned(nullptr);
    return rgb_profile(tags.chromaticities->xy,
                       [gamma = tags.chromaticities->gamma](double signal) {
                           return gamma > 0 ? std::pow(signal, gamma) : srgb_to_linear(signal);
                       });
}

bool is_grey(std::span<const Rgba> pixels) {
    return std::ranges::all_of(pixels, [](Rgba p) { return p.red == p.green && p.red == p.blue; });
}

// It leaves the fourth channel of its output alone. Null if the profile does not suit the pixels.
Transform transform_to_srgb(const StoredPicture& picture, std::span<const Rgba> pixels) {
    const Profile profile = profile_of(picture.color_tags);
    if (!profile) return {nullptr, cmsDeleteTransform};
    const bool is_deep = !picture.deep.pixels.empty();
    uint32_t format = is_deep ? TYPE_RGBA_16 : TYPE_RGBA_8;
    // The quick way with 16 bits interpolates a coarse table, which is far out near black.
    uint32_t flags = is_deep ? cmsFLAGS_NOOPTIMIZE : 0;
    if (picture.is_cmyk) {
        format = TYPE_CMYK_8_REV;
    } else if (cmsGetColorSpace(profile.get()) == cmsSigGrayData && is_grey(pixels)) {
        format = (is_deep ? TYPE_GRAY_16 : TYPE_GRAY_8) | EXTRA_SH(3);
        flags |= cmsFLAGS_GRIDPOINTS(255);
    }
    return {cmsCreateTransform(profile.get(), format, owned(cmsCreate_sRGBProfile()).get(),
                               TYPE_RGBA_8, INTENT_PERCEPTUAL, flags),
            cmsDeleteTransform};
}

}  // namespace

void convert_to_srgb(StoredPicture& picture) {
    Bitmap& bitmap = picture.bitmap;
    const std::span<Rgba> pixels = bitmap.indices.empty()
                                       ? std::span<Rgba>(bitmap.image.pixels)
                                       : std::span(bitmap.palette).first(bitmap.colors);
    const Image16::Pixels& deep = picture.deep.pixels;
    std::ranges::transform(deep, pixels.begin(), [](Rgba16 pixel) {
        const auto level = [](uint16_t fine) { return static_cast<uint8_t>((fine + 128) / 257); };
        return Rgba{level(pixel.red), level(pixel.green), level(pixel.blue), level(pixel.alpha)};
    });
    const Transform transform = transform_to_srgb(picture, pixels);
    if (transform) {
        cmsDoTransform(transform.get(),
                       deep.empty() ? static_cast<const void*>(pixels.data()) : deep.data(),
                       pixels.data(), static_cast<uint32_t>(pixels.size()));
    }
    if (!picture.is_cmyk) return;
    for (Rgba& pixel : pixels) {
        // Without a profile, each ink takes its share of the light, as in a browser.
        const int not_black = transform ? 255 : pixel.alpha;
        const auto left = [&](uint8_t level) {
            return static_cast<uint8_t>((level * not_black + 127) / 255);
        };
        pixel = {left(pixel.red), left(pixel.green), left(pixel.blue), 255};
    }
}

}  // namespace starwheel
