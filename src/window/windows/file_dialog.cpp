// The designer's FileDialog, as Windows's own.
#include "window/designer/dialogs.h"
#include "window/windows/system_dialogs.h"

namespace starwheel {

FileDialog::FileDialog(const char* title, const std::filesystem::path& start,
                       std::vector<std::string> endings, Purpose purpose)
    : title_(title), endings_(std::move(endings)), purpose_(purpose), name_(start.string()) {}

Answer FileDialog::draw(bool /*entered*/) {
    const auto chosen = ask_for_path(title_, name_, endings_, purpose_);
    name_ = chosen.value_or("");
    return chosen ? Answer::yes : Answer::cancel;
}

std::string FileDialog::path() const {
    return name_;
}

}  // namespace starwheel
