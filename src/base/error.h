#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace starwheel {

// The values are the program's exit statuses.
enum class ErrorCode { failed = 1, bad_input = 2, flashing = 3 };

// A spot in a scene file, or just the name of a file or flag when `line` is 0.
struct SourceLocation {
    std::string origin = {};
    int line = 0;
    int column = 0;  // In code points, from 1.
    std::string excerpt = {};
};

struct Error {
    std::string message;
    std::string hint = {};
    SourceLocation place = {};
    ErrorCode code = ErrorCode::bad_input;

    [[nodiscard]] Error at(SourceLocation where) const {
        return {message, hint, std::move(where), code};
    }
    // Each front end has its own way to allow flashing, which a refusal for that should name.
    [[nodiscard]] Error allowed_by(const std::string& way) const {
        return {message, code == ErrorCode::flashing && !hint.empty() ? hint + ", or " + way : hint,
                place, code};
    }
};

// The whole message as a person reads it, safe to print on a terminal.
std::string describe(const Error& error);

// Empty on success.
using Failure = std::optional<Error>;

template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() { return std::get<0>(state_); }
    const T& operator*() const { return std::get<0>(state_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    [[nodiscard]] const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

}  // namespace starwheel
