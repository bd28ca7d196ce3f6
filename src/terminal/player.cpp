#include "terminal/player.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/text.h"
#include "terminal/ansi_encoder.h"
#include "terminal/tty.h"

namespace starwheel {
namespace {

ColorMode default_color_mode() {
    const char* const no_color = std::getenv("NO_COLOR");
    if (no_color != nullptr && *no_color != '\0') return ColorMode::none;
    return TerminalDevice::abilities().true_color ? ColorMode::true_color : ColorMode::palette;
}

Glyphs default_glyphs(ColorMode color_mode) {
    if (!TerminalDevice::abilities().unicode) return Glyphs::ascii;
    return color_mode == ColorMode::none ? Glyphs::braille : Glyphs::blocks;
}

class TerminalPlayer {
public:
    TerminalPlayer(PlayerSession& session, CellCanvas& canvas, ColorMode color_mode, Tty& tty)
        : session_(session), canvas_(canvas), encoder_(color_mode), tty_(tty) {}

    void run() {
        for (double next_frame_s = 0;;) {
            const double now_s = wall_seconds();
            session_.update(now_s);
            while (const auto action = session_.take_request()) {
                if (action == Action::quit) return;
                shows_help_ = !shows_help_;
                is_stale_ = true;
            }
            // A frame that falls due while the last is still on its way is dropped.
            if (now_s >= next_frame_s) {
                if (tty_.is_idle()) draw();
                const double frame_s = session_.playback().is_paused() ? PlayerSession::poll_s
                                                                       : 1 / frames_per_second();
                next_frame_s = (now_s - next_frame_s < frame_s ? next_frame_s : now_s) + frame_s;
            }
            const Tty::Events& events =
                tty_.wait(std::min(next_frame_s - wall_seconds(), PlayerSession::poll_s));
            if (events.must_quit) return;
            if (events.must_repaint) must_repaint_ = true;
            for (const int key : events.keys) press(key, wall_seconds());
            if (session_.playback().is_paused() && !events.keys.empty()) next_frame_s = 0;
        }
    }

private:
    [[nodiscard]] double frames_per_second() const {
        const Scene& scene = session_.playback().scene();
        const bool is_own = scene.sets_fps && !session_.playback().timing().has_own_clock();
        return is_own ? scene.fps.per_second() : 30;
    }

    // A terminal does not say that a key is held, but no one types this fast.
    void press(int key, double now_s) {
        const bool held = std::exchange(last_key_, key) == key && now_s - last_key_s_ < 0.07;
        last_key_s_ = now_s;
        session_.press(key, held, now_s);
    }

    void draw() {
        Playback& playback = session_.playback();
        const Size cells = tty_.size();
        if (std::exchange(must_repaint_, false) || cells != canvas_.size()) {
            encoder_.invalidate();
            is_stale_ = true;
        }
        playback.resize(canvas_.fit(cells, playback.scene(), playback.timing()));
        if (!playback.draw() && !is_stale_ && message_ == session_.message()) return;
        if (playback.is_holding_back()) return;
        is_stale_ = false;
        message_ = session_.message();
        canvas_.paint(playback.image());
        write_text(cells);
        tty_.send(encoder_.update(canvas_));
    }

    void write_text(Size cells) {
        constexpr Color calm{0x26, 0x26, 0x3a};
        constexpr Color alarming{0x87, 0, 0};
        if (shows_help_) {
            int row = 1;
            for (const KeyHelp& help : session_.key_help())
                canvas_.write(2, row++, fmt::format(" {:<12} {:<22}", help.keys, help.action),
                              calm);
        }
        if (message_.empty()) return;
        std::vector<std::string_view> rows;
        const auto width = static_cast<size_t>(cells.width);
        for (const std::string_view line : split(message_, '\n')) {
            for (size_t at = 0; at < line.size(); at += width)
                rows.push_back(line.substr(at, width));
        }
        int row = std::max(cells.height - static_cast<int>(rows.size()), 0);
        for (const std::string_view text : rows)
            canvas_.write(0, row++, text, session_.has_error() ? alarming : calm);
    }

    PlayerSession& session_;
    CellCanvas& canvas_;
    AnsiEncoder encoder_;
    Tty& tty_;
    bool shows_help_ = false;
    bool is_stale_ = true;
    bool must_repaint_ = false;
    std::string message_;
    int last_key_ = 0;
    double last_key_s_ = 0;
};

}  // namespace

Failure play_in_terminal(const TerminalRequest& request) {
    const ColorMode color_mode = request.color_mode.value_or(default_color_mode());
    CellCanvas canvas(request.glyphs.value_or(default_glyphs(color_mode)), color_mode);
    // Frames this small are quicker than waking a second thread.
    LiveRequest live = request.live;
    live.threads = std::max(live.threads, 1);
    const auto session = PlayerSession::open(
        live, in_player,
        {.coarse = true, .no_haze = canvas.is_two_tone() || color_mode != ColorMode::true_color});
    if (!session) return session.error();
    const auto tty = Tty::open();
    if (!tty) return tty.error();
    TerminalPlayer(**session, canvas, color_mode, **tty).run();
    return std::nullopt;
}

}  // namespace starwheel
