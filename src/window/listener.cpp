#include "window/listener.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"

namespace starwheel {
namespace {

Error cannot_listen() {
    return {fmt::format("there is no sound device to listen to ({})", SDL_GetError()),
            "connect a microphone, or play a file with --audio",
            {"--listen"},
            ErrorCode::failed};
}

// The whole name of the one input whose name is or holds `part`.
Result<std::string> find_input(const std::string& part) {
    std::vector<std::string> all;
    std::vector<std::string> matches;
    for (int i = 0, count = SDL_GetNumAudioDevices(1); i < count; ++i) {
        const char* const name = SDL_GetAudioDeviceName(i, 1);
        if (name == nullptr) continue;
        if (lower_case(name) == lower_case(part)) return std::string(name);
        all.emplace_back(name);
        if (lower_case(name).find(lower_case(part)) != std::string::npos)
            matches.emplace_back(name);
    }
    if (matches.size() == 1) return matches.front();
    std::vector<std::string>& choices = matches.empty() ? all : matches;
    std::ranges::transform(choices, choices.begin(), in_quotes);
    return Error{matches.empty() ? "no sound input has this in its name"
                                 : "several sound inputs have this in their names",
                 choices.empty() ? "there are none"
                                 : fmt::format("choose from: {}", fmt::join(choices, ", ")),
                 {"--device " + part}};
}

}  // namespace

Result<std::unique_ptr<Listener>> Listener::open(const std::string& device,
                                                 std::shared_ptr<LiveSound> sound) {
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Starwheel");
    // A sound server's loopback of what the computer plays is called a monitor.
    SDL_SetHint(SDL_HINT_AUDIO_INCLUDE_MONITORS, "1");
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return cannot_listen();
    const Result<std::string> name = device.empty() ? Result<std::string>("") : find_input(device);
    if (!name) return name.error();
    std::unique_ptr<Listener> listener(new Listener(std::move(sound)));
    // A buffer of 5 ms.
    const SDL_AudioSpec wanted{.freq = format.rate,
                               .format = AUDIO_F32SYS,
                               .channels = format.channels,
                               .silence = 0,
                               .samples = 256,
                               .padding = 0,
                               .size = 0,
                               .callback = take,
                               .userdata = listener.get()};
    listener->device_ =
        SDL_OpenAudioDevice(name->empty() ? nullptr : name->c_str(), 1, &wanted, nullptr, 0);
    if (listener->device_ == 0) return cannot_listen();
    SDL_PauseAudioDevice(listener->device_, 0);
    return listener;
}

Listener::~Listener() {
    if (device_ != 0) SDL_CloseAudioDevice(device_);
}

void Listener::take(void* self, uint8_t* bytes, int count) {
    static_cast<Listener*>(self)->sound_->push(
        {reinterpret_cast<const float*>(bytes), static_cast<size_t>(count) / sizeof(float)});
}

bool Listener::take_loss() {
    return SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_STOPPED && !std::exchange(is_lost_, true);
}

}  // namespace starwheel
