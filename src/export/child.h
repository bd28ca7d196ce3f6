#pragma once

#include <sys/types.h>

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
    // Ends its input and waits for it, calling `meanwhile` now and then. A failure quotes what it
    // printed.
    Failure finish(const Cancel& cancel, const std::function<void()>& meanwhile = {});
    // Otherwise anything that it prints counts as a failure.
    void allow_chatter() { chatty_ = true; }

private:
    explicit Child(std::string name) : name_(std::move(name)) {}
    [[nodiscard]] Error failure(const std::string& how) const;

    std::string name_;
    pid_t pid_ = -1;
    int input_ = -1;
    bool chatty_ = false;
    std::FILE* messages_ = nullptr;
};

}  // namespace starwheel
