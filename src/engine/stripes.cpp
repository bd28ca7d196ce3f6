#include "engine/stripes.h"

#include <algorithm>
#include <vector>

#include "engine/flash_rules.h"
#include "engine/flash_sampler.h"

namespace starwheel {
namespace {

// Luminance, averaged over cells of about 1/360 of the shorter side.
struct LuminanceMap {
    Size size;
    std::vector<float> cells;
};

LuminanceMap luminance_map(const Image& image, Matte matte) {
    const int step = std::max(1, image.size.shorter_side() / 360);
    LuminanceMap map{{image.size.width / step, image.size.height / step}, {}};
    map.cells.resize(map.size.area());
    const FlashSampler converter({1, 1});
    std::vector<FlashColor> row;
    const float per_cell = 1 / static_cast<float>(step * step);
    for (int y = 0; y < map.size.height * step; ++y) {
        converter.light_of({image.row(y), Size{map.size.width, step}.area()}, matte, row);
        float* const cells = &map.cells[Size{map.size.width, y / step}.area()];
        for (size_t x = 0; x < row.size(); ++x)
            cells[x / static_cast<size_t>(step)] += per_cell * row[x].luminance();
    }
    return map;
}

// Where one band ends and the next begins, along a line of `length` cells that are `stride` apart.
std::vector<size_t> band_edges(const float* line, size_t length, size_t stride) {
    std::vector<size_t> edges;
    LuminanceSwing swing{line[0], line[0]};
    int heading = 0;
    for (size_t i = 1; i < length; ++i) {
        if (const int turn = swing.follow(line[i * stride], heading)) {
            heading = turn;
            edges.push_back(i);
        }
    }
    return edges;
}

// Stars and grain also give edges. Stripes differ in that each band is about as wide as the last,
// and wider than a cell.
void mark_stripes(const float* line, size_t length, size_t stride, uint8_t* marks) {
    constexpr size_t fewest_bands = 10;  // Between edges: one more lies beyond each end.
    constexpr size_t most_width_ratio = 4;
    const std::vector<size_t> edges = band_edges(line, length, stride);
    const auto width = [&](size_t band) { return edges[band + 1] - edges[band]; };
    const auto continues = [&](size_t band) {
        const size_t narrower = std::min(width(band - 1), width(band));
        return narrower > 1 &&
               std::max(width(band - 1), width(band)) <= most_width_ratio * narrower;
    };
    for (size_t first = 0, end = 0; first + 1 < edges.size(); first = end) {
        end = first + 1;
        while (end + 1 < edges.size() && continues(end)) ++end;
        if (end - first < fewest_bands) continue;
        for (size_t i = edges[first]; i < edges[end]; ++i) marks[i * stride] = 1;
    }
}

double striped_share_over(const Image& image, Matte matte) {
    const LuminanceMap map = luminance_map(image, matte);
    const auto width = static_cast<size_t>(map.size.width);
    const auto height = static_cast<size_t>(map.size.height);
    std::vector<uint8_t> marks(map.cells.size());
    for (size_t y = 0; y < height; ++y)
        mark_stripes(&map.cells[y * width], width, 1, &marks[y * width]);
    for (size_t x = 0; x < width; ++x) mark_stripes(&map.cells[x], height, width, &marks[x]);
    return static_cast<double>(std::count(marks.begin(), marks.end(), 1)) /
           static_cast<double>(marks.size());
}

}  // namespace

bool has_stripes(const Image& image) {
    constexpr double most_share = 0.25;
    return striped_share_over(image, Matte::black) > most_share ||
           (!is_opaque(image) && striped_share_over(image, Matte::white) > most_share);
}

}  // namespace starwheel
