#include <fmt/format.h>

#include <cstdio>

#include "base/text.h"
#include "window/gui.h"
#include "window/listener.h"
#include "window/speaker.h"

namespace starwheel {
namespace {

Size first_size(const Playback& playback) {
    const Timing& timing = playback.timing();
    if (playback.scene().sets_size) return timing.size;
    return timing.has_native_size()
               ? fitted_within(timing_of(sized_for_video(playback.scene())).size, {1280, 960})
               : Size{1280, 720};
}

class Player {
public:
    // `listener` may be null.
    Player(PlayerSession& session, Display& display, bool muted, Listener* listener)
        : session_(session),
          playback_(session.playback()),
          display_(display),
          speaker_(muted),
          listener_(listener) {
        if (listener != nullptr && !playback_.scene().follows_sound)
            note("nothing in this scene follows a sound; the preset visualizer does");
    }

    void run(const Cancel& interrupted) {
        while (!interrupted) {
            for (SDL_Event event; display_.next_event(event, !playback_.is_paused());) {
                if (event.type == SDL_QUIT) return;
                if (event.type == SDL_WINDOWEVENT) is_stale_ = true;
                if (event.type == SDL_KEYDOWN && key_of(event.key.keysym) != 0)
                    session_.press(key_of(event.key.keysym), event.key.repeat != 0, wall_seconds());
            }
            session_.update(wall_seconds());
            while (const auto action = session_.take_request()) {
                if (action == Action::quit) return;
                if (action == Action::help) shows_help_ = !shows_help_;
                if (action == Action::full_screen) display_.toggle_full_screen();
                if (action == Action::next_monitor) display_.move_to_next_monitor();
                is_stale_ = true;
            }
            follow_sound();
            if (display_.is_visible()) draw();
        }
    }

private:
    static void note(const std::string& words) {
        fmt::print(stderr, "note: {}\n", printable(words));
    }

    void follow_sound() {
        if (const auto words = speaker_.follow(playback_)) note(*words);
        if (listener_ == nullptr) return;
        listener_->advance(playback_.time_s());
        if (listener_->take_loss()) note("the sound input is gone, so the picture rests");
    }

    void draw() {
        if (message_ != session_.message()) {
            message_ = session_.message();
            is_stale_ = true;
            if (session_.has_error()) fmt::print(stderr, "{}\n", message_);
        }
        playback_.resize(display_.pixels());
        const bool is_new = playback_.draw();
        if (!std::exchange(is_stale_, false) && !is_new) return;
        if (is_new) texture_.update(display_.renderer(), playback_.image());
        display_.show();
        SDL_RenderCopy(display_.renderer(), texture_.texture(), nullptr, nullptr);
        if (shows_help_ || !message_.empty()) draw_overlay();
        SDL_RenderPresent(display_.renderer());
        update_title();
    }

    // The picture stays clear, so this is where the time is told.
    void update_title() {
        const double pace = playback_.pace();
        const double paused_s = playback_.is_paused() ? playback_.time_in_loop_s() : -1;
        if (titled_ == std::tie(session_.name(), pace, paused_s)) return;
        titled_ = {session_.name(), pace, paused_s};
        display_.set_title(
            fmt::format("{}{}{} - Starwheel (H lists the keys)", printable(session_.name()),
                        pace == 1 ? "" : fmt::format(", speed {:.2g}x", pace),
                        paused_s < 0 ? "" : fmt::format(", paused at {:.6f} s", paused_s)));
    }

    void draw_overlay() {
        if (!gui_) gui_.emplace(display_);
        gui_->begin();
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        if (shows_help_) draw_help();
        if (!message_.empty())
            notice(message_, session_.has_error(), {size.x / 2, size.y - dp(20)}, size.x - dp(40));
        gui_->draw();
    }

    void draw_help() const {
        const std::vector<KeyHelp> rows = session_.key_help();
        const float pitch = dp(23);
        ImVec2 at{dp(38), dp(34)};
        ImDrawList& list = *ImGui::GetForegroundDrawList();
        list.AddRectFilled({dp(20), dp(20)},
                           at + ImVec2(dp(310), pitch * static_cast<float>(rows.size()) + dp(8)),
                           with_alpha(theme::panel, 235));
        for (const KeyHelp& row : rows) {
            list.AddText(at, theme::accent, row.keys.data(), row.keys.data() + row.keys.size());
            list.AddText(at + ImVec2(dp(124), 0), theme::text, row.action.data(),
                         row.action.data() + row.action.size());
            at.y += pitch;
        }
    }

    PlayerSession& session_;
    Playback& playback_;
    Display& display_;
    Speaker speaker_;
    Listener* listener_;
    StreamingTexture texture_;
    std::optional<Gui> gui_;
    bool shows_help_ = false;
    bool is_stale_ = true;
    std::string message_;
    std::tuple<std::string, double, double> titled_;
};

}  // namespace

Failure run_player(const WindowRequest& request, const Cancel& interrupted) {
    const auto live_sound =
        request.listen_to ? std::make_shared<LiveSound>(Listener::format) : nullptr;
    LiveRequest live = request.live;
    live.sound = live_sound;
    const auto session = PlayerSession::open(live, in_player | in_window);
    if (!session) return session.error();
    const auto display = Display::open(request, first_size((*session)->playback()));
    if (!display) return display.error();
    const auto listener = request.listen_to ? Listener::open(*request.listen_to, live_sound)
                                            : Result<std::unique_ptr<Listener>>(nullptr);
    if (!listener) return listener.error();
    Player(**session, **display, request.muted, listener->get()).run(interrupted);
    return std::nullopt;
}

}  // namespace starwheel
