// The program's export, a frame at a time, for studio/export/clip.ts.
#include <emscripten/em_macros.h>

#include <algorithm>

#include "api/error.h"
#include "api/lent.h"
#include "api/scene.h"
#include "export/clip_flash_check.h"
#include "export/clip_renderer.h"
#include "export/gif/fit.h"
#include "export/png/encoder.h"
#include "raster/yuv.h"
#include "scene/work.h"

using namespace starwheel;
using api::guarded;

namespace {

// In the order of `clipKinds` in clip.ts.
enum class ClipKind { video, gif, png, png_sequence };

constexpr Format clip_formats[] = {{.name = "video", .kind = Format::Kind::encoded},
                                   gif_traits,
                                   {.name = "png", .kind = Format::Kind::still},
                                   {.name = "png"}};

// `planLayout` in clip.ts.
struct ClipPlan {
    double width;
    double height;
    double frames;
    double drawn_frames;  // A video repeats these to fill its length.
    double seconds;
    const char* notes;
};

// The planes of I420, and then alpha if the clip has it.
std::unique_ptr<Packer> video_packer(bool has_alpha) {
    return packer_from([has_alpha](const ExportFrame& drawn, Bytes& planes) -> ByteView {
        const Image& image = drawn.image;
        const size_t color_bytes = yuv420_bytes(image.size);
        planes.resize(color_bytes + (has_alpha ? image.size.area() : 0));
        to_yuv420(image, planes);
        if (has_alpha) {
            std::transform(image.pixels.begin(), image.pixels.end(), &planes[color_bytes],
                           [](Rgba pixel) { return pixel.alpha; });
        }
        return planes;
    });
}

std::unique_ptr<Packer> picture_packer(const Clip& clip) {
    return packer_from(
        [encoder = PngEncoder(png_layout(clip))](const ExportFrame& drawn, Bytes& file) mutable {
            return encoder.encode(drawn.image.bytes(), file);
        });
}

}  // namespace

struct ClipJob {
    ClipJob(Clip planned, ClipKind clip_kind)
        : clip(std::move(planned)),
          kind(clip_kind),
          count(kind == ClipKind::video ? clip.period() : clip.frames) {
        for (const std::string& note : clip.notes) notes += note + '\n';
        plan = {.width = static_cast<double>(clip.size().width),
                .height = static_cast<double>(clip.size().height),
                .frames = static_cast<double>(clip.frames),
                .drawn_frames = static_cast<double>(count),
                .seconds = clip.seconds(),
                .notes = notes.c_str()};
    }

    // The first frame starts everything, so that a plan alone draws nothing.
    Failure draw_next() {
        if (next == count) return Error{"the clip has no more frames"};
        const auto& gif_style = clip.gif_style;
        if (next == 0) {
            if (kind == ClipKind::gif && !gif_style) return Error{"the GIF has not been fitted"};
            packer = gif_style                 ? gif_style->packer(clip)
                     : kind == ClipKind::video ? video_packer(clip.options.transparent)
                                               : picture_packer(clip);
            check.emplace(clip, count);
        }
        if (!renderer)
            renderer.emplace(clip, gif_style ? gif_style->needs() : WriterNeeds{}, Workers{});
        drawn.emplace(renderer->draw(next));
        return std::nullopt;
    }

    Failure pack_drawn() {
        if (!drawn) return Error{"no frame has been drawn"};
        packed = packer->pack(*drawn, buffer);
        check->sample(drawn->image, packer.get(), samples);
        if (clip.options.transparent && clip.timing.plays_once()) note_solidity(drawn->image);
        drawn.reset();
        if (auto failure = check->add(samples, next)) return failure;
        return ++next == count ? check->finish(count) : std::nullopt;
    }

    void note_solidity(const Image& image) {
        solid_in_a_row = is_opaque(image) ? solid_in_a_row + 1 : 0;
        if (solid_in_a_row > longest_solid.count)
            longest_solid = {next + 1 - solid_in_a_row, solid_in_a_row};
    }

    const Clip clip;
    const ClipKind kind;
    const int64_t count;
    std::string notes;
    ClipPlan plan{};
    std::optional<ClipRenderer> renderer;
    std::optional<ExportFrame> drawn;
    std::optional<ClipFlashCheck> check;
    std::unique_ptr<Packer> packer;
    FlashSamples samples;
    Bytes buffer;
    ByteView packed;
    int64_t next = 0;
    int64_t solid_in_a_row = 0;
    FrameRange longest_solid;
};

// `seconds` is a still's time, or else the clip's length, where 0 leaves that to the scene.
extern "C" EMSCRIPTEN_KEEPALIVE starwheel_error* studio_clip_new(const starwheel_scene* scene,
                                                                 const starwheel_assets* assets,
                                                                 ClipKind kind, int transparent,
                                                                 double seconds, ClipJob** job) {
    return guarded(__func__, {}, [&]() -> Failure {
        Scene own = scene->scene;
        own.sound = scene->sound;
        if (auto failure =
                api::HostAssets(assets).prepare(own, scene->font_extras, scene->read_text))
            return failure;
        ExportOptions options;
        options.transparent = transparent != 0;
        if (kind == ClipKind::png) options.time_s = seconds;
        if (kind != ClipKind::png && seconds > 0) options.duration_s = seconds;
        auto clip = plan_clip(std::move(own), options, clip_formats[static_cast<size_t>(kind)]);
        if (!clip) return clip.error();
        if (auto overload = check_work(clip->scene, clip->size())) return overload->error;
        *job = new ClipJob(std::move(*clip), kind);
        return std::nullopt;
    });
}

// Draws some frames of a GIF, to choose its palette and what it gives up to be small enough to
// post. The new job has only the notes of that choice.
extern "C" EMSCRIPTEN_KEEPALIVE starwheel_error* studio_clip_fit_gif(const ClipJob* planned,
                                                                     int is_size_default,
                                                                     int is_fps_chosen,
                                                                     ClipJob** job) {
    return guarded(__func__, {}, [&]() -> Failure {
        Clip clip = planned->clip;
        clip.options.is_size_default = is_size_default != 0;
        clip.options.is_fps_chosen = is_fps_chosen != 0;
        clip.notes.clear();
        fit_gif(clip, Workers{});
        *job = new ClipJob(std::move(clip), ClipKind::gif);
        return std::nullopt;
    });
}

extern "C" EMSCRIPTEN_KEEPALIVE void studio_clip_free(ClipJob* job) {
    delete job;
}

extern "C" EMSCRIPTEN_KEEPALIVE const ClipPlan* studio_clip_plan(const ClipJob* job) {
    return &job->plan;
}

extern "C" EMSCRIPTEN_KEEPALIVE starwheel_error* studio_clip_draw(ClipJob* job) {
    return guarded(__func__, {}, [&] { return job->draw_next(); });
}

// Drops the frame that was drawn, and all that was painted while a picture or a font was missing.
extern "C" EMSCRIPTEN_KEEPALIVE void studio_clip_forget_assets(ClipJob* job) {
    job->drawn.reset();
    job->renderer.reset();
}

// Packs and checks the frame that was drawn. Its bytes last until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE starwheel_error* studio_clip_pack(ClipJob* job,
                                                                  const uint8_t** bytes) {
    return guarded(__func__, {}, [&] {
        Failure failure = job->pack_drawn();
        *bytes = job->packed.data();
        return failure;
    });
}

extern "C" EMSCRIPTEN_KEEPALIVE size_t studio_clip_packed_size(const ClipJob* job) {
    return job->packed.size();
}

// Of a transition that has been packed: the middle of its longest run of solid frames. Otherwise 0.
extern "C" EMSCRIPTEN_KEEPALIVE double studio_clip_cut_seconds(const ClipJob* job) {
    const FrameRange solid = job->longest_solid;
    return solid.count < job->count ? job->clip.fps().seconds(2 * solid.first + solid.count) / 2
                                    : 0;
}
