#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/image.h"
#include "base/time.h"
#include "export/output.h"

namespace starwheel {

// What is being written.
struct Clip {
    Size size;
    FrameRate fps;
    int64_t frames = 0;
    bool transparent = false;
    Size indexed_size = {};  // A classic's own screen.
};

// One frame as the renderer left it.
struct Shot {
    const Image& image;
    const IndexedImage* indexed = nullptr;  // For classics.
};

class Writer {
public:
    virtual ~Writer() = default;
    // A frame's bytes, in `buffer` or in the shot. Many threads call this at once.
    [[nodiscard]] virtual std::span<const uint8_t> pack(const Shot& shot,
                                                        std::vector<uint8_t>& buffer) const = 0;
    // Takes those bytes, frame after frame.
    virtual Failure write(std::span<const uint8_t> bytes) = 0;
    virtual Failure finish() { return std::nullopt; }
};

struct Format {
    std::string_view name;  // Also its extension.
    bool has_alpha = false;
    bool is_still = false;
    bool is_video = false;
    // Refuses a clip that the format cannot hold; null if it holds any.
    Failure (*check)(const Clip& clip) = nullptr;
    Result<std::unique_ptr<Writer>> (*open)(const Clip& clip, Output& output,
                                            const Cancel& cancel) = nullptr;
};

extern const Format indexed_format;
extern const Format mp4_format;
extern const Format png_format;
extern const Format rgba_format;
extern const Format y4m_format;

// The format named, or if `name` is empty, that of the path's extension.
Result<const Format*> choose_format(const std::string& name, const std::string& path);
Failure check_clip(const Format& format, const Clip& clip);

}  // namespace starwheel
