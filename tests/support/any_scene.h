// Random values and scenes from the parameter table, for use inside a RapidCheck property.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/scene.h"

namespace starwheel::test {

int any_below(int limit);
double any_share();
// A number is often an end of its range, and often near 0, where slow fields are.
Constant any_constant(const Param& param);

enum class Purpose {
    reading,  // All that the table allows.
    drawing,  // Small frames and few stars, and values that suit each other.
    flowing,  // That, in a loop, and with nothing that is meant to jump.
};

struct AnyScene {
    struct Written {
        std::optional<size_t> layer;
        std::string key;
        Literal value;
    };

    Scene scene;
    std::vector<Written> written;
};

AnyScene any_scene(Purpose purpose);

// Lends the picture that these scenes name.
Failure prepare_any(Scene& scene);

}  // namespace starwheel::test
