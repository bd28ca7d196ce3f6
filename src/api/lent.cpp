#include "api/lent.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "api/error.h"
#include "base/text.h"
#include "scene/read.h"

#ifndef __EMSCRIPTEN__
#include "assets/scene_file.h"
#endif

namespace starwheel::api {
namespace {

class LentTypeface final : public Typeface {
public:
    LentTypeface(const starwheel_assets& assets, std::string font, bool is_file)
        : assets_(assets), font_(std::move(font)), is_file_(is_file) {}

    [[nodiscard]] TextBlock measure(const Typesetting& setting) const override {
        const std::string words(setting.text);
        const starwheel_text text = text_of(setting, words);
        starwheel_text_block block{0, 0, 1};
        assets_.measure_text(assets_.user, &text, &block);
        return {{std::max(block.width, 0), std::max(block.height, 0)}, std::max(block.lines, 1)};
    }

    void draw(const Typesetting& setting, int margin, Stencil& stencil) const override {
        const std::string words(setting.text);
        const starwheel_text text = text_of(setting, words);
        assets_.draw_text(assets_.user, &text, margin, stencil.levels.data(), stencil.size.width,
                          stencil.size.height);
    }

private:
    [[nodiscard]] starwheel_text text_of(const Typesetting& setting,
                                         const std::string& words) const {
        return {font_.c_str(),          is_file_,
                words.c_str(),          setting.size,
                setting.letter_spacing, setting.most_width,
                setting.breaks_words,   static_cast<starwheel_align>(setting.align),
                setting.outline};
    }

    starwheel_assets assets_;
    std::string font_;
    bool is_file_;
};

Result<std::shared_ptr<const Bitmap>> lent_image(const starwheel_assets& assets,
                                                 const std::string& path) {
    starwheel_image lent{};
    const char* cause = assets.image(assets.user, path.c_str(), &lent);
    if (cause == nullptr && (lent.pixels == nullptr || lent.width < 1 || lent.height < 1))
        cause = "it has no pixels";
    if (cause == nullptr && lent.palette != nullptr && (lent.colors < 1 || lent.colors > 256))
        cause = "a palette has 1 to 256 colours";
    if (cause != nullptr) return Error{fmt::format("cannot read {}: {}", in_quotes(path), cause)};
    const Size size{lent.width, lent.height};
    if (auto failure = check_bitmap_size(size, path)) return *failure;

    const auto bitmap = std::make_shared<Bitmap>(Bitmap{{size}});
    if (lent.palette == nullptr) {
        std::memcpy(bitmap->image.pixels.data(), lent.pixels, size.area() * sizeof(Rgba));
    } else {
        bitmap->colors = static_cast<size_t>(lent.colors);
        std::memcpy(bitmap->palette.data(), lent.palette, bitmap->colors * sizeof(Rgba));
        bitmap->indices.assign(lent.pixels, lent.pixels + size.area());
        bitmap->look_up_colors();
    }
    return std::shared_ptr<const Bitmap>(bitmap);
}

// The functions that the host leaves out stay empty.
AssetLoader loader_from(const starwheel_assets& assets) {
    AssetLoader loader;
    if (assets.image != nullptr)
        loader.image = [assets](const std::string& path) { return lent_image(assets, path); };
    if (assets.measure_text == nullptr || assets.draw_text == nullptr) return loader;
    loader.typeface = [assets](const std::string& font,
                               bool is_file) -> Result<std::shared_ptr<const Typeface>> {
        const char* const cause = assets.check_font != nullptr
                                      ? assets.check_font(assets.user, font.c_str(), is_file)
                                      : nullptr;
        if (cause != nullptr)
            return Error{fmt::format("cannot use the font {}: {}", in_quotes(font), cause)};
        return std::shared_ptr<const Typeface>(
            std::make_shared<LentTypeface>(assets, font, is_file));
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

Failure fetch_assets(Scene& scene, const starwheel_assets* assets) {
    AssetLoader lent = assets != nullptr ? loader_from(*assets) : AssetLoader{};
#ifdef __EMSCRIPTEN__
    if (!lent.image) {
        lent.image = [](const std::string& path) {
            return Error{fmt::format("nothing lends {}", in_quotes(path))};
        };
    }
    return prepare_scene(scene, std::move(lent));
#else
    return Assets().prepare(scene, lent);
#endif
}

}  // namespace starwheel::api
