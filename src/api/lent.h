// What a host lends through starwheel_options, in the core's terms.
#pragma once

#include "base/parallel.h"
#include "scene/scene.h"
#include "starwheel/starwheel.h"

namespace starwheel::api {

Workers lent_workers(const starwheel_options& options);

// Makes the scene ready to draw. What the host does not lend comes from files, where there are any.
Failure fetch_assets(Scene& scene, const starwheel_assets* assets,
                     const starwheel_font_extras& font_extras);

}  // namespace starwheel::api
