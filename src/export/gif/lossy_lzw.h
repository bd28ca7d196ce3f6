#pragma once

#include <array>
#include <vector>

#include "export/gif/code_writer.h"
#include "export/gif/palette.h"

namespace starwheel {

// GIF's LZW, for frames that may be a little off. A string goes on while the table has a longer one
// whose colour is close enough, and a pixel that is still close enough is left as it is.
class LossyLzwCoder {
public:
    // The index after the palette's last is a gap. It is clear if the GIF is transparent, and
    // otherwise shows the frame before.
    LossyLzwCoder(const Colors& palette, bool is_transparent);

    // Takes the frames in order, each with the indices of its nearest colours. `tolerance` is the
    // error allowed in a smooth area, in levels of 255.
    void compress(const Image& image, ByteView nearest, int bits, double tolerance, Bytes& out);
    // The indices that a player shows after the last frame.
    [[nodiscard]] ByteView shown() const { return shown_; }

private:
    // A string of the table. A code of 0 stands for none.
    struct Node {
        Rgba last;  // Its last colour, with the index in place of alpha.
        uint16_t next_sibling;
        uint16_t first_child;  // Of those that add a colour.
        uint16_t gap_child;
    };

    void set_limits(const Image& image, double tolerance);
    void find_gaps(const Image& image, ByteView nearest);
    [[nodiscard]] uint16_t closest_child(uint16_t code, Rgba pixel, uint8_t nearest,
                                         int limit) const;
    void add_string(uint16_t code, uint16_t prefix, uint8_t index);

    bool is_transparent_;
    uint8_t gap_;
    std::array<Node, most_lzw_codes> nodes_ = {};
    Bytes packed_;

    // For each pixel.
    Bytes luma_;
    std::vector<int> limits_;  // The squared distance that it may be off.
    Bytes may_be_gap_;
    Bytes shown_;
    std::vector<Rgba> shown_colors_;  // As a node holds them.
};

}  // namespace starwheel
