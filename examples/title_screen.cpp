// A game's title screen: Starwheel draws the sky and the lettering, and the game its own ship.
// Up and Down choose, and Return prints the choice. An argument stops the clock at that second.
#include <SDL.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>
#include <starwheel/starwheel.hpp>
#include <tuple>

namespace {

constexpr int width = 1280;
constexpr int height = 720;
constexpr std::array menu{"NEW GAME", "OPTIONS", "QUIT"};

[[noreturn]] void fail(const char* message) {
    std::fprintf(stderr, "%s\n", message);
    std::exit(EXIT_FAILURE);
}

template <class T>
T must(starwheel::Result<T> result) {
    if (!result) fail(result.error.message());
    return std::move(*result);
}

// A scene and the texture that shows it.
class Picture {
public:
    Picture(SDL_Renderer* screen, const starwheel::Scene& scene, bool transparent)
        : screen_(screen),
          texture_(SDL_CreateTexture(screen, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                     width, height)) {
        starwheel_options options{};
        options.transparent = transparent;
        renderer_ = must(starwheel::Renderer::create(scene, options));
        SDL_SetTextureBlendMode(texture_, transparent ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    }

    void draw(double seconds) {
        SDL_UpdateTexture(texture_, nullptr, must(renderer_.draw_kept(seconds, width, height)),
                          4 * width);
        SDL_RenderCopy(screen_, texture_, nullptr, nullptr);
    }

private:
    SDL_Renderer* screen_;
    SDL_Texture* texture_;  // Freed with the screen.
    starwheel::Renderer renderer_;
};

starwheel::Scene lettering(size_t chosen) {
    std::string toml = R"(
        [[layer]]
        effect = "text"
        font = "pixel"
        text = "VOID RUNNER"
        font_size = 150
        letter_spacing = 0.1
        center_y = 0.15
        colors = ["#ffffff", "#a0dcff", "#3070ff"]
        glow = 0.3
        glow_color = "#2060ff"
    )";
    for (size_t i = 0; i < menu.size(); ++i) {
        const std::string item = menu[i];
        toml += R"(
            [[layer]]
            effect = "text"
            font = "pixel"
            font_size = 48
            letter_spacing = 0.15
        )";
        toml += "center_y = " + std::to_string(0.75 + 0.075 * static_cast<double>(i));
        toml += i == chosen ? "\ncolors = ['#ffd060']\ntext = '> " + item + " <'"
                            : "\ncolors = ['#a8b8dc']\ntext = '" + item + "'";
    }
    return must(starwheel::Scene::parse(toml));
}

// SDL's own lines have jagged edges. This one fades to each side.
void draw_line(SDL_Renderer* screen, SDL_FPoint from, SDL_FPoint to, SDL_Color color) {
    const float scale = 2.2F / std::max(std::hypot(to.x - from.x, to.y - from.y), 1.0F);
    const SDL_FPoint side{(to.y - from.y) * scale, (from.x - to.x) * scale};
    const SDL_Color clear{color.r, color.g, color.b, 0};
    std::vector<SDL_Vertex> vertices;
    for (const SDL_FPoint end : {from, to}) {
        vertices.push_back({{end.x - side.x, end.y - side.y}, clear, {}});
        vertices.push_back({end, color, {}});
        vertices.push_back({{end.x + side.x, end.y + side.y}, clear, {}});
    }
    constexpr int triangles[] = {0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4};
    SDL_RenderGeometry(screen, nullptr, vertices.data(), 6, triangles, 12);
}

// An icosahedron. Its edges join the corners that are 2 apart.
void draw_ship(SDL_Renderer* screen, double seconds) {
    const auto turn = [](double& a, double& b, double angle) {
        std::tie(a, b) = std::pair(a * std::cos(angle) - b * std::sin(angle),
                                   a * std::sin(angle) + b * std::cos(angle));
    };
    std::array<std::array<double, 3>, 12> corners{};
    for (size_t i = 0; i < corners.size(); ++i) {
        auto& corner = corners[i];
        corner[i / 4] = i % 2 == 0 ? 1 : -1;
        corner[(i / 4 + 1) % 3] = i % 4 < 2 ? std::numbers::phi : -std::numbers::phi;
        turn(corner[0], corner[2], 0.6 * seconds);
        turn(corner[1], corner[2], 0.25 * seconds);
    }
    const auto project = [](const std::array<double, 3>& p) {
        return SDL_FPoint{static_cast<float>(0.5 * width + 520 * p[0] / (7 + p[2])),
                          static_cast<float>(0.46 * height + 520 * p[1] / (7 + p[2]))};
    };
    for (const auto& a : corners) {
        for (const auto& b : corners) {
            if (&a >= &b || std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) > 2.1) continue;
            const auto nearness = static_cast<Uint8>(160 - 28 * (a[2] + b[2]));
            draw_line(screen, project(a), project(b), {96, 255, 208, nearness});
        }
    }
}

// Returns the choice.
const char* run(SDL_Renderer* screen, const char* held_time) {
    starwheel::Scene stars = must(starwheel::Scene::open("cruise"));
    if (const auto error = stars.set("brightness", "0.5")) fail(error.message());
    Picture sky(screen, stars, false);
    std::vector<Picture> pages;
    for (size_t i = 0; i < menu.size(); ++i) pages.emplace_back(screen, lettering(i), true);

    for (size_t chosen = 0;;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return menu.back();
            if (key == SDLK_RETURN) return menu[chosen];
            if (key == SDLK_DOWN) chosen = (chosen + 1) % menu.size();
            if (key == SDLK_UP) chosen = (chosen + menu.size() - 1) % menu.size();
        }
        const double seconds = held_time ? std::atof(held_time) : SDL_GetTicks() / 1000.0;
        SDL_RenderClear(screen);
        sky.draw(seconds);
        draw_ship(screen, seconds);
        constexpr SDL_Rect panel{440, 504, 400, 180};
        SDL_SetRenderDrawColor(screen, 4, 10, 36, 236);
        SDL_RenderFillRect(screen, &panel);
        SDL_SetRenderDrawColor(screen, 48, 112, 255, 160);
        SDL_RenderDrawRect(screen, &panel);
        pages[chosen].draw(0);
        SDL_RenderPresent(screen);
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail(SDL_GetError());
    SDL_Window* window = SDL_CreateWindow("Void Runner", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, width, height, 0);
    SDL_Renderer* screen = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (screen == nullptr) fail(SDL_GetError());
    SDL_SetRenderDrawBlendMode(screen, SDL_BLENDMODE_BLEND);
    std::puts(run(screen, argc > 1 ? argv[1] : nullptr));
    SDL_DestroyRenderer(screen);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
