// Whole jobs, each through the real program, beside what users do now.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <stdexcept>

#include "base/text.h"
#include "commands.h"
#include "measure.h"
#include "rivals/rivals.h"

namespace starwheel::bench {
namespace {

namespace fs = std::filesystem;
using Pipe = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

constexpr Size video_size{1920, 1080};
constexpr int video_frames = 600;

Pipe open_pipe(const std::string& command, const char* mode) {
    return {::popen(command.c_str(), mode), ::pclose};
}

// The size of all the files in that job's folder.
double megabytes(int job) {
    double bytes = 0;
    for (const auto& file : fs::directory_iterator(std::to_string(job)))
        bytes += static_cast<double>(file.file_size());
    return bytes / 1e6;
}

// Fills a frame of RGB, with one byte to spare.
using Source = std::function<void(int frame, std::vector<uint8_t>& rgb)>;

Source cairo_discs() {
    auto target =
        std::make_shared<rivals::Target>(rivals::Target{video_size.width, video_size.height, 2000});
    return
        [target, draw = rivals::cairoStars(*target, false)](int frame, std::vector<uint8_t>& rgb) {
            draw(frame);
            uint8_t* out = rgb.data();
            for (const uint32_t bgra : target->pixels) {
                const uint32_t pixel = __builtin_bswap32(bgra) >> 8;
                std::memcpy(out, &pixel, 4);
                out += 3;
            }
        };
}

Source our_discs() {
    auto player = std::make_shared<Player>(workload_scene("discs"), Overrides{{"loop", "10"}});
    return [player](int frame, std::vector<uint8_t>& rgb) {
        (*player)(frame);
        uint8_t* out = rgb.data();
        for (const Rgba& pixel : player->frame.image().pixels) {
            std::memcpy(out, &pixel, 4);
            out += 3;
        }
    };
}

Job pipe_to_x264(Source source, std::string file) {
    return [source = std::move(source), file = std::move(file)] {
        const Pipe ffmpeg = open_pipe(
            "ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s 1920x1080 -r 60 -i - -c:v libx264 "
            "-crf 18 -preset medium -pix_fmt yuv420p " +
                file,
            "w");
        std::vector<uint8_t> rgb(3 * video_size.area() + 1);
        for (int frame = 0; frame < video_frames; ++frame) {
            source(frame, rgb);
            std::fwrite(rgb.data(), rgb.size() - 1, 1, ffmpeg.get());
        }
    };
}

double psnr(const std::string& file, const Source& source) {
    const Pipe ffmpeg =
        open_pipe("ffmpeg -v error -i " + file +
                      " -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -",
                  "r");
    std::vector<uint8_t> exact(3 * video_size.area() + 1);
    std::vector<uint8_t> decoded(exact.size() - 1);
    int64_t squares = 0;
    for (int frame = 0; frame < video_frames; ++frame) {
        source(frame, exact);
        if (std::fread(decoded.data(), decoded.size(), 1, ffmpeg.get()) != 1)
            throw std::runtime_error(file + " is too short");
        for (size_t i = 0; i < decoded.size(); ++i)
            squares += int64_t{exact[i] - decoded[i]} * (exact[i] - decoded[i]);
    }
    return 10 * std::log10(255.0 * 255 * video_frames * static_cast<double>(decoded.size()) /
                           static_cast<double>(squares));
}

// Keeps the frames and the command that a render gives ffmpeg, as the script `encode`.
void record_encoder(std::string_view arguments) {
    shell(fmt::format(R"(mkdir -p fake; printf '%s\n' '#!/bin/bash' 'cat > ready.yuv' \
        'last=${{!#}}; echo recorded > "${{last#file:}}"' \
        'echo "cat ready.yuv | ffmpeg ${{*:1:$#-1}} \$1" > encode' > fake/ffmpeg; chmod +x fake/ffmpeg
        PATH=fake:$PATH ./starwheel render -q {} -o recorded.mp4)",
                      arguments))();
}

void print_row(std::string_view what, double ours, double theirs, std::string_view unit,
               const std::string& result, std::string_view target, bool met) {
    fmt::print("| {0} | {1:.3g} {3} | {2:.3g} {3} | {4} | {5} | {6} |\n", what, ours, theirs, unit,
               result, target, verdict(met));
}

std::string times(double ratio) {
    return fmt::format("{:.2f}x", ratio);
}

void print_video_heading(std::string_view job) {
    fmt::print(
        "| {} to H.264 | Ours | Theirs | Result | Target | Verdict |\n|---|--:|--:|--:|--:|---|\n",
        job);
}

void compare_preset_video(const std::string& name) {
    const std::string frames = name + " --frames 0:240";
    record_encoder(frames);
    const auto s = time_jobs(
        {render(frames + " -o 0/a.mp4"), shell("bash encode 1/a.mp4"),
         render(frames + " --format y4m -o - > /dev/null"), render(frames + " --draft -o 3/a.mp4")},
        3);
    fmt::print("\n");
    print_video_heading(fmt::format("4 s of `{}`", name));
    const double slower_s = std::max(s[1], s[2]);
    print_row(
        s[1] > s[2] ? "Time, against our encoder fed ready frames" : "Time, against drawing alone",
        s[0], slower_s, "s", times(s[0] / slower_s), "at most 1.25x", s[0] <= 1.25 * slower_s);
    print_row("`--draft`, against our default", s[3], s[0], "s", times(s[0] / s[3]), "2.5x",
              s[0] >= 2.5 * s[3]);
}

// ffmpeg's GIF of ready.rgba, whose size and rate the flags give.
Job ffmpeg_gif(std::string_view flags) {
    return shell(
        fmt::format("ffmpeg -v error -f rawvideo -pix_fmt rgba {} -i ready.rgba -lavfi "
                    "'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none' 1/a.gif",
                    flags));
}

// With no flags, a GIF chooses its own size and rate. ffmpeg is handed frames of the same.
void compare_default_gif(const std::string& name) {
    render(name + " -o chosen.gif")();
    const Pipe probe = open_pipe(
        "ffprobe -v error -show_entries stream=width,height,r_frame_rate -of csv=p=0:s=x "
        "chosen.gif",
        "r");
    std::array<char, 64> line{};
    if (std::fgets(line.data(), line.size(), probe.get()) == nullptr)
        throw std::runtime_error("cannot read chosen.gif");
    const std::string_view text = trimmed(line.data());
    const std::string_view size = text.substr(0, text.rfind('x'));
    const std::string_view fps = text.substr(size.size() + 1);
    render(fmt::format("{} --size {} --fps {} -o ready.rgba", name, size, fps))();
    const auto s = time_jobs(
        {render(name + " -o 0/a.gif"), ffmpeg_gif(fmt::format("-s {} -r {}", size, fps))}, 3);
    fmt::print(
        "| Default GIF, `{}` | {:.3f} | {:.2f} | {:.1f}x | 6x | {:.1f} | {:.2f} | 10 MB | {} |\n",
        name, s[0], s[1], s[1] / s[0], megabytes(0), megabytes(0) / megabytes(1),
        verdict(s[1] >= 6 * s[0] && megabytes(0) < 10));
}

}  // namespace

void compare_videos() {
    const ScratchFolder scratch;
    const std::string discs = "scenes/discs.toml --loop 10";
    record_encoder(discs);
    const auto s =
        time_jobs({render(discs + " -o 0/a.mp4"), pipe_to_x264(cairo_discs(), "1/a.mp4"),
                   shell("bash encode 2/a.mp4"), render(discs + " --duration 1h -o 3/a.mp4"),
                   shell("ffmpeg -v error -stream_loop 359 -i 0/a.mp4 -c copy 4/a.mp4"),
                   render(discs + " --draft -o 5/a.mp4")},
                  3);
    print_video_heading("10 s of discs 2000");
    print_row("Time, against Cairo and x264", s[0], s[1], "s", times(s[1] / s[0]), "5x",
              s[1] >= 5 * s[0]);
    const double ours_db = psnr("0/a.mp4", our_discs());
    const double their_db = psnr("1/a.mp4", cairo_discs());
    print_row("RGB PSNR, each against its own source", ours_db, their_db, "dB",
              fmt::format("{:+.2f} dB", ours_db - their_db), "-0.5 dB", ours_db >= their_db - 0.5);
    print_row("Size", megabytes(0), megabytes(1), "MB", times(megabytes(0) / megabytes(1)),
              "at most 1.5x", megabytes(0) <= 1.5 * megabytes(1));
    print_row("Time, against our encoder fed ready frames", s[0], s[2], "s", times(s[0] / s[2]),
              "at most 1.25x", s[0] <= 1.25 * s[2]);
    print_row("An hour, against one loop and a second command that copies it", s[3], s[0] + s[4],
              "s", times(s[3] / (s[0] + s[4])), "at most 1x", s[3] <= s[0] + s[4]);
    print_row("`--draft`, against Cairo and x264", s[5], s[1], "s", times(s[1] / s[5]), "8x",
              s[1] >= 8 * s[5]);
    for (const char* name : {"cruise", "warp"}) compare_preset_video(name);
}

void compare_pictures() {
    const ScratchFolder scratch;
    fmt::print(
        "| Job | Ours, s | ffmpeg, s | Against it | Target | Ours, MB | Of its bytes | Limit | "
        "Verdict |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|---|\n");
    const auto row = [](std::string_view format, std::string_view name, const std::string& scene,
                        double target, double most_bytes) {
        const bool gif = format == "GIF";
        const std::string frames =
            scene + (gif ? " --loop 4 --size 640x360 --fps 50" : " --frames 0:120");
        render(frames + " -o ready.rgba")();
        const auto s =
            time_jobs({render(frames + (gif ? " -o 0/a.gif" : " -o 0/%04d.png")),
                       gif ? ffmpeg_gif("-s 640x360 -r 50")
                           : shell("cat ready.rgba | ffmpeg -v error -f rawvideo -pix_fmt rgba -s "
                                   "1920x1080 -r 50 -i - -pix_fmt rgb24 1/%04d.png")},
                      gif ? 5 : 3);
        const double share = megabytes(0) / megabytes(1);
        fmt::print("| {}, {} | {:.3f} | {:.2f} | {:.1f}x | {}x | {:.1f} | {:.2f} | {} | {} |\n",
                   format, name, s[0], s[1], s[1] / s[0], target, megabytes(0), share, most_bytes,
                   verdict(s[1] >= target * s[0] && share <= most_bytes));
    };
    for (const char* name : {"discs", "streaks"})
        row("GIF", name, fmt::format("scenes/{}.toml", name), 10, 1);
    for (const char* name : {"cruise", "warp"}) row("GIF", fmt::format("`{}`", name), name, 6, 1);
    for (const char* name : {"cruise", "warp"}) compare_default_gif(name);
    row("GIF", "spiral", "scenes/spiral.toml", 25, 1.02);
    row("GIF", "plain rays", "scenes/plain-rays.toml", 25, 1.02);
    for (const char* name : {"discs", "spiral"})
        row("PNG", name, fmt::format("scenes/{}.toml", name), 3, 1.2);
    for (const char* name : {"cruise", "warp"}) row("PNG", fmt::format("`{}`", name), name, 3, 1.2);
}

void time_baking() {
    const ScratchFolder scratch;
    fmt::print(
        "| Baking 10,000 stars over 1,000 frames | MB | Seconds | Under 1 s "
        "|\n|---|--:|--:|---|\n");
    constexpr std::pair<const char*, const char*> tables[] = {
        {"stos --set lifetime=20 --set speed=0.4", "bin"},
        {"stos --set lifetime=20 --set speed=0.4 --layout compact", "bin"},
        {"stos --set lifetime=20 --set speed=0.4", "s"},
        {"cruise --loop 20", "bin"},
        {"parallax --loop 20 --layout st", "bin"},
        {"outlaw --loop 14.286", "bin"}};
    for (const auto& [scene, format] : tables) {
        const double s =
            time_jobs({shell(fmt::format("./starwheel bake -q {} --set count=10000 -o 0/a.{}",
                                         scene, format))},
                      5)[0];
        fmt::print("| `{}`, as .{} | {:.0f} | {:.2f} | {} |\n", scene, format, megabytes(0), s,
                   verdict(s < 1));
    }
}

}  // namespace starwheel::bench
