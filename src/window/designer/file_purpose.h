#pragma once

namespace starwheel {

enum class FilePurpose { open, save, folder };

}  // namespace starwheel
