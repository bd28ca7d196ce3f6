#include "bake/bake.h"

#include "bake/dos.h"
#include "export/job.h"

namespace starwheel {

Result<Baked> bake(Scene scene, const BakeOptions& options, const Cancel& cancel) {
    if (auto failure = check_not_input(options.path, options.inputs)) return *failure;
    const auto program = dos_program(scene, !options.no_keys);
    if (!program) return program.error().at({scene.origin});
    scene.sets_size = scene.sets_fps = scene.sets_loop = false;
    auto clip = plan_screening(scene, {.threads = options.threads});
    if (!clip) return clip.error();
    if (!scene.allow_flashing) {
        if (const auto screened = run_export(*clip, cancel); !screened) return screened.error();
    }
    if (auto failure = save_file(options.path, *program)) return *failure;
    return Baked{program->size(), "a DOS program"};
}

}  // namespace starwheel
