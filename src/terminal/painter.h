#pragma once

#include <string>

#include "terminal/canvas.h"

namespace starwheel {

// Writes what turns the cells on a terminal into new ones.
class Painter {
public:
    explicit Painter(Inks inks) : inks_(inks) {}

    // After this, nothing is assumed of the terminal.
    void forget() { shown_.clear(); }
    // Empty if nothing differs. It lasts until the next call.
    std::string_view update(const CellCanvas& canvas);

private:
    static constexpr uint32_t unknown = UINT32_MAX;

    // A cell as the terminal is told it.
    struct Shown {
        char32_t glyph;
        uint32_t ink;
        uint32_t paper;

        bool operator==(const Shown&) const = default;
    };

    [[nodiscard]] uint32_t code_of(Color color) const;
    [[nodiscard]] Shown shown_as(const Cell& cell) const;
    char* put_cell(Shown cell, char* out);
    char* put_color(char layer, uint32_t code, char* out) const;

    Inks inks_;
    std::vector<Shown> shown_;
    std::string bytes_;
    uint32_t ink_ = unknown;
    uint32_t paper_ = unknown;
};

}  // namespace starwheel
