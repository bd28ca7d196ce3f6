// The players: their frames in this process, and the real program on Xvfb and a pseudo-terminal.
#include <fmt/format.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "live/document_file.h"
#include "live/player_session.h"
#include "measure.h"
#include "scene/edit.h"
#include "terminal/ansi_encoder.h"

namespace {

std::atomic<size_t> allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(size_t bytes) {
    allocations.fetch_add(1, std::memory_order_relaxed);
    void* const memory = std::malloc(bytes);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, size_t /*bytes*/) noexcept {
    std::free(memory);
}

namespace starwheel::bench {
namespace {

constexpr const char* scenes[] = {"warp", "cruise", "spiral", "starting-soon", "outlaw"};

struct HeadlessPlayer {
    HeadlessPlayer(const char* scene, RenderOptions options)
        : session(std::move(
              *PlayerSession::open({{scene}, 0, false, 1}, in_player, std::move(options)))) {}

    void step() {
        session->update(now_s += 1.0 / 30);
        session->playback().draw();
    }

    std::unique_ptr<PlayerSession> session;
    double now_s = 0;
};

// Counted after two minutes of playing, by when every buffer has grown to its largest.
size_t allocations_in_300_frames(const char* scene) {
    HeadlessPlayer player(scene, {});
    player.session->playback().resize({640, 360});
    for (int i = 0; i < 3600; ++i) player.step();
    const size_t before = allocations;
    for (int i = 0; i < 300; ++i) player.step();
    return allocations - before;
}

double terminal_frame_ms(const char* scene) {
    HeadlessPlayer player(scene, {.coarse = true});
    CellCanvas canvas(Glyphs::blocks, ColorMode::true_color);
    AnsiEncoder encoder(ColorMode::true_color);
    Playback& playback = player.session->playback();
    playback.resize(canvas.fit({200, 50}, playback.scene(), playback.timing()));
    return time_in_turns({[&](int) {
        player.step();
        canvas.paint(playback.image());
        encoder.update(canvas);
    }})[0];
}

// The time from setting a value to its picture, as the designer does it.
double slider_ms(const char* scene) {
    DocumentFile document = *DocumentFile::open({scene});
    Playback playback({});
    playback.resize({1040, 585});
    return time_in_turns({[&](int frame) {
        document.change(with_value(document.scene(), 0, "opacity", 0.5 + frame % 32 / 64.0));
        playback.set_scene(document.scene());
        playback.draw();
    }})[0];
}

}  // namespace

void time_players() {
    fmt::print(
        "| Scene | A slider's change to its picture, ms | Allocations in 300 frames | A 200x50 "
        "terminal frame, ms | Under 1 ms |\n|---|--:|--:|--:|---|\n");
    for (const char* scene : scenes) {
        const double terminal_ms = terminal_frame_ms(scene);
        fmt::print("| `{}` | {:.1f} | {} | {:.2f} | {} |\n", scene, slider_ms(scene),
                   allocations_in_300_frames(scene), terminal_ms, verdict(terminal_ms < 1));
    }
    fmt::print("\n");
    ::setenv("STARWHEEL", STARWHEEL_PROGRAM, 1);
    ::setenv("SCRIPT", BENCH_SCENES "/../players", 1);
    if (std::system("bash \"$SCRIPT\"") != 0) throw std::runtime_error("bench/players failed");
}

}  // namespace starwheel::bench
