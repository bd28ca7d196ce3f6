#include "bake/bake.h"

#include <fmt/format.h>

#include "bake/dos.h"
#include "bake/source_text.h"
#include "bake/st_flashes.h"
#include "export/format.h"
#include "export/job.h"
#include "export/threads.h"

namespace starwheel {
namespace {

// The source-code formats come first, in the order of `Language`.
constexpr std::string_view bake_formats[] = {"h", "s", "asm", "json", "bin", "com"};

Error in_scene(const Error& error, const Scene& scene) {
    return error.place.origin.empty() ? error.at({scene.origin}) : error;
}

Result<Baked> bake_program(Scene scene, const BakeOptions& options, Output& output,
                           const Cancel& cancel) {
    if (!options.layout.empty())
        return Error{"a DOS program has no layout", "", {"--layout " + options.layout}};
    const auto program = dos_program(scene, !options.no_keys);
    if (!program) return in_scene(program.error(), scene);
    Baked baked{program->size(), "a DOS program"};
    if (scene.sets_size || scene.sets_fps || scene.sets_loop)
        baked.notes.emplace_back("a DOS program runs at 320x200 and 70 Hz until Esc");
    scene.sets_size = scene.sets_fps = scene.sets_loop = false;
    scene.loop = Scene().loop;
    auto clip = plan_flash_check(scene, {.threads = options.threads});
    if (!clip) return clip.error();
    if (!scene.allow_flashing) {
        if (const auto checked = run_export(*clip, cancel); !checked) return checked.error();
    }
    if (auto failure = output.write(*program, cancel)) return *failure;
    return baked;
}

Failure record_safely(BakedAnimation& animation, Layout layout, const Workers& workers) {
    record(animation, workers);
    if (workers.abandoned()) return Error{};
    const auto shows = [](const BakedFrame& points) {
        return std::ranges::any_of(points,
                                   [](const BakedPoint& point) { return point.index != 0; });
    };
    if (std::ranges::none_of(animation.frames, shows))
        return Error{"no star or bubble shows in any frame"};
    // Plain coordinates fix no picture: that is up to the program that draws them.
    if (layout == Layout::plain || animation.scene.allow_flashing) return std::nullopt;
    return check_flashing_on_st(animation, workers);
}

Result<Baked> bake_table(const Scene& scene, std::string_view format, const BakeOptions& options,
                         Output& output, const Cancel& cancel) {
    if (options.no_keys)
        return Error{"only a DOS program has keys", "name a .com file", {"--no-keys"}};
    auto animation = plan_animation(scene);
    if (!animation) return in_scene(animation.error(), scene);
    const auto layout = choose_layout(options.layout, *animation);
    if (!layout) return layout.error();

    Threads threads(options.threads);
    Workers workers = threads.workers();
    workers.abandon = &cancel;
    if (auto failure = record_safely(*animation, *layout, workers))
        return in_scene(*failure, scene);
    const BakedTable table = lay_out(*animation, *layout, workers);
    const auto language =
        static_cast<Language>(std::ranges::find(bake_formats, format) - bake_formats);
    if (auto failure = format == "bin" ? output.write(table.bytes, cancel)
                                       : write_source(language, *animation, table, output, cancel))
        return *failure;
    return Baked{table.bytes.size(),
                 fmt::format("layout {}, {} {} in {} frames of {} at {} fps", table.layout_name(),
                             animation->stars, animation->has_stars ? "stars" : "bubbles",
                             animation->frames.size(), to_string(animation->screen),
                             to_string(animation->fps)),
                 animation->notes};
}

}  // namespace

Result<Baked> bake(const Scene& scene, const BakeOptions& options, const Cancel& cancel) {
    const auto format = format_name(options.path, options.format, bake_formats);
    if (!format) return format.error();
    if (auto failure = check_not_input(options.path, options.inputs)) return *failure;
    const auto output = Output::open(options.path, *format != "bin" && *format != "com");
    if (!output) return output.error();
    auto baked = *format == "com" ? bake_program(scene, options, **output, cancel)
                                  : bake_table(scene, *format, options, **output, cancel);
    if (cancel) return interruption();
    if (!baked) return baked;
    const auto written = (*output)->commit();
    return written ? baked : written.error();
}

}  // namespace starwheel
