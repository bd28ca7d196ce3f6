#pragma once

#include <string>
#include <vector>

#include "export/output.h"
#include "scene/scene.h"

namespace starwheel {

// What a user asks of a bake. Whatever is left out follows from the path and the scene.
struct BakeOptions {
    std::string path = {};
    std::string format = {};
    std::string layout = {};
    bool no_keys = false;
    int threads = 0;
    std::vector<std::string> inputs = {};  // The files that the scene came from.
};

struct Baked {
    uint64_t bytes = 0;  // The size of the program or the table, and not of its source text.
    std::string contents;
    std::vector<std::string> notes = {};
};

// Writes a table or a DOS program. A failure leaves an existing file as it was.
Result<Baked> bake(const Scene& scene, const BakeOptions& options, const Cancel& cancel);

}  // namespace starwheel
