#include <fmt/format.h>

#include "export/format.h"
#include "export/png/sequence_name.h"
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

ExportOptions ExportDialog::options() const {
    const Kind& kind = kinds[kind_];
    ExportOptions options{.path = stem_ + kind.ending, .codec = kind.codec, .sheet = kind.sheet};
    const Format& format = format_of(kind);
    options.transparent = transparent_ && format.has_alpha;
    if (format.is_lossy) options.quality = static_cast<int>(quality_);
    if (const auto seconds = parse_seconds(duration_); seconds && *seconds > 0)
        options.duration_s = *seconds;
    return options;
}

Scene ExportDialog::sized(const Scene& scene) const {
    return size_ == 0 ? scene : scene.at_size(*parse_size(sizes[size_]));
}

Answer ExportDialog::draw(const Scene& scene, bool entered) {
    if (!begin_dialog("Export", dp(500))) return Answer::none_yet;
    std::array<std::string_view, std::size(kinds)> titles;
    std::ranges::transform(kinds, titles.begin(), &Kind::title);
    choose("##kind", kind_, titles, start_row("Format"));
    choose("##size", size_, sizes, start_row("Size"));
    text_field("##duration", duration_, start_row("Length"), Commit::live,
               "One loop; or 90s, 10m, 1h");
    const float width = start_row("Quality");
    ImGui::BeginDisabled(!options().quality);
    Constant quality = quality_;
    int64_t whole = 0;
    edit_value({.key = "quality", .field = &whole, .range = {0, 100}, .help = ""}, quality, width);
    quality_ = std::get<double>(quality);
    ImGui::EndDisabled();
    start_row("Transparent");
    ImGui::BeginDisabled(!format_of(kinds[kind_]).has_alpha);
    ImGui::Checkbox("##alpha", &transparent_);
    ImGui::EndDisabled();
    text_field("##stem", stem_, start_row("Name") - dp(86), Commit::prose);
    ImGui::SameLine();
    text(kinds[kind_].ending, theme::quiet);

    const auto clip = plan_clip(sized(scene), options());
    const bool has_length = duration_.empty() || options().duration_s;
    ImGui::PushTextWrapPos();
    if (clip && has_length) {
        text(fmt::format("{}, {} frames at {:.5g} fps", to_string(clip->size()), clip->frames,
                         clip->fps().per_second()),
             theme::quiet);
    } else {
        text(has_length ? describe(clip.error()) : "The length is not a time.", theme::bad);
    }
    ImGui::PopTextWrapPos();
    std::error_code ignored;
    const auto sequence = SequenceName::find(options().path);
    const std::filesystem::path path = options().path;
    const bool replaces =
        std::filesystem::exists(sequence ? path.parent_path() / sequence->of(0) : path, ignored);
    return end_dialog(replaces ? "Replace" : "Export", nullptr,
                      clip && has_length && !stem_.empty(), entered && !replaces);
}

}  // namespace starwheel
