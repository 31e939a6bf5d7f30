#pragma once

#include <string>

namespace kiln::pipeline::os {

/// Returns whether a file that another program has just written could have grown further. If not,
/// the disk, a quota or `ulimit -f` may have cut it short, whatever that program said. This tries
/// a write to a new file in `scratch`, a folder on the same disk, and leaves that file there.
bool had_room_to_grow(const std::string& path, const std::string& scratch);

}  // namespace kiln::pipeline::os
