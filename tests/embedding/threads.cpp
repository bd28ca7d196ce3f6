// Draws each preset named on a thread of its own, and prints the last frames as RGBA.
#include <cstdio>
#include <starwheel/starwheel.hpp>
#include <string>
#include <thread>

namespace {

// The preset, by way of changes that are undone.
starwheel::Result<starwheel::Scene> edited_and_restored(const char* name) {
    auto scene = starwheel::Scene::open(name);
    auto document = starwheel::Document::create(*scene);
    if (!document) return scene;
    for (int step = 0; step < 2; ++step) {
        starwheel::Error error = step == 0 ? scene->set_number("1.opacity", 0.25)
                                           : scene->set_color("background", {255, 0, 0});
        if (error) return {starwheel::Scene(), std::move(error)};
        document->change(*scene, step > 0);
    }
    document->undo();
    return document->scene();
}

void draw(const char* name, std::vector<uint8_t>& pixels) {
    auto scene = edited_and_restored(name);
    // The flash check draws hundreds of frames, so only a light scene takes it.
    auto renderer = std::string(name) == "retro" ? starwheel::Renderer::create(*scene)
                                                 : starwheel::Renderer::create_unchecked(*scene);
    if (!renderer || starwheel::presets().empty() || scene->parameters().empty()) {
        std::fprintf(stderr, "%s\n", (scene ? renderer.error : scene.error).message());
        return;
    }
    pixels.resize(size_t{160} * 90 * 4);
    for (const double seconds : {0.0, 3.0, 1.5}) {
        if (renderer->draw(seconds, {pixels.data(), 160, 90, 0, STARWHEEL_RGBA})) pixels.clear();
    }
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<std::vector<uint8_t>> frames(static_cast<size_t>(argc));
    std::vector<std::thread> threads;
    for (size_t i = 1; i < frames.size(); ++i)
        threads.emplace_back(draw, argv[i], std::ref(frames[i]));
    for (std::thread& thread : threads) thread.join();
    for (size_t i = 1; i < frames.size(); ++i)
        std::fwrite(frames[i].data(), 1, frames[i].size(), stdout);
}
