// Draws each preset named on a thread of its own, and prints the last frames as RGBA.
#include <cstdio>
#include <starwheel/starwheel.hpp>
#include <thread>

namespace {

void draw(const char* name, std::vector<uint8_t>& pixels) {
    auto scene = starwheel::Scene::open(name);
    auto renderer = starwheel::Renderer::create(*scene);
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
