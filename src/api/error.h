#pragma once

#include <exception>
#include <initializer_list>
#include <new>

#include "base/error.h"
#include "starwheel/starwheel.h"

namespace starwheel::api {

starwheel_error* to_c(const Error& error);
starwheel_error* out_of_memory();

struct Argument {
    const char* name;
    const void* value;
};
Failure find_null(const char* function, std::initializer_list<Argument> arguments);

// The boundary: runs a body that returns a Failure, once no argument is null.
template <class Body>
starwheel_error* guarded(const char* function, std::initializer_list<Argument> arguments,
                         const Body& body) noexcept {
    const auto run = [&] {
        Failure failure = find_null(function, arguments);
        if (!failure) failure = body();
        return failure ? to_c(*failure) : nullptr;
    };
#ifdef __cpp_exceptions
    try {
        try {
            return run();
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception& error) {
            return to_c({.message = error.what(), .code = ErrorCode::failed});
        }
    } catch (...) {
        return out_of_memory();
    }
#else
    return run();
#endif
}

}  // namespace starwheel::api
