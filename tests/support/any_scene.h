// Random values and scenes from the parameter table, for use inside a RapidCheck property.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/scene.h"

namespace starwheel::test {

int any_below(int limit);
double any_share();
// Numbers favour the ends of their range, and values near 0, which make slow starfields.
Constant any_constant(const Param& param);

enum class Purpose {
    reading,  // All that the table allows.
    drawing,  // Small frames and few stars, and values that suit each other.
    flowing,  // As `drawing`, but looped, and with nothing that is meant to jump.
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

// Prepares such a scene, supplying the picture that it may name.
Failure prepare_any(Scene& scene);

}  // namespace starwheel::test
