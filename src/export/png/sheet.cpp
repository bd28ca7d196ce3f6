// Frames in a grid on one or more pages, with an atlas in TexturePacker's JSON.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "base/text.h"
#include "export/file_set.h"
#include "export/format.h"
#include "export/png/encoder.h"

namespace starwheel {
namespace {

constexpr int64_t most_frames = 65536;

class SheetWriter final : public FileSetWriter {
public:
    using FileSetWriter::FileSetWriter;

    [[nodiscard]] std::unique_ptr<Packer> packer() const override {
        return packer_from([](const Shot& shot, Bytes& /*buffer*/) { return shot.image.bytes(); });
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
        return add_file(
            page_name(page) + ".png",
            PngEncoder({page_.size, clip_.options.transparent}).encode(page_.bytes(), file));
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
        return in_quotes(fmt::format("{}-{:04}", stem_, index));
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
                           in_quotes(page_name(page) + ".png"), sides(page_size(page)));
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
            others.push_back(in_quotes(page_name(other) + ".json"));
        return fmt::format(
            "{{\n  \"frames\": {{{}}},\n  \"animations\": {{{}: [{}]}},\n"
            "  \"meta\": {{{}, {}, \"related_multi_packs\": [{}]}}\n}}\n",
            frames_of(page, true), in_quotes(stem_), fmt::join(names, ", "), about(),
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

    std::string stem_ = std::filesystem::path(clip_.options.path).stem();
    Size cell_ = clip_.size();
    Size most_{clip_.options.max_texture / cell_.width, clip_.options.max_texture / cell_.height};
    int64_t per_page_ = static_cast<int64_t>(most_.area());
    int64_t pages_ = (clip_.frames + per_page_ - 1) / per_page_;
    Image page_;
};

Failure check_sheet(const Clip& clip) {
    const SourceLocation flag{"--sheet"};
    const int most = clip.options.max_texture;
    if (clip.options.path == "-") return Error{"a sheet is several files", "name one", flag};
    if (clip.frames > most_frames)
        return Error{fmt::format("a sheet has at most {} frames, not {}", most_frames, clip.frames),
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
                              .open = open_file_set<SheetWriter>};

}  // namespace starwheel
