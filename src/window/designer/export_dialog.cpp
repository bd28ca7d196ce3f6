#include <fmt/format.h>

#include "export/format.h"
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

}  // namespace

void ExportDialog::open(const DocumentFile& document) {
    scene_ = document.scene();
    inputs_ = document.inputs();
    plan();
}

void ExportDialog::plan() {
    const Kind& kind = kinds[choices_.kind];
    const Format& format = format_of(kind);
    ExportOptions options{.path = choices_.stem + kind.ending,
                          .codec = kind.codec,
                          .transparent = choices_.transparent && format.has_alpha,
                          .sheet = kind.sheet,
                          .inputs = inputs_};
    if (format.is_lossy) options.quality = static_cast<int>(choices_.quality);
    if (!choices_.duration.empty()) {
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

void ExportDialog::draw_choices() {
    std::array<std::string_view, std::size(kinds)> titles;
    std::ranges::transform(kinds, titles.begin(), &Kind::title);
    choose("##kind", choices_.kind, titles, start_row("Format"));
    const Kind& kind = kinds[choices_.kind];
    const Format& format = format_of(kind);
    choose("##size", choices_.size, sizes, start_row("Size"));
    text_field("##duration", choices_.duration, start_row("Length"), Commit::live,
               "One loop; or 90s, 10m, 1h");
    const float width = start_row("Quality");
    ImGui::BeginDisabled(!format.is_lossy);
    Constant quality = choices_.quality;
    int64_t whole = 0;
    edit_value({.key = "quality", .field = &whole, .range = {0, 100}, .help = ""}, quality, width);
    choices_.quality = std::get<double>(quality);
    ImGui::EndDisabled();
    start_row("Transparent");
    ImGui::BeginDisabled(!format.has_alpha);
    ImGui::Checkbox("##alpha", &choices_.transparent);
    ImGui::EndDisabled();
    text_field("##stem", choices_.stem, start_row("Name") - dp(86), Commit::prose);
    ImGui::SameLine();
    text(kind.ending, theme::quiet);
}

Answer ExportDialog::draw(bool entered) {
    if (!begin_dialog("Export", dp(500))) return Answer::none_yet;
    const Choices before = choices_;
    draw_choices();
    if (choices_ != before) plan();

    ImGui::PushTextWrapPos();
    if (clip_) {
        text(fmt::format("{}, {} frames at {:.5g} fps", to_string(clip_->size()), clip_->frames,
                         clip_->fps().per_second()),
             theme::quiet);
    } else {
        text(describe(clip_.error()), theme::bad);
    }
    ImGui::PopTextWrapPos();
    const bool replaces = clip_ && replaces_files(*clip_);
    return end_dialog(replaces ? "Replace" : "Export", nullptr, clip_ && !choices_.stem.empty(),
                      entered && !replaces);
}

}  // namespace starwheel
