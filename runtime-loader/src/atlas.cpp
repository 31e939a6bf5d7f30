#include "kiln/atlas.h"

#include "kiln/layout/header.h"

namespace kiln {

Result<Atlas> Atlas::open(Bytes entry) {
    const auto header = layout::read_header<layout::AtlasHeader>(entry);
    if (!header) {
        return header.error();
    }
    Atlas atlas;
    atlas.header_ = *header;
    atlas.coverage_ = view(entry, header->coverage);
    const bool valid = atlas.coverage_.size() == std::uint64_t{header->width} * header->height;
    return valid ? Result(atlas) : Error::kDamaged;
}

}  // namespace kiln
