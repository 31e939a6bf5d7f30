#pragma once

#include "formats/pack/pack_writer.h"
#include "kiln/manifest.h"
#include "kiln/pack_set.h"

namespace kiln::formats {

struct Build {
    Manifest manifest;
    PackSet packs;
};

struct Patch {
    Buffer bytes;
    std::size_t added = 0;
    std::size_t changed = 0;
    std::size_t removed = 0;
};

/// Returns one pack that, mounted over the old build, gives the entries of the new one. An entry
/// that was only renamed shares the old build's bytes. `file` is the name that the patch will have.
Patch make_patch(const Build& old, const Build& now, const std::string& file);

}  // namespace kiln::formats
