#include "api/lent.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/error.h"
#include "api/lent_picture.h"
#include "api/lent_typeface.h"
#include "base/text.h"
#include "scene/read.h"

namespace starwheel::api {
namespace {

// The functions that the host leaves out stay empty.
AssetLoader loader_from(const starwheel_assets& assets, const starwheel_font_extras& font_extras) {
    AssetLoader loader;
    if (assets.measure_text == nullptr || assets.draw_text == nullptr) return loader;
    loader.typeface = [assets, font_extras](const std::string& font, bool is_file) {
        return lent_typeface(assets, font_extras, font, is_file);
    };
    return loader;
}

}  // namespace

// No exception may cross the host's frames, so each task's waits until all have returned.
Workers lent_workers(const starwheel_options& options) {
    if (options.threads < 2 || options.parallel_for == nullptr) return {};
    using Task = std::function<void(size_t)>;
    return {std::min(static_cast<size_t>(options.threads), Workers::most_useful),
            [run = options.parallel_for, user = options.user](size_t count, const Task& task) {
                struct Context {
                    const Task& task;
                    std::atomic<bool> failed = false;
                } context{task};
                const auto call = [](void* pointer, int index) {
                    Context& own = *static_cast<Context*>(pointer);
                    starwheel_error* const error = guarded("", {}, [&] {
                        own.task(static_cast<size_t>(index));
                        return Failure{};
                    });
                    if (error != nullptr) own.failed = true;
                    starwheel_error_free(error);
                };
                run(user, static_cast<int>(count), call, &context);
#ifdef __cpp_exceptions
                if (context.failed) throw std::bad_alloc();
#endif
            }};
}

Failure HostAssets::prepare(Scene& scene, const starwheel_font_extras& font_extras,
                            starwheel_read_text read_text) {
    AssetLoader lent = loader_from(assets_, font_extras);
    if (read_text != nullptr) {
        lent.text = [&](const std::string& path, size_t /*most_bytes*/) -> Result<std::string> {
            const char* text = nullptr;
            if (const char* const cause = read_text(assets_.user, path.c_str(), &text))
                return Error{cause};
            return std::string(text != nullptr ? text : "");
        };
    }
    if (assets_.image != nullptr) {
        lent.image = [this](const std::string& path) -> Result<std::shared_ptr<const Bitmap>> {
            if (auto known = images_[path].lock()) return known;
            auto image = lent_image(assets_, path);
            if (image) images_[path] = *image;
            return image;
        };
    }
#ifdef __EMSCRIPTEN__
    if (!lent.image) {
        lent.image = [](const std::string& path) {
            return Error{fmt::format("nothing lends {}", in_quotes(path))};
        };
    }
    return prepare_scene(scene, std::move(lent));
#else
    return files_.prepare(scene, lent);
#endif
}

}  // namespace starwheel::api
