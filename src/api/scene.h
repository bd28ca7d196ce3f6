#pragma once

#include <forward_list>
#include <string>
#include <vector>

#include "scene/scene.h"
#include "starwheel/starwheel.h"

struct starwheel_scene {
    // The parameter table in C's terms, and all that it points to.
    struct Listing {
        std::vector<starwheel_parameter> rows;
        std::forward_list<std::string> texts;
        std::forward_list<std::vector<const char*>> choices;
    };

    starwheel::Scene scene;
    Listing listing;
    starwheel_font_extras font_extras = {};
    starwheel_read_text read_text = nullptr;
    std::shared_ptr<const starwheel::Sound> sound = {};  // Lent.
};
