#include "raster/resolve.h"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/resolve.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/cell-inl.h"
#include "raster/encoder-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

static_assert(group_width == cell_width);

// The band's rows of the surface.
struct Rows {
    uint32_t* first;
    ptrdiff_t stride;

    [[nodiscard]] uint32_t* at(int x, int y) const { return first + y * stride + x; }
};

HWY_INLINE void store_stamp(Bits pixels, uint32_t* top_left, ptrdiff_t stride) {
    const hn::Half<hn::ScalableTag<uint32_t>> row;
    hn::StoreU(hn::LowerHalf(row, pixels), row, top_left);
    hn::StoreU(hn::UpperHalf(row, pixels), row, top_left + stride);
}

HWY_INLINE void erase_cell(Mark cell, Bits background, const Rows rows) {
    for (int x = 0; x < cell_width; x += stamp_width)
        store_stamp(background, rows.at(cell.x + x, cell.y), rows.stride);
}

HWY_INLINE void store_pixel(uint32_t pixel, uint32_t* place) {
    std::memcpy(place, &pixel, sizeof pixel);
}

void erase(Damage::Extent extent, std::span<const Mark> marks, Bits background, const Band& band,
           const Rows rows) {
    if (extent == Damage::Extent::cells) {
        for (const Mark cell : marks) erase_cell(cell, background, rows);
    } else if (extent == Damage::Extent::pixels) {
        for (const Mark mark : marks) store_pixel(hn::GetLane(background), rows.at(mark.x, mark.y));
    } else {
        const auto width = static_cast<size_t>(band.width());
        for (int y = 0; y < band.rows(); ++y) {
            uint32_t* const row = rows.at(0, y);
            size_t x = 0;
            for (; x + lanes <= width; x += lanes) hn::StoreU(background, u32, row + x);
            for (; x < width; ++x) store_pixel(hn::GetLane(background), row + x);
        }
    }
}

// Cells that hang over an edge move inside, where they still hold every pixel that matters.
void move_cells_inside(Band& band) {
    const Mark last = mark_at(band.width() - cell_width, band.rows() - cell_height);
    for (Mark& cell : std::span(band.damage().storage.data(), band.damage().count)) {
        cell = {std::min(std::max<int16_t>(cell.x, 0), last.x),
                std::min(std::max<int16_t>(cell.y, 0), last.y)};
    }
}

// Cells overlap, so all are encoded before any is cleared. The image is far from the CPU, so that
// first loop also erases the old cells and fetches the places of the new.
template <class Encoder>
void write_cells(const Encoder encoder, Band& band, const Rows rows, const Damage& shown,
                 Bits background) {
    move_cells_inside(band);
    const std::span<const Mark> cells = band.damage().marks();
    const std::span<const Mark> old = shown.marks();
    const size_t paired =
        shown.extent == Damage::Extent::cells ? std::min(old.size(), cells.size()) : 0;
    erase(shown.extent, old.subspan(paired), background, band, rows);

    LinearRgba16* const origin = band.at(0, 0);
    const ptrdiff_t stride = band.stride();
    uint32_t* finished = band.scratch();
    for (size_t i = 0; i < cells.size(); ++i) {
        const Mark cell = cells[i];
        if (i < paired) erase_cell(old[i], background, rows);
        hwy::Prefetch(rows.at(cell.x, cell.y));
        hwy::Prefetch(rows.at(cell.x, cell.y + 1));
        for (int part = 0; part < stamps_per_group; ++part, finished += lanes) {
            const int x = cell.x + part * stamp_width;
            const LinearRgba16* const light = origin + cell.y * stride + x;
            hn::StoreU(encoder.pixels(light, light + stride,
                                      {encoder.thresholds_at(x, cell.y),
                                       encoder.thresholds_at(x, cell.y + 1)}),
                       u32, finished);
        }
    }
    finished = band.scratch();
    for (const Mark cell : cells) {
        for (int part = 0; part < stamps_per_group; ++part, finished += lanes) {
            const int x = cell.x + part * stamp_width;
            store_stamp(hn::LoadU(u32, finished), rows.at(x, cell.y), rows.stride);
            LinearRgba16* const light = origin + cell.y * stride + x;
            hn::StoreU(hn::Zero(u16), u16, channels(light));
            hn::StoreU(hn::Zero(u16), u16, channels(light + stride));
        }
    }
}

// Gathers scattered pixels so that they share vectors. They are never dithered.
template <class Encoder>
void write_pixels(const Encoder encoder, Band& band, const Rows rows) {
    constexpr size_t batch = 64;
    LinearRgba16* const origin = band.at(0, 0);
    const ptrdiff_t stride = band.stride();
    const std::span<const Mark> marks = band.damage().marks();
    uint32_t* const finished = band.scratch();
    LinearRgba16 gathered[batch];
    for (size_t first = 0; first < marks.size(); first += batch) {
        const size_t count = std::min(batch, marks.size() - first);
        for (size_t i = 0; i < count; ++i) {
            const Mark mark = marks[first + i];
            gathered[i] = origin[mark.y * stride + mark.x];
            hwy::Prefetch(rows.at(mark.x, mark.y));
        }
        for (size_t i = 0; i < count; i += lanes)
            hn::StoreU(encoder.undithered_pixels(gathered + i), u32, finished + first + i);
    }
    for (size_t i = 0; i < marks.size(); ++i) {
        store_pixel(finished[i], rows.at(marks[i].x, marks[i].y));
        origin[marks[i].y * stride + marks[i].x] = {};
    }
}

template <class Encoder>
void write(const Encoder encoder, Band& band, const Rows rows, const Damage& shown) {
    const Damage::Extent extent = band.damage().extent;
    const LinearRgba16 unlit[lanes];
    const Bits background = encoder.undithered_pixels(unlit);
    if (extent == Damage::Extent::cells) return write_cells(encoder, band, rows, shown, background);
    erase(shown.extent, shown.marks(), background, band, rows);
    write_pixels(encoder, band, rows);
}

template <class Encoder>
void write_palette(const Encoder encoder, std::span<const LinearRgba16> lights, Rgba* colors) {
    for (size_t i = 0; i < lights.size(); i += lanes) {
        const auto x = static_cast<int>(i);
        const Bits pixels =
            encoder.pixels(&lights[i], &lights[i + stamp_width],
                           {encoder.thresholds_at(x, x / dither_side),
                            encoder.thresholds_at(x + stamp_width, x / dither_side)});
        hn::StoreU(pixels, u32, reinterpret_cast<uint32_t*>(colors + i));
    }
}

}  // namespace

void resolve_palette(std::span<const LinearRgba16> lights, const ResolveParams& params,
                     Rgba* colors) {
    if (is_plain(params)) return write_palette(Encoder<true>(params), lights, colors);
    write_palette(Encoder<false>(params), lights, colors);
}

void resolve_marked(Band& band, const ResolveParams& params, const Surface& surface,
                    const Damage& shown) {
    const Rows rows{reinterpret_cast<uint32_t*>(surface.row(band.top())), surface.stride};
    if (is_plain(params)) {
        write(Encoder<true>(params), band, rows, shown);
    } else {
        write(Encoder<false>(params), band, rows, shown);
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(resolve_marked);
HWY_EXPORT(resolve_palette);

void resolve_palette(std::span<const LinearRgba16> lights, const ResolveParams& params,
                     Rgba* colors) {
    HWY_DYNAMIC_DISPATCH(resolve_palette)(lights, params, colors);
}

void resolve(Band& band, const ResolveParams& params, const Surface& surface, Damage& shown) {
    if (band.damage().extent == Damage::Extent::whole) {
        resolve_whole(band, params, surface);
    } else {
        HWY_DYNAMIC_DISPATCH(resolve_marked)(band, params, surface, shown);
    }
    std::swap(shown, band.damage());
}
}  // namespace starwheel
#endif
