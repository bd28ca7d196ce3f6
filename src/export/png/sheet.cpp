// Frames in a grid on one or more pages, with an atlas in TexturePacker's JSON.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "base/text.h"
#include "export/file_set.h"
#include "export/format.h"
#include "export/png/encoder.h"
#include "export/png/signature.h"
#include "export/sequence_name.h"
#include "scene/source_map.h"

namespace starwheel {
namespace {

constexpr int64_t most_sheet_frames = 65536;

// The labels differ so that the sheet `a` does not take the sheet `a-1` for one of its pages.
constexpr std::string_view only_page_label = "sheet";
constexpr std::string_view numbered_page_label = "sheet page";

// A file's name as a JSON string. JSON is UTF-8, so any other name is percent-encoded, which is
// how the engines' loaders must ask for it.
std::string json_name(const std::string& name) {
    if (is_utf8(name)) return in_quotes(name);
    std::string url;
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        url += byte < 0x80 && letter != '%' ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return in_quotes(url);
}

std::string stem_of(const Clip& clip) {
    return std::filesystem::path(clip.options.path).stem().string();
}

class SheetWriter final : public FileSetWriter {
public:
    using FileSetWriter::FileSetWriter;

    [[nodiscard]] std::unique_ptr<Packer> packer() const override {
        return packer_from(
            [](const ExportFrame& drawn, Bytes& /*buffer*/) { return drawn.image.bytes(); });
    }

    Failure write(int64_t index, ByteView bytes) override {
        const int64_t page = index / per_page_;
        if (index % per_page_ == 0) {
            page_.size = page_size(page);
            page_.pixels.assign(page_.size.area(),
                                clip_.options.transparent ? Rgba{} : Rgba{0, 0, 0, 255});
        }
        const Rect cell = cell_of(index);
        const auto* const pixels = reinterpret_cast<const Rgba*>(bytes.data());
        for (int y = 0; y < cell_.height; ++y) {
            std::copy_n(pixels + Size{cell_.width, y}.area(), cell_.width,
                        page_.row(cell.top + y) + cell.left);
        }
        if (index + 1 < end_of(page)) return std::nullopt;
        Bytes file;
        PngEncoder({page_.size, clip_.options.transparent}).encode(page_.bytes(), file);
        sign_png(file, pages_ == 1 ? only_page_label : numbered_page_label);
        return add_file(page_name(page) + ".png", file);
    }

    // Both engines read one page's atlas. Of several, PixiJS follows the first to the rest, and
    // Phaser wants one file that lists them all.
    Result<Written> finish(const Progress& /*progress*/) override {
        for (int64_t page = 0; page < pages_; ++page) {
            if (auto failure = add_file(page_name(page) + ".json", bytes_of(page_atlas(page))))
                return *failure;
        }
        if (pages_ == 1) return commit(fmt::format("{}.png and {}.json", path_of(stem_), stem_));
        if (auto failure = add_file(stem_ + ".json", bytes_of(multi_atlas()))) return *failure;
        return commit(fmt::format("{}.png to {}.png, and {}.json", path_of(page_name(0)),
                                  page_name(pages_ - 1), stem_));
    }

private:
    [[nodiscard]] bool is_our_atlas(const std::string& path) const {
        constexpr uint64_t largest_atlas = 1 << 26;
        const std::string text = read_end_of_file(path, largest_atlas);
        const auto has = [&](const std::string& part) {
            return text.find(part) != std::string::npos;
        };
        return has(R"("meta": {"app": "Starwheel", )") &&
               (has(R"("animations": {)" + json_name(stem_)) ||
                has(R"("filename": )" + frame_name(0)));
    }

    [[nodiscard]] Result<std::vector<std::string>> find_leftovers() const override {
        const std::filesystem::path named = std::filesystem::path(clip_.options.path).filename();
        std::vector<std::string> leftovers;
        for (const std::string& name : names_beside(clip_.options.path)) {
            const bool is_atlas = name.ends_with(".json");
            const std::string ending = is_atlas ? ".json" : ".png";
            const auto page = SequenceName{stem_ + '-', 0, ending}.number_in(name);
            if (!page && name != stem_ + ending) continue;
            const std::string path = path_of(name);
            const bool is_ours =
                is_atlas ? is_our_atlas(path)
                         : png_label(path) == (page ? numbered_page_label : only_page_label) &&
                               is_signed_and_unchanged(path);
            const bool is_replaced = page ? pages_ > 1 && *page < pages_ : is_atlas || pages_ == 1;
            if (is_ours && !is_replaced) leftovers.push_back(path);
            if (is_replaced && !is_ours && name != named) {
                return Error{"the sheet would replace this file, which is not from an earlier one",
                             "move it away, or choose another name",
                             {path}};
            }
        }
        return leftovers;
    }

    [[nodiscard]] int64_t end_of(int64_t page) const {
        return std::min((page + 1) * per_page_, clip_.frames);
    }

    // Columns and rows, as near to a square of pixels as the limit allows.
    [[nodiscard]] Size grid_of(int64_t page) const {
        const auto count = static_cast<int>(end_of(page) - page * per_page_);
        const auto square =
            static_cast<int>(std::ceil(std::sqrt(1.0 * count * cell_.height / cell_.width)));
        const int columns = std::clamp(square, (count + most_.height - 1) / most_.height,
                                       std::min(most_.width, count));
        return {columns, (count + columns - 1) / columns};
    }

    [[nodiscard]] Size page_size(int64_t page) const {
        return {grid_of(page).width * cell_.width, grid_of(page).height * cell_.height};
    }

    [[nodiscard]] Rect cell_of(int64_t index) const {
        const int columns = grid_of(index / per_page_).width;
        const auto place = static_cast<int>(index % per_page_);
        return {place % columns * cell_.width, place / columns * cell_.height, cell_};
    }

    [[nodiscard]] std::string page_name(int64_t page) const {
        return pages_ == 1 ? stem_ : fmt::format("{}-{}", stem_, page);
    }

    [[nodiscard]] std::string frame_name(int64_t index) const {
        return json_name(fmt::format("{}-{:04}", stem_, index));
    }

    [[nodiscard]] std::string frames_of(int64_t page, bool keyed) const {
        std::vector<std::string> frames;
        for (int64_t index = page * per_page_; index < end_of(page); ++index) {
            const Rect cell = cell_of(index);
            frames.push_back(fmt::format(
                R"({0}"frame": {{"x": {1}, "y": {2}, {3}}}, "rotated": false, "trimmed": false, )"
                R"("spriteSourceSize": {{"x": 0, "y": 0, {3}}}, "sourceSize": {{{3}}}, "duration": {4}}})",
                keyed ? frame_name(index) + ": {" : R"({"filename": )" + frame_name(index) + ", ",
                cell.left, cell.top, sides(cell_), clip_.ticks_of(index, 1000)));
        }
        return fmt::format("\n    {}\n  ", fmt::join(frames, ",\n    "));
    }

    static std::string sides(Size size) {
        return fmt::format(R"("w": {}, "h": {})", size.width, size.height);
    }

    [[nodiscard]] std::string image_of(int64_t page) const {
        return fmt::format(R"("image": {}, "format": "RGBA8888", "size": {{{}}}, "scale": 1)",
                           json_name(page_name(page) + ".png"), sides(page_size(page)));
    }

    [[nodiscard]] std::string about() const {
        return fmt::format(R"("app": "Starwheel", "frameRate": {:.8g}, "premultipliedAlpha": {})",
                           clip_.fps().per_second(), clip_.options.premultiplied);
    }

    [[nodiscard]] std::string page_atlas(int64_t page) const {
        std::vector<std::string> names;
        for (int64_t index = page * per_page_; index < end_of(page); ++index)
            names.push_back(frame_name(index));
        std::vector<std::string> others;
        for (int64_t other = 1; page == 0 && other < pages_; ++other)
            others.push_back(json_name(page_name(other) + ".json"));
        return fmt::format(
            "{{\n  \"frames\": {{{}}},\n  \"animations\": {{{}: [{}]}},\n"
            "  \"meta\": {{{}, {}, \"related_multi_packs\": [{}]}}\n}}\n",
            frames_of(page, true), json_name(stem_), fmt::join(names, ", "), about(),
            image_of(page), fmt::join(others, ", "));
    }

    [[nodiscard]] std::string multi_atlas() const {
        std::vector<std::string> textures;
        for (int64_t page = 0; page < pages_; ++page)
            textures.push_back(
                fmt::format(R"({{{}, "frames": [{}]}})", image_of(page), frames_of(page, false)));
        return fmt::format("{{\n  \"textures\": [{}],\n  \"meta\": {{{}}}\n}}\n",
                           fmt::join(textures, ", "), about());
    }

    std::string stem_ = stem_of(clip_);
    Size cell_ = clip_.size();
    Size most_{clip_.options.max_texture / cell_.width, clip_.options.max_texture / cell_.height};
    int64_t per_page_ = static_cast<int64_t>(most_.area());
    int64_t pages_ = (clip_.frames + per_page_ - 1) / per_page_;
    Image page_;
};

bool has_sheet_already(const Clip& clip) {
    const std::string stem = stem_of(clip);
    return std::ranges::any_of(names_beside(clip.options.path), [&](const std::string& name) {
        return name == stem + ".png" || name == stem + ".json";
    });
}

Failure check_sheet(const Clip& clip) {
    const SourceLocation flag{"--sheet"};
    const int most = clip.options.max_texture;
    if (clip.options.path == "-") return Error{"a sheet is several files", "name one", flag};
    if (clip.frames > most_sheet_frames)
        return Error{
            fmt::format("a sheet has at most {} frames, not {}", most_sheet_frames, clip.frames),
            "", flag};
    if (std::max(clip.size().width, clip.size().height) <= most) return std::nullopt;
    return Error{fmt::format("a frame of {} does not fit a page of {} pixels a side",
                             to_string(clip.size()), most),
                 "raise --max-texture; else the nearest is " +
                     to_string(fitted_within(clip.size(), {most, most})),
                 flag};
}

}  // namespace

constexpr Format sheet_format{.name = "sheet",
                              .has_alpha = true,
                              .size = Size{256, 256},
                              .check = check_sheet,
                              .open = open_file_set<SheetWriter>,
                              .has_files_already = has_sheet_already};

}  // namespace starwheel
