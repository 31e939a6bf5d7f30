#include "kiln/localized.h"

namespace kiln {

Result<Entry> LocalizedPacks::find(Kind kind, std::uint64_t id) const {
    const std::uint64_t marked = extend_hash(id, "@");
    for (std::string_view tag = language_; !tag.empty() && tag != source_;) {
        if (const Result<Entry> found = packs_.find(kind, extend_hash(marked, tag))) {
            return found;
        }
        const std::size_t dash = tag.rfind('-');
        tag = {tag.data(), dash == std::string_view::npos ? 0 : dash};
    }
    const Result<Entry> in_source = packs_.find(kind, extend_hash(marked, source_));
    return in_source ? in_source : packs_.find(kind, id);
}

}  // namespace kiln
