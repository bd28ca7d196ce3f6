// What a host lends through starwheel_options, in the core's terms.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "base/parallel.h"
#include "scene/scene.h"
#include "starwheel/starwheel.h"

#ifndef __EMSCRIPTEN__
#include "assets/scene_file.h"
#endif

namespace starwheel::api {

Workers lent_workers(const starwheel_options& options);

// A renderer's pictures and fonts. What the host does not lend comes from files, where there are
// any. Each is taken once, for as long as the scenes go on naming it.
class HostAssets {
public:
    explicit HostAssets(const starwheel_assets* assets)
        : assets_(assets != nullptr ? *assets : starwheel_assets{}) {}

    // Makes the scene ready to draw.
    Failure prepare(Scene& scene, const starwheel_font_extras& font_extras,
                    starwheel_read_text read_text);
    void forget() { *this = HostAssets(&assets_); }

private:
    starwheel_assets assets_;
    std::map<std::string, std::weak_ptr<const Bitmap>> images_;
#ifndef __EMSCRIPTEN__
    Assets files_;
#endif
};

}  // namespace starwheel::api
