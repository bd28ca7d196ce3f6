#include <fmt/format.h>
#include <imgui_internal.h>

#include <cmath>

#include "base/text.h"
#include "window/designer/file_controller.h"
#include "window/designer/flash_status.h"
#include "window/designer/preview.h"
#include "window/designer/timeline.h"
#include "window/designer/widgets.h"
#include "window/speaker.h"

namespace starwheel {
namespace {

bool begin_pane(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags more = 0) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    return ImGui::Begin(name, nullptr,
                        more | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                            ImGuiWindowFlags_NoScrollWithMouse |
                            ImGuiWindowFlags_NoBringToFrontOnFocus);
}

class Designer {
public:
    Designer(DocumentFile document, const WindowRequest& request, Display& display)
        : threads_(request.live.threads),
          editor_{std::move(document), Playback({.workers = threads_.workers()}),
                  Thumbnails(display.renderer())},
          display_(display),
          gui_(display) {
        follow_document();
        editor_.playback.pause(request.live.paused);
        editor_.playback.seek(request.live.start_s);
        editor_.is_muted = request.muted;
    }

    Failure run(const Cancel& interrupted) {
        while (!files_.has_quit()) {
            if (interrupted) return files_.save_recovery_copy();
            // Each click and key gets frames of its own, or a quick one would be missed.
            for (SDL_Event event; display_.next_event(event, is_busy());) {
                if (handle_event(event)) break;
            }
            advance();
            if (flash_status_.follow(editor_.document))
                frames_to_draw_ = std::max(frames_to_draw_, 1);
            if (files_.expire_message()) frames_to_draw_ = std::max(frames_to_draw_, 1);
            if (display_.is_visible() && is_busy()) draw_until_settled();
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] bool is_busy() const {
        return !editor_.playback.is_paused() || frames_to_draw_ > 0 ||
               editor_.thumbnails.has_work() || files_.running_export() != nullptr;
    }

    // What does not repeat by itself starts again at the end of the scrub bar.
    void advance() {
        Playback& playback = editor_.playback;
        playback.advance(wall_seconds());
        const double span_s = editor_.span_s();
        if (!playback.is_paused() && span_s != playback.timing().loop_s() &&
            playback.time_s() >= span_s)
            playback.seek(std::fmod(playback.time_s(), span_s));
        speaker_.is_muted = editor_.is_muted;
        if (const auto note = speaker_.follow(playback))
            files_.show_message("Note: " + *note, false);
    }

    // Returns whether a frame must be drawn before the next event.
    bool handle_event(const SDL_Event& event) {
        // A drag reaches its end before it is let go, however slow the frames are.
        if (event.type == SDL_MOUSEBUTTONUP && has_undrawn_motion_) draw();
        has_undrawn_motion_ = has_undrawn_motion_ || event.type == SDL_MOUSEMOTION;
        gui_.take(event);
        frames_to_draw_ = 4;
        if (event.type == SDL_QUIT) after_typing(&FileController::quit);
        if (event.type == SDL_DROPFILE) {
            files_.take_dropped(event.drop.file);
            SDL_free(event.drop.file);
        }
        if (event.type == SDL_KEYDOWN) press(event.key);
        return event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN ||
               event.type == SDL_MOUSEBUTTONUP ||
               (event.type == SDL_KEYUP && ImGui::GetIO().WantTextInput);
    }

    void press(const SDL_KeyboardEvent& event) {
        const SDL_Keycode key = event.keysym.sym;
        entered_ = key == SDLK_RETURN || key == SDLK_KP_ENTER;
        escaped_ = key == SDLK_ESCAPE;
        // Esc closes a list or a picker before the dialog under it.
        const int popups = ImGui::GetCurrentContext()->OpenPopupStack.Size;
        if (escaped_ && popups > (files_.has_dialog() ? 1 : 0)) {
            ImGui::ClosePopupToLevel(popups - 1, true);
            escaped_ = false;
        }
        if (files_.has_dialog()) return;
        const bool is_typing = ImGui::GetIO().WantTextInput;
        const bool shifted = (event.keysym.mod & KMOD_SHIFT) != 0;
        if ((event.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
            if (key == SDLK_s)
                after_typing(shifted ? &FileController::save_as : &FileController::save);
            if (key == SDLK_n) after_typing(&FileController::start_new);
            if (key == SDLK_d && !is_typing && editor_.layer)
                duplicate_layer(editor_, *editor_.layer);
            if (key == SDLK_o) after_typing(&FileController::open);
            if (key == SDLK_e) after_typing(&FileController::start_export);
            if (key == SDLK_q) after_typing(&FileController::quit);
            if (!is_typing && (key == SDLK_y || key == SDLK_z))
                key == SDLK_y || shifted ? editor_.document.redo() : editor_.document.undo();
        } else if (!is_typing) {
            const KeyBinding* const binding =
                find_binding(key == SDLK_SPACE ? 'p' : key_of(event.keysym), anywhere);
            if (binding != nullptr && (event.repeat == 0 || binding->repeats()))
                editor_.playback.act(*binding, wall_seconds());
        }
    }

    // Runs the command after the next frame, which applies any text that is still being typed.
    void after_typing(void (FileController::*command)()) {
        if (!display_.is_visible()) SDL_RestoreWindow(display_.window());
        ImGui::ClearActiveID();
        waiting_command_ = command;
    }

    // The soloed layer stays so wherever an edit or an undo puts it, and if it is renamed.
    void follow_solo() {
        const std::vector<Layer>& before = editor_.playback.scene().layers;
        const std::vector<Layer>& after = editor_.document.scene().layers;
        if (!editor_.solo || *editor_.solo >= before.size()) return editor_.solo.reset();
        const Layer& soloed = before[*editor_.solo];
        const auto same = std::ranges::find_if(after, [&](const Layer& layer) {
            return layer.name == soloed.name && layer.layer_seed == soloed.layer_seed;
        });
        if (same != after.end()) {
            editor_.solo = static_cast<size_t>(same - after.begin());
        } else if (after.size() != before.size()) {
            editor_.solo.reset();
        }
    }

    void show_scene() {
        shown_solo_ = editor_.solo;
        if (editor_.document.problem()) return;
        if (editor_.document.take_assets_changed()) editor_.playback.drop_caches();
        Scene scene = editor_.document.scene();
        for (size_t i = 0; editor_.solo && i < scene.layers.size(); ++i)
            scene.layers[i].hidden = i != *editor_.solo;
        editor_.playback.set_scene(std::move(scene));
    }

    void follow_document() {
        DocumentFile& document = editor_.document;
        const size_t layers = document.scene().layers.size();
        const bool is_new = files_.take_opened();
        if (editor_.layer && *editor_.layer >= layers)
            editor_.layer = layers > 0 ? std::optional(layers - 1) : std::nullopt;
        if (std::exchange(revision_, document.revision()) == document.revision() && !is_new) {
            if (editor_.solo != shown_solo_) show_scene();
            return;
        }
        if (is_new) {
            editor_.playback.restart();
            editor_.solo.reset();
            const auto main = find_layer(document.scene(), "main");
            editor_.layer = layers == 0 ? std::nullopt : std::optional(main ? *main : layers - 1);
        }
        follow_solo();
        show_scene();
        preview_.forget_scene();
        timeline_.follow(editor_, is_new);
        flash_status_.forget();
        display_.set_title(fmt::format("{}{} - Starwheel designer",
                                       document.is_unsaved() ? "*" : "",
                                       printable(document.scene().origin)));
    }

    // A new dialog or list takes some frames to find its size and its focus. Keys and clicks that
    // are already waiting would miss it.
    void draw_until_settled() {
        const auto popups = [&] {
            return std::pair(ImGui::GetCurrentContext()->OpenPopupStack.Size, files_.has_dialog());
        };
        const auto before = popups();
        draw();
        for (int extra = popups() != before ? 3 : 0; extra > 0; --extra) draw();
    }

    void draw() {
        has_undrawn_motion_ = false;
        frames_to_draw_ = std::max(frames_to_draw_ - 1, 0);
        follow_document();
        editor_.thumbnails.start_frame();
        gui_.begin();
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        const float bar = dp(50);
        const float side = std::min(dp(430), size.x / 2);
        if (begin_pane("bar", {0, 0}, {size.x, bar})) draw_bar();
        ImGui::End();
        if (begin_pane("preview", {0, bar}, {size.x - side, size.y - bar},
                       ImGuiWindowFlags_NoBackground))
            draw_preview_pane();
        ImGui::End();
        if (begin_pane("side", {size.x - side, bar}, {side, size.y - bar})) draw_side();
        ImGui::End();
        files_.update(std::exchange(entered_, false), std::exchange(escaped_, false));
        apply_edit();
        if (const auto command = std::exchange(waiting_command_, nullptr)) (files_.*command)();
        draw_notice();

        display_.show();
        const ImVec4 ground = ImGui::ColorConvertU32ToFloat4(theme::background);
        const auto level = [](float share) { return static_cast<uint8_t>(255 * share); };
        SDL_SetRenderDrawColor(display_.renderer(), level(ground.x), level(ground.y),
                               level(ground.z), 255);
        SDL_RenderClear(display_.renderer());
        preview_.paint(editor_, display_);
        gui_.draw();
        SDL_RenderPresent(display_.renderer());
    }

    void apply_edit() {
        if (const auto edit = std::exchange(editor_.edit, nullptr)) {
            if (const Failure failure = editor_.document.change(edit(editor_.document.scene())))
                files_.show_message(describe(failure->at({})), true);
        }
        if (!ImGui::IsAnyItemActive()) editor_.document.end_gesture();
        follow_document();
    }

    void draw_notice() {
        if (const Failure alarm = editor_.playback.take_alarm())
            files_.show_message(describe(alarm->at({})), true);
        const Failure& problem = editor_.document.problem();
        const std::string words =
            files_.message().empty() && problem ? describe(problem->at({})) : files_.message();
        if (words.empty()) return;
        notice(words, files_.message().empty() || files_.message_is_error(),
               preview_.bottom() - ImVec2(0, dp(14)), std::max(preview_.width() - dp(28), dp(360)));
    }

    void draw_bar() {
        const auto item = [](const char* label, const char* tip, bool enabled, float gap) {
            const bool pressed = button(label, enabled);
            tooltip(tip);
            ImGui::SameLine(0, dp(gap));
            return pressed;
        };
        DocumentFile& document = editor_.document;
        if (item("New", "Ctrl+N", true, 6)) files_.start_new();
        if (item("Open", "Ctrl+O", true, 6)) files_.open();
        if (item("Save", "Ctrl+S", true, 6)) files_.save();
        if (item("Save as", "Ctrl+Shift+S", true, 22)) files_.save_as();
        if (item("Undo", "Ctrl+Z", document.can_undo(), 6)) document.undo();
        if (item("Redo", "Ctrl+Shift+Z", document.can_redo(), 22)) document.redo();
        if (item("New seed", "Other stars, with the same look", true, 6))
            editor_.set({std::nullopt, "seed"},
                        Constant(static_cast<double>(fresh_seed(document.scene()))));
        if (item("Song", "Choose a sound file, which videos carry and values can follow", true, 22))
            editor_.choose_song();
        flash_status_.draw(document);
        ImGui::SameLine();
        if (BackgroundJob* const job = files_.running_export()) {
            align_right(dp(260));
            ImGui::ProgressBar(job->progress(), {dp(184), 0});
            ImGui::SameLine();
            if (button("Cancel")) job->cancel();
        } else {
            align_right(dp(90));
            if (main_button("   Export   ", !document.problem())) files_.start_export();
            tooltip("Ctrl+E");
        }
        follow_document();
    }

    void draw_preview_pane() {
        preview_.lay_out(editor_,
                         ImGui::GetContentRegionAvail() -
                             ImVec2(0, timeline_.height() + ImGui::GetStyle().ItemSpacing.y));
        timeline_.draw_tabs();
        ImGui::SameLine();
        preview_.draw_view_buttons();
        if (const Preset* const preset = timeline_.draw(editor_))
            files_.open(preset_with_song(preset->name, editor_.document.scene()));
        follow_document();
    }

    void draw_side() {
        draw_layer_list(editor_);
        ImGui::Separator();
        // The list may have chosen a layer that its edit has yet to add.
        apply_edit();
        ImGui::BeginChild("inspector", ImGui::GetContentRegionAvail() + ImVec2(dp(10), 0));
        draw_inspector(editor_);
        ImGui::EndChild();
    }

    Threads threads_;
    Editor editor_;
    Display& display_;
    Gui gui_;
    FileController files_{editor_};
    Speaker speaker_{false};
    Preview preview_;
    Timeline timeline_;
    std::optional<size_t> shown_solo_;
    void (FileController::*waiting_command_)() = nullptr;
    int revision_ = -1;
    int frames_to_draw_ = 4;
    bool has_undrawn_motion_ = false;
    bool entered_ = false;
    bool escaped_ = false;
    FlashStatus flash_status_;
};

}  // namespace

Failure run_designer(const WindowRequest& request, const Cancel& interrupted) {
    auto document = DocumentFile::open(request.live.scene);
    if (!document) return document.error();
    const auto display = Display::open(request, {1500, 860});
    if (!display) return display.error();
    SDL_SetWindowMinimumSize((*display)->window(), 1000, 560);
    return Designer(std::move(*document), request, **display).run(interrupted);
}

}  // namespace starwheel
