#include <algorithm>

#include "base/text.h"
#include "window/designer/dialogs.h"
#include "window/designer/widgets.h"

namespace starwheel {

namespace fs = std::filesystem;

FileDialog::FileDialog(const char* title, const fs::path& start, std::vector<std::string> endings,
                       Purpose purpose)
    : title_(title),
      endings_(std::move(endings)),
      purpose_(purpose),
      name_(purpose == Purpose::save ? start.filename() : "") {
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
    return purpose_ == Purpose::save && !typed.has_extension() ? typed.string() + endings_.front()
                                                               : typed.string();
}

Answer FileDialog::draw(bool entered) {
    if (!begin_dialog(title_, dp(560))) return Answer::none_yet;
    text(folder_.string(), theme::quiet);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::background);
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
    if (purpose_ == Purpose::folder && opened.empty())
        return end_dialog("Choose", nullptr, fs::is_directory(path(), ignored), entered);
    if (entered && !name_.empty() && fs::is_directory(folder_ / name_, ignored))
        opened = std::exchange(name_, "");
    if (!opened.empty()) {
        enter(folder_ / opened);
        wants_focus_ = true;
    }
    // Replacing a file takes a click on a button that says so.
    const bool exists = fs::is_regular_file(path(), ignored);
    const bool saves = purpose_ == Purpose::save;
    const bool replaces = saves && exists;
    return end_dialog(replaces ? "Replace"
                      : saves  ? "Save"
                               : "Open",
                      nullptr, !name_.empty() && (saves || exists), entered && !replaces);
}

}  // namespace starwheel
