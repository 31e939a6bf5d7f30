#include "system/hot_reload.h"

namespace demo {

kiln::Error HotReload::open() {
    tried_ = 1 - in_use_;
    kiln::MappedPacks& packs = sets_[tried_].packs;
    const kiln::Error error = packs.open(folder_);
    const kiln::Result<Content> content =
        error == kiln::Error::kNone ? open_content(packs.manifest(), packs.packs()) : error;
    if (content) {
        content_ = *content;
        in_use_ = tried_;
    }
    return content.error();
}

}  // namespace demo
