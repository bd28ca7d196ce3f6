#include "assets/picture_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "assets/picture_modules.h"
#include "assets/png_file.h"
#include "base/text.h"
#include "platform/file_system.h"
#include "platform/module.h"

namespace starwheel {
namespace {

enum class PictureFormat { png, jpeg, webp, svg };
constexpr std::string_view picture_format_names[] = {"a PNG", "a JPEG", "a WebP", "an SVG"};

constexpr size_t max_compressed_bytes = 256'000'000;

// Tells the format by the file's first bytes, of which a PNG's signature takes eight.
std::optional<PictureFormat> format_of(std::string_view start) {
    if (std::string_view("\x89PNG\r\n\x1a\n").starts_with(start)) return PictureFormat::png;
    if (start.starts_with("\xff\xd8")) return PictureFormat::jpeg;
    if (start.starts_with("RIFF")) return PictureFormat::webp;
    // XML begins with a tag, white space or a byte order mark.
    if (start.find_first_of("< \t\r\n\xef\xfe\xff") == 0) return PictureFormat::svg;
    return std::nullopt;
}

// Where a scene comes from Windows or macOS, its letter case need not be the file's.
std::string hint_at_case(const std::filesystem::path& path) {
    const std::string wanted = path.filename().string();
    for (const std::string& name : names_beside(path)) {
        if (name != wanted && lower_case(name) == lower_case(wanted))
            return fmt::format("did you mean {}?", in_quotes(name));
    }
    return {};
}

Result<std::string> read_rest(std::FILE* file, std::string bytes, size_t most) {
    constexpr size_t step = 1 << 16;
    while (std::feof(file) == 0) {
        const size_t had = bytes.size();
        bytes.resize(had + step);
        bytes.resize(had + std::fread(&bytes[had], 1, step, file));
        if (std::ferror(file) != 0) return Error{std::generic_category().message(errno)};
        if (bytes.size() > most)
            return Error{fmt::format("it is over the limit of {} MB", most / 1'000'000)};
    }
    return bytes;
}

template <class Codec>
Result<const Codec*> load_codec(const std::string& module, const char* symbol) {
    constexpr bool has_modules = STARWHEEL_PICTURES;
    if (!has_modules) return Error{"this build reads only PNG"};
    const auto entry = load_module_function<const Codec*()>(module, symbol);
    if (!entry) return Error{"the part that reads it cannot be loaded: " + entry.error().message};
    return (*entry)();
}

Result<const PictureCodecs*> picture_codecs() {
    return load_codec<PictureCodecs>("starwheel-pictures", "starwheel_picture_codecs");
}

Result<Bitmap> read_svg(std::FILE* file, const std::string& start) {
    const auto bytes = read_rest(file, start, max_svg_bytes);
    if (!bytes) return bytes.error();
    const auto codec = load_codec<SvgCodec>("starwheel-svg", "starwheel_svg_codec");
    if (!codec) return codec.error();
    const auto vector = (*codec)->open(*bytes);
    if (!vector) return vector.error();
    return Bitmap{.vector = *vector};
}

Result<StoredPicture> read_stored(PictureFormat format, std::FILE* file, const std::string& start) {
    if (format == PictureFormat::png) return decode_png(file, STARWHEEL_PICTURES);
    const auto bytes = read_rest(file, start, max_compressed_bytes);
    if (!bytes) return bytes.error();
    const auto codecs = picture_codecs();
    if (!codecs) return codecs.error();
    return format == PictureFormat::jpeg ? (*codecs)->decode_jpeg(*bytes)
                                         : (*codecs)->decode_webp(*bytes);
}

Result<Bitmap> read_raster(PictureFormat format, std::FILE* file, const std::string& start) {
    auto stored = read_stored(format, file, start);
    if (!stored) return stored.error();
    if (stored->is_cmyk || !stored->color_tags.empty() || !stored->exif.empty()) {
        const auto codecs = picture_codecs();
        if (!codecs) return codecs.error();
        (*codecs)->apply_tags(*stored);
    }
    stored->bitmap.look_up_colors();
    return std::move(stored->bitmap);
}

}  // namespace

Result<std::shared_ptr<const Bitmap>> read_picture(const std::string& path) {
    const auto unreadable = [&](std::string_view kind, const Error& cause) {
        return Error{fmt::format("cannot read {} as {}: {}", in_quotes(path), kind, cause.message),
                     cause.hint};
    };
    const InputFile file = open_to_read(path);
    std::string start(png_signature_bytes, '\0');
    if (file) start.resize(std::fread(start.data(), 1, start.size(), file.get()));
    if (!file || std::ferror(file.get()) != 0) {
        const std::string cause = std::generic_category().message(errno);
        return unreadable("a picture", {cause, hint_at_case(path)});
    }
    const auto format = format_of(start);
    if (!format)
        return unreadable("a picture", {"it is not a PNG, JPEG, WebP or SVG", "convert it to one"});
    auto bitmap = format == PictureFormat::svg ? read_svg(file.get(), start)
                                               : read_raster(*format, file.get(), start);
    if (!bitmap)
        return unreadable(picture_format_names[static_cast<size_t>(*format)], bitmap.error());
    return std::make_shared<const Bitmap>(std::move(*bitmap));
}

}  // namespace starwheel
