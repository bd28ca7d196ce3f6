#pragma once

#include "export/format.h"

namespace starwheel {

// A format that needs no encoder: the packed frames go straight to the output.
class DirectWriter : public Writer {
public:
    DirectWriter(Output& output, const Cancel& cancel) : output_(output), cancel_(cancel) {}

    Failure write(std::span<const uint8_t> bytes) final { return output_.write(bytes, cancel_); }

private:
    Output& output_;
    const Cancel& cancel_;
};

template <class Kind>
Result<std::unique_ptr<Writer>> open_direct(const Clip& /*clip*/, Output& output,
                                            const Cancel& cancel) {
    return std::unique_ptr<Writer>(std::make_unique<Kind>(output, cancel));
}

}  // namespace starwheel
