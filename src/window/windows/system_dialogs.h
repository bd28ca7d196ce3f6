// Windows's own dialogs. Each is modal to the program's active window.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "window/designer/file_purpose.h"

namespace starwheel {

void show_error_box(std::string_view message);

// Starts in the folder that holds `start`, and lists the files with any of the endings. Empty if
// the user cancels.
std::optional<std::string> ask_for_path(std::string_view title, const std::filesystem::path& start,
                                        const std::vector<std::string>& endings,
                                        FilePurpose purpose);

// Makes the user's Videos the current folder, where dialogs start and exports go.
void enter_videos_folder();

}  // namespace starwheel
