#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "export/output.h"

namespace starwheel {

// A program that reads what we write. It is killed if it is destroyed before `finish`.
class Child {
public:
    // Where it finds a descriptor that is attached.
    static constexpr int attachment = 3;

    // The first argument is looked up on PATH; no shell is involved.
    static Result<std::unique_ptr<Child>> start(std::vector<std::string> arguments,
                                                int standard_output, int attached = -1);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    Failure write(std::span<const uint8_t> bytes, const Cancel& cancel);
    // Ends its input and waits for it, calling `meanwhile` now and then. Any complaint that it
    // printed counts as a failure, and is quoted.
    Failure finish(const Cancel& cancel, const std::function<void()>& meanwhile = {});

private:
    explicit Child(std::string name) : name_(std::move(name)) {}
    [[nodiscard]] std::string complaint() const;
    bool is_stuck();
    [[nodiscard]] Error failure(const std::string& how) const;

    std::string name_;
    pid_t pid_ = -1;
    int input_ = -1;
    std::optional<std::chrono::steady_clock::time_point> complained_at_;
    std::FILE* messages_ = nullptr;
};

}  // namespace starwheel
