#pragma once

#include "bake/baked_animation.h"
#include "export/writer.h"

// docs/classics.md states each layout byte by byte.
namespace starwheel {

inline constexpr int table_format_version = 1;

enum class Layout { plain, st, bubbles, compact };
inline constexpr std::string_view layout_names[] = {"plain", "st", "bubbles", "compact"};

// An empty name gives the default layout. One that cannot hold the animation is refused.
Result<Layout> choose_layout(std::string_view name, const BakedAnimation& animation);

struct BakedTable {
    Layout layout;
    Bytes bytes = {};
    size_t frame_bytes = 0;  // 0 if it is not stored by frames.
    size_t sprites_at = 0;   // 0 if it has none.

    [[nodiscard]] std::string_view layout_name() const {
        return layout_names[static_cast<size_t>(layout)];
    }
};

BakedTable lay_out(const BakedAnimation& animation, Layout layout, const Workers& workers);

}  // namespace starwheel
