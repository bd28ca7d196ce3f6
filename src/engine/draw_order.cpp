#include "engine/draw_order.h"

#include <algorithm>

namespace starwheel {

std::vector<DrawStep> draw_order(std::span<const LayerDepth> layers) {
    std::vector<DrawStep> steps;
    for (size_t i = 0; i < layers.size(); ++i) {
        if (!layers[i].camera) {
            steps.push_back({i});
            continue;
        }
        std::vector<size_t> group;
        std::vector<size_t> titles;
        for (size_t j = 0; j < layers.size(); ++j) {
            if (layers[j].camera != layers[i].camera) continue;
            group.push_back(j);
            if (layers[j].depth) titles.push_back(j);
        }
        std::stable_sort(titles.begin(), titles.end(),
                         [&](size_t a, size_t b) { return *layers[a].depth > *layers[b].depth; });
        const auto depths_of = [&](size_t slice) {
            return Range{slice < titles.size() ? *layers[titles[slice]].depth : all_depths.least,
                         slice > 0 ? *layers[titles[slice - 1]].depth : all_depths.most};
        };
        if (!layers[i].depth)
            steps.push_back({i, 0, layers[i].can_be_sliced ? depths_of(0) : all_depths});
        for (size_t slice = 1; i == group.back() && slice <= titles.size(); ++slice) {
            steps.push_back({titles[slice - 1]});
            for (const size_t j : group) {
                if (layers[j].can_be_sliced) steps.push_back({j, slice, depths_of(slice)});
            }
        }
    }
    return steps;
}

}  // namespace starwheel
