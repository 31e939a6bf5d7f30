#include "kiln/pack_set.h"

namespace kiln {

Result<Entry> PackSet::find(Kind kind, std::uint64_t id) const {
    for (std::size_t index = packs_.size(); index > 0; --index) {
        if (const Result<Entry> found = packs_[index - 1].find(kind, id)) {
            return found;
        }
    }
    return Error::kNotFound;
}

}  // namespace kiln
