#include "frei0r/error_frame.h"

#include <algorithm>
#include <cstdio>
#include <starwheel/starwheel.hpp>

namespace starwheel::frei0r {
namespace {

// The pixel font needs no file, so this scene loads even where fonts are the problem.
constexpr const char* card = R"(
background = "#48101c"

[[layer]]
effect = "text"
font = "pixel"
font_size = 56
width = 0.9
align = "left"
)";

// The rest is lost, to keep the letters large enough to read.
std::string opening_of(const std::string& message) {
    size_t length = std::min<size_t>(message.size(), 600);
    while (length > 0 && (message[length] & 0xc0) == 0x80) --length;
    return message.substr(0, length);
}

bool draw_card(const std::string& words, const starwheel_buffer& buffer) {
    auto scene = Scene::parse(card);
    // As a value, and never as TOML: a message quotes whatever the scene held.
    if (!scene || scene->set("text", words)) return false;
    auto renderer = Renderer::create(*scene);
    return renderer && !renderer->draw(0, buffer);
}

}  // namespace

void ErrorFrame::draw(const std::string& message, const Surface& surface, uint8_t* out) {
    if (message != message_) {
        std::fprintf(stderr, "starwheel: %s\n", message.c_str());
        pixels_.resize(surface.pixels() * 4);
        if (!draw_card("Starwheel cannot draw this clip.\n\n" + opening_of(message),
                       surface.buffer(pixels_.data()))) {
            // The size itself is more than the engine takes.
            constexpr uint8_t red[] = {0x48, 0x10, 0x1c, 0xff};
            for (size_t i = 0; i < pixels_.size(); ++i) pixels_[i] = red[i % 4];
        }
        message_ = message;
    }
    std::ranges::copy(pixels_, out);
}

}  // namespace starwheel::frei0r
