// libpng's simplified interface garbles interlaced 16-bit files (1.6.39), so this uses the full
// one.
#include "assets/png_file.h"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "base/text.h"

namespace starwheel {
namespace {

class PngDecoder {
public:
    // The file is just past its signature.
    explicit PngDecoder(std::FILE* file) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_init_io(png_, file);
        png_set_sig_bytes(png_, 8);
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    // libpng leaves these two by longjmp, so they hold nothing that has a destructor.
    bool read_header() {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        // The caller's limit has the better message.
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Text and profiles may unpack to any size, and are of no use here.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                    reinterpret_cast<png_const_bytep>("gAMA\0sRGB"), 2);
        png_read_info(png_, info_);
        return true;
    }

    bool read_pixels(Bitmap& bitmap) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        if (is_indexed()) {
            png_set_packing(png_);
        } else {
            // Paint programs mean sRGB by a file that states no gamma.
            png_set_alpha_mode(png_, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
        }
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        if (is_indexed()) read_palette(bitmap);
        const auto [width, height] = bitmap.image.size;
        for (int row = 0; row < passes * height; ++row) {
            const int y = row % height;
            png_read_row(png_,
                         is_indexed() ? &bitmap.indices[Size{width, y}.area()]
                                      : reinterpret_cast<png_bytep>(bitmap.image.row(y)),
                         nullptr);
        }
        png_read_end(png_, nullptr);
        return true;
    }

    [[nodiscard]] Size size() const {
        return {static_cast<int>(png_get_image_width(png_, info_)),
                static_cast<int>(png_get_image_height(png_, info_))};
    }
    [[nodiscard]] bool is_indexed() const {
        return png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE;
    }
    [[nodiscard]] const std::string& fault() const { return fault_; }

private:
    void read_palette(Bitmap& bitmap) const {
        png_colorp colors = nullptr;
        png_bytep alphas = nullptr;
        int count = 0;
        int with_alpha = 0;
        png_get_PLTE(png_, info_, &colors, &count);
        png_get_tRNS(png_, info_, &alphas, &with_alpha, nullptr);
        // Whether libpng corrects the palette that it returns depends on its version.
        constexpr double screen_gamma = 2.2;
        double gamma = 1 / screen_gamma;
        png_get_gAMA(png_, info_, &gamma);
        const auto shown = [&](png_byte level) {
            return static_cast<uint8_t>(
                std::lround(255 * std::pow(level / 255.0, 1 / (gamma * screen_gamma))));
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

// Where a scene comes from Windows or macOS, its letter case need not be the file's.
std::string hint_at_case(const std::filesystem::path& path) {
    std::error_code error;
    for (std::filesystem::directory_iterator other("." / path.parent_path(), error), end;
         !error && other != end; other.increment(error)) {
        const std::string name = other->path().filename();
        if (name != path.filename() && lower_case(name) == lower_case(path.filename().native()))
            return fmt::format("did you mean {}?", in_quotes(name));
    }
    return {};
}

}  // namespace

Result<std::shared_ptr<const Bitmap>> read_png(const std::string& path) {
    const auto unreadable = [&](const std::string& cause, const std::string& hint = "") {
        return Error{fmt::format("cannot read {} as a PNG: {}", in_quotes(path), cause), hint};
    };
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
    std::string start(8, '\0');
    if (file) start.resize(std::fread(start.data(), 1, start.size(), file.get()));
    if (!file || std::ferror(file.get()) != 0) {
        const std::string cause = std::generic_category().message(errno);
        return unreadable(cause, hint_at_case(path));
    }
    if (!std::string_view("\x89PNG\r\n\x1a\n").starts_with(start)) {
        return unreadable(start.starts_with("\xff\xd8\xff") ? "it is a JPEG" : "it is not one",
                          "convert it to PNG");
    }

    PngDecoder decoder(file.get());
    const auto broken = [&] {
        return unreadable(std::feof(file.get()) != 0
                              ? "the file is cut short"
                              : fmt::format("the file is damaged ({})", decoder.fault()));
    };
    if (!decoder.read_header()) return broken();
    if (auto failure = check_bitmap_size(decoder.size(), path)) return *failure;
    const auto bitmap = std::make_shared<Bitmap>(Bitmap{{decoder.size()}});
    if (decoder.is_indexed()) bitmap->indices.resize(decoder.size().area());
    if (!decoder.read_pixels(*bitmap)) return broken();
    bitmap->look_up_colors();
    return std::shared_ptr<const Bitmap>(bitmap);
}

}  // namespace starwheel
