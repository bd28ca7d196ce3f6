#include <fmt/format.h>

#include "export/format.h"
#include "export/sound/sound_track.h"
#include "platform/file_system.h"
#include "window/designer/dialogs.h"
#include "window/designer/editor.h"
#include "window/designer/widgets.h"

namespace starwheel {
namespace {

struct Kind {
    std::string_view title;
    const char* ending;
    const char* codec = "";
    bool sheet = false;
};

constexpr Kind kinds[] = {
    {"MP4, H.264: plays anywhere", ".mp4"},
    {"MP4, HEVC: 10 bits", ".mp4", "hevc"},
    {"WebM: the web and OBS", ".webm"},
    {"ProRes: editors", ".mov"},
    {"HAP: VJ decks", ".mov", "hap"},
    {"FFV1: lossless", ".mkv"},
    {"GIF", ".gif"},
    {"Animated WebP", ".webp"},
    {"Animated PNG", ".apng"},
    {"Still picture: PNG of this frame", ".png"},
    {"PNG sequence", "-%04d.png"},
    {"EXR sequence: for grading", "-%04d.exr"},
    {"Sprite sheet", ".png", "", true},
};

constexpr std::string_view sizes[] = {
    "As the scene or format has it", "720p", "1080p", "4k", "vertical", "square"};

const Format& format_of(const Kind& kind) {
    return **choose_format(
        {.path = std::string("a") + kind.ending, .codec = kind.codec, .sheet = kind.sheet});
}

float start_row(std::string_view label) {
    ImGui::AlignTextToFramePadding();
    text(label, theme::quiet);
    ImGui::SameLine(dp(130));
    return ImGui::GetContentRegionAvail().x;
}

std::string summary_of(const Clip& clip) {
    const std::string size = to_string(clip.size());
    if (clip.options.time_s)
        return fmt::format("{}, the frame at {:.2f} s", size, *clip.options.time_s);
    return fmt::format("{}, {:.4g} s, {} frames at {:.5g} fps{}", size, clip.seconds(), clip.frames,
                       clip.fps().per_second(), has_sound_track(clip) ? ", with sound" : "");
}

}  // namespace

ExportDialog::ExportDialog(const std::filesystem::path& stem)
    : choices_{absolute_path(stem).parent_path(), stem.filename().string()} {}

void ExportDialog::open(const DocumentFile& document, double time_s) {
    scene_ = document.scene();
    time_s_ = time_s;
    inputs_ = document.inputs();
    plan();
    // It opens on a format that can hold the scene: an odd size, for one, rules out MP4.
    while (!has_user_chosen_ && !clip_ && choices_.kind + 1 < std::size(kinds)) {
        ++choices_.kind;
        plan();
    }
}

void ExportDialog::set_folder(const std::filesystem::path& folder) {
    choices_.folder = folder;
    plan();
}

void ExportDialog::plan() {
    const Kind& kind = kinds[choices_.kind];
    const Format& format = format_of(kind);
    ExportOptions options{.path = (choices_.folder / (choices_.stem + kind.ending)).string(),
                          .codec = kind.codec,
                          .transparent = choices_.transparent && format.has_alpha,
                          .sheet = kind.sheet,
                          .inputs = inputs_};
    if (format.is_lossy) options.quality = static_cast<int>(choices_.quality);
    if (format.kind == Format::Kind::still) {
        options.time_s = time_s_;
    } else if (!choices_.duration.empty()) {
        const auto seconds = parse_duration(choices_.duration);
        if (!seconds) {
            clip_ = seconds.error();
            return;
        }
        options.duration_s = *seconds;
    }
    clip_ = plan_clip(
        choices_.size == 0 ? scene_ : scene_.at_size(*parse_size(sizes[choices_.size])), options);
}

bool ExportDialog::draw_choices() {
    std::array<std::string_view, std::size(kinds)> titles;
    std::ranges::transform(kinds, titles.begin(), &Kind::title);
    choose("##kind", choices_.kind, titles, start_row("Format"));
    const Kind& kind = kinds[choices_.kind];
    const Format& format = format_of(kind);
    choose("##size", choices_.size, sizes, start_row("Size"));
    ImGui::BeginDisabled(format.kind == Format::Kind::still);
    text_field("##duration", choices_.duration, start_row("Length"), Commit::live,
               "As the scene has it; or 90s, 10m, 1h");
    ImGui::EndDisabled();
    const float width = start_row("Quality");
    ImGui::BeginDisabled(!format.is_lossy);
    Constant quality = choices_.quality;
    int64_t whole = 0;
    edit_value({.key = "quality",
                .field = &whole,
                .range = {0, 100},
                .help = "",
                .slider = SliderCurve::linear},
               quality, width);
    choices_.quality = std::get<double>(quality);
    ImGui::EndDisabled();
    start_row("Transparent");
    ImGui::BeginDisabled(!format.has_alpha);
    ImGui::Checkbox("##alpha", &choices_.transparent);
    ImGui::EndDisabled();
    text_field("##stem", choices_.stem, start_row("Name") - dp(86), Commit::prose);
    ImGui::SameLine();
    text(kind.ending, theme::quiet);
    std::string folder = choices_.folder.string();
    if (text_field("##folder", folder, start_row("Folder") - dp(86), Commit::live))
        choices_.folder = folder;
    ImGui::SameLine();
    return ImGui::Button("Choose", {-1, 0});
}

Answer ExportDialog::draw(bool entered) {
    if (!begin_dialog("Export", dp(500))) return Answer::none_yet;
    const Choices before = choices_;
    const bool wants_folder = draw_choices();
    if (choices_ != before) {
        has_user_chosen_ = true;
        plan();
    }

    ImGui::PushTextWrapPos();
    const bool has_folder = is_folder(choices_.folder);
    if (!clip_) {
        text(describe(clip_.error()), theme::bad);
    } else if (!has_folder) {
        text("There is no such folder.", theme::bad);
    } else {
        text(summary_of(*clip_), theme::quiet);
        for (const std::string& note : clip_->notes) text("Note: " + note, theme::quiet);
    }
    ImGui::PopTextWrapPos();
    if (wants_folder) ImGui::CloseCurrentPopup();
    const bool replaces = clip_ && replaces_files(*clip_);
    const Answer answer =
        end_dialog(replaces ? "Replace" : "Export", nullptr,
                   clip_ && has_folder && !choices_.stem.empty(), entered && !replaces);
    return wants_folder ? Answer::no : answer;
}

}  // namespace starwheel
