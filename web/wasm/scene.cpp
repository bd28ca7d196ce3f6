// The C API tells this only in the parameter table, which the package's module leaves out.
#include "api/scene.h"

extern "C" int page_allows_flashing(const starwheel_scene* scene) {
    return scene->scene.allow_flashing ? 1 : 0;
}
