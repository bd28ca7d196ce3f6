#pragma once

#include "export/writer.h"

namespace starwheel {

// A .com file that plays a k29 or outlaw scene. A value that it cannot show exactly is refused.
Result<Bytes> dos_program(const Scene& scene, bool has_keys);

}  // namespace starwheel
