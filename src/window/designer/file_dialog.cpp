#include <algorithm>

#include "base/text.h"
#include "window/designer/dialogs.h"
#include "window/designer/widgets.h"

namespace starwheel {

namespace fs = std::filesystem;

FileDialog::FileDialog(const char* title, const fs::path& start, std::vector<std::string> endings,
                       bool saves)
    : title_(title),
      endings_(std::move(endings)),
      saves_(saves),
      name_(saves ? start.filename() : "") {
    enter(fs::absolute(start.empty() ? "." : start).parent_path());
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code unreadable;
    folder_ = fs::weakly_canonical(folder, unreadable);
    entries_.clear();
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, unreadable)) {
        const std::string name = entry.path().filename();
        const bool is_folder = entry.is_directory(unreadable);
        const bool fits =
            endings_.empty() ||
            std::ranges::count(endings_, lower_case(entry.path().extension().string())) > 0;
        if (!name.starts_with('.') && (is_folder || fits))
            entries_.push_back(is_folder ? name + '/' : name);
    }
    std::ranges::sort(entries_, {}, [](const std::string& name) {
        return std::pair(!name.ends_with('/'), lower_case(name));
    });
    entries_.insert(entries_.begin(), "../");
}

std::string FileDialog::path() const {
    const fs::path typed = folder_ / name_;
    return saves_ && !typed.has_extension() ? typed.string() + endings_.front() : typed.string();
}

Answer FileDialog::draw(bool entered) {
    if (!begin_dialog(title_, dp(560))) return Answer::none_yet;
    text(folder_.string(), theme::quiet);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::well);
    ImGui::BeginChild("entries", {0, dp(280)}, true);
    std::string opened;
    for (const std::string& entry : entries_) {
        ImGui::PushID(&entry);
        if (ImGui::Selectable(
                "##entry", entry == name_,
                ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
            (entry.ends_with('/') ? opened : name_) = entry;
            entered = entered || (ImGui::IsMouseDoubleClicked(0) && opened.empty());
        }
        ImGui::SameLine(dp(14));
        text(entry, entry.ends_with('/') ? theme::accent : theme::text);
        ImGui::PopID();
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    text_field("##name", name_, -1, Commit::live, "A name, or a whole path");

    std::error_code ignored;
    if (entered && !name_.empty() && fs::is_directory(folder_ / name_, ignored))
        opened = std::exchange(name_, "");
    if (!opened.empty()) {
        enter(folder_ / opened);
        wants_focus_ = true;
    }
    // Replacing a file takes a click on a button that says so.
    const bool exists = fs::is_regular_file(path(), ignored);
    const bool replaces = saves_ && exists;
    return end_dialog(replaces ? "Replace"
                      : saves_ ? "Save"
                               : "Open",
                      nullptr, !name_.empty() && (saves_ || exists), entered && !replaces);
}

}  // namespace starwheel
