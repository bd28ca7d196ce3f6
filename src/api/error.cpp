#include "api/error.h"

#include <fmt/format.h>

#include "base/text.h"

namespace starwheel::api {
namespace {

struct OwnedError : starwheel_error {
    std::string whole_text;
    std::string cause_text;
};

constexpr starwheel_error no_memory{STARWHEEL_FAILED, "error: out of memory", "out of memory", 0,
                                    0};

}  // namespace

starwheel_error* to_c(const Error& error) {
    auto* const owned = new OwnedError{
        {}, describe(error.allowed_by("set allow_flashing = true")), printable(error.message)};
    static_cast<starwheel_error&>(*owned) = {static_cast<starwheel_code>(error.code),
                                             owned->whole_text.c_str(), owned->cause_text.c_str(),
                                             error.place.line, error.place.column};
    return owned;
}

starwheel_error* out_of_memory() {
    return const_cast<starwheel_error*>(&no_memory);
}

Failure find_null(const char* function, std::initializer_list<Argument> arguments) {
    for (const Argument& argument : arguments) {
        if (argument.value == nullptr)
            return Error{fmt::format("{} is NULL", argument.name), "", {function}};
    }
    return std::nullopt;
}

}  // namespace starwheel::api

const char* starwheel_version(void) {
    return STARWHEEL_VERSION;
}

void starwheel_error_free(starwheel_error* error) {
    if (error != starwheel::api::out_of_memory())
        delete static_cast<starwheel::api::OwnedError*>(error);
}
