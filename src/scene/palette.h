#pragma once

#include "scene/scene.h"

namespace starwheel {

// The scene as it is drawn: with its `palette` applied to every colour parameter, and then removed.
// Its source still has the original colours. A classic stays as it is.
Scene recolored(Scene scene);

}  // namespace starwheel
