// libpng's simplified interface garbles interlaced 16-bit files (1.6.39), so this uses the full
// one.
#include "assets/png_file.h"

#include <png.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace starwheel {
namespace {

// As in libpng, a gamma this near that of a screen means sRGB.
constexpr double screen_gamma = 2.2;
constexpr double gamma_slack = 0.05;

class PngDecoder {
public:
    explicit PngDecoder(std::FILE* file) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_init_io(png_, file);
        png_set_sig_bytes(png_, png_signature_bytes);
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    // libpng leaves these two by longjmp, so they hold nothing that has a destructor.
    bool read_header() {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        // The caller's limit has the better message.
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Text may unpack to any size, and is of no use here.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                    reinterpret_cast<png_const_bytep>("gAMA\0sRGB\0cHRM\0iCCP"), 4);
        // Only some versions of libpng know these, so they are taken raw.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_ALWAYS,
                                    reinterpret_cast<png_const_bytep>("cICP\0eXIf"), 2);
        png_read_info(png_, info_);
        return true;
    }

    // Into whichever of its indices, deep pixels and pixels the picture has room for.
    bool read_pixels(StoredPicture& picture) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        Bitmap& bitmap = picture.bitmap;
        const bool is_deep = !picture.deep.pixels.empty();
        const bool applies_gamma = picture.color_tags.empty();
        if (is_indexed()) {
            png_set_packing(png_);
        } else {
            // Paint programs mean sRGB by a file that states no gamma.
            if (applies_gamma) png_set_alpha_mode(png_, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
            png_set_expand(png_);
            if (!is_deep) png_set_scale_16(png_);
            if (is_deep && std::endian::native == std::endian::little) png_set_swap(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
        }
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        if (is_indexed()) read_palette(bitmap, applies_gamma);
        const auto [width, height] = size();
        for (int row = 0; row < passes * height; ++row) {
            const int y = row % height;
            png_read_row(png_,
                         is_indexed() ? &bitmap.indices[Size{width, y}.area()]
                         : is_deep    ? reinterpret_cast<png_bytep>(picture.deep.row(y))
                                      : reinterpret_cast<png_bytep>(bitmap.image.row(y)),
                         nullptr);
        }
        png_read_end(png_, info_);
        return true;
    }

    [[nodiscard]] Size size() const {
        return {static_cast<int>(png_get_image_width(png_, info_)),
                static_cast<int>(png_get_image_height(png_, info_))};
    }
    [[nodiscard]] bool is_indexed() const {
        return png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE;
    }
    [[nodiscard]] int depth() const { return png_get_bit_depth(png_, info_); }
    [[nodiscard]] const std::string& fault() const { return fault_; }

    [[nodiscard]] std::string raw_chunk(std::string_view name) const {
        png_unknown_chunkp chunks = nullptr;
        const int count = png_get_unknown_chunks(png_, info_, &chunks);
        for (const png_unknown_chunk& chunk : std::span(chunks, static_cast<size_t>(count))) {
            if (reinterpret_cast<const char*>(chunk.name) == name)
                return {chunk.data, chunk.data + chunk.size};
        }
        return {};
    }

    [[nodiscard]] ColorTags color_tags() const {
        ColorTags tags;
        if (const std::string cicp = raw_chunk("cICP"); cicp.size() == 4) {
            tags.cicp = {static_cast<uint8_t>(cicp[0]), static_cast<uint8_t>(cicp[1]),
                         cicp[3] != 0};
        }
        // libpng also says this of the well-known sRGB profiles.
        if (png_get_valid(png_, info_, PNG_INFO_sRGB) != 0) return tags;
        png_charp name = nullptr;
        png_bytep profile = nullptr;
        png_uint_32 length = 0;
        int compression = 0;
        if (png_get_iCCP(png_, info_, &name, &compression, &profile, &length) != 0)
            tags.icc_profile.assign(profile, profile + length);
        tags.chromaticities = chromaticities();
        return tags;
    }

private:
    [[nodiscard]] double gamma() const {
        double stated = 1 / screen_gamma;
        png_get_gAMA(png_, info_, &stated);
        return stated;
    }

    // Unless they are those of sRGB.
    [[nodiscard]] std::optional<ColorTags::Chromaticities> chromaticities() const {
        std::array<double, 8> xy = srgb_chromaticities;
        png_get_cHRM(png_, info_, xy.data(), &xy[1], &xy[2], &xy[3], &xy[4], &xy[5], &xy[6],
                     &xy[7]);
        if (std::ranges::equal(xy, srgb_chromaticities,
                               [](double a, double b) { return std::abs(a - b) < 0.001; }))
            return std::nullopt;
        return {{xy, std::abs(gamma() * screen_gamma - 1) > gamma_slack ? 1 / gamma() : 0}};
    }

    void read_palette(Bitmap& bitmap, bool applies_gamma) const {
        png_colorp colors = nullptr;
        png_bytep alphas = nullptr;
        int count = 0;
        int with_alpha = 0;
        png_get_PLTE(png_, info_, &colors, &count);
        png_get_tRNS(png_, info_, &alphas, &with_alpha, nullptr);
        // Whether libpng corrects the palette that it returns depends on its version.
        const double power = applies_gamma ? 1 / (gamma() * screen_gamma) : 1;
        const auto shown = [&](png_byte level) {
            return static_cast<uint8_t>(std::lround(255 * std::pow(level / 255.0, power)));
        };
        for (int i = 0; i < count; ++i) {
            bitmap.palette[bitmap.colors++] = {shown(colors[i].red), shown(colors[i].green),
                                               shown(colors[i].blue),
                                               i < with_alpha ? alphas[i] : uint8_t{255}};
        }
    }

    static void stop(png_structp png, png_const_charp fault) {
        *static_cast<std::string*>(png_get_error_ptr(png)) = fault;
        png_longjmp(png, 1);
    }

    std::string fault_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &fault_, stop,
                                              [](png_structp, png_const_charp) {});
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Result<StoredPicture> decode_png(std::FILE* file, bool with_tags) {
    PngDecoder decoder(file);
    const auto broken = [&] {
        return std::feof(file) != 0 ? cut_short() : damaged(decoder.fault());
    };
    if (!decoder.read_header()) return broken();
    const Size size = decoder.size();
    if (auto failure = check_bitmap_size(size)) return *failure;

    StoredPicture picture{{{size}}};
    if (with_tags) picture.color_tags = decoder.color_tags();
    if (decoder.is_indexed()) picture.bitmap.indices.resize(size.area());
    if (decoder.depth() == 16 && !picture.color_tags.empty()) picture.deep.resize(size);
    if (!decoder.read_pixels(picture)) return broken();
    if (with_tags) picture.exif = decoder.raw_chunk("eXIf");
    return picture;
}

}  // namespace starwheel
