#pragma once

#include <deque>
#include <string>
#include <vector>

#include "scene/scene.h"
#include "starwheel/starwheel.h"

struct starwheel_scene {
    // The parameter table in C's terms, and all that it points to.
    struct Listing {
        std::vector<starwheel_parameter> rows;
        std::deque<std::string> texts;
        std::deque<std::vector<const char*>> choices;
    };

    starwheel::Scene scene;
    Listing listing;
};
