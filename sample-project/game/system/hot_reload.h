#pragma once

#include "simulation/content.h"

namespace demo {

/// Hot reload: holds the packs of a folder, and of each build that `kiln watch` publishes there.
class HotReload {
public:
    explicit HotReload(const char* folder) : folder_(folder) {}

    /// Opens the folder's latest build. If that fails, the build in use stays.
    kiln::Error open();

    /// Returns whether there is a build that has not been tried.
    bool has_news() const { return sets_[tried_].packs.is_outdated(folder_); }

    /// Returns the content. Its views are valid until another build is opened.
    const Content& content() const { return content_; }

private:
    struct Set {
        std::array<kiln::Pack, assets::kPackSlots> slots;
        kiln::MappedPacks packs{slots};
    };

    const char* folder_;
    std::array<Set, 2> sets_;
    std::size_t in_use_ = 0;
    std::size_t tried_ = 0;
    Content content_;
};

}  // namespace demo
