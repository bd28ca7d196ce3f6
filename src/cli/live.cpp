// The commands play, design and term.
#include "cli/command.h"
#include "cli/flags.h"
#include "cli/open_window.h"
#include "terminal/player.h"

namespace starwheel {
namespace {

class WindowCommand final : public Command {
public:
    WindowCommand(CLI::App* parser, WindowRequest::Kind kind)
        : Command(parser), live_flags_(*parser, "warp"), request_{kind} {
        parser->add_flag("--mute", request_.muted, "Follows the scene's sound without playing it.");
        if (kind == WindowRequest::Kind::player) {
            CLI::Option* const listen =
                parser
                    ->add_flag("--listen", listens_,
                               "Follows a microphone or a loopback device, not a file.")
                    ->excludes(parser->get_option("--audio"));
            parser
                ->add_option("--device", device_, "The input to listen to, by a part of its name.")
                ->type_name("NAME")
                ->needs(listen);
            parser->add_flag("-f,--fullscreen", request_.full_screen, "Fills the monitor.");
        }
        parser->add_option("--monitor", request_.monitor, "Which one, from 1.")
            ->transform(whole_number(1, 64))
            ->type_name("N");
    }

    Failure run() override {
        const auto live = live_flags_.request();
        if (!live) return live.error();
        request_.live = *live;
        if (listens_) request_.listen_to = device_;
        return open_window(request_);
    }

private:
    LiveFlags live_flags_;
    WindowRequest request_;
    bool listens_ = false;
    std::string device_;
};

class TermCommand final : public Command {
public:
    explicit TermCommand(CLI::App& app)
        : Command(app.add_subcommand("term", "Plays a scene in the terminal.")),
          live_flags_(parser(), "warp") {
        parser()
            .add_option("--style", style_, "Half-blocks, braille or plain ASCII.")
            ->transform(CLI::IsMember({"blocks", "braille", "ascii"}, CLI::ignore_case))
            ->type_name("");
        parser()
            .add_option("--color,--colour", color_, "By default, as NO_COLOR and COLORTERM say.")
            ->transform(CLI::IsMember({"true", "256", "none"}, CLI::ignore_case))
            ->type_name("");
    }

    Failure run() override {
        const auto live = live_flags_.request();
        if (!live) return live.error();
        TerminalRequest request{*live};
        if (!style_.empty())
            request.glyphs = style_ == "blocks"  ? Glyphs::blocks
                             : style_ == "ascii" ? Glyphs::ascii
                                                 : Glyphs::braille;
        if (!color_.empty())
            request.color_mode = color_ == "true"  ? ColorMode::true_color
                                 : color_ == "256" ? ColorMode::palette
                                                   : ColorMode::none;
        return play_in_terminal(request);
    }

private:
    LiveFlags live_flags_;
    std::string style_;
    std::string color_;
};

}  // namespace

std::unique_ptr<Command> add_play(CLI::App& app) {
    return std::make_unique<WindowCommand>(app.add_subcommand("play", "Plays a scene in a window."),
                                           WindowRequest::Kind::player);
}

std::unique_ptr<Command> add_design(CLI::App& app) {
    return std::make_unique<WindowCommand>(
        app.add_subcommand("design", "Edits a scene while it plays."),
        WindowRequest::Kind::designer);
}

std::unique_ptr<Command> add_term(CLI::App& app) {
    return std::make_unique<TermCommand>(app);
}

}  // namespace starwheel
