#pragma once

#include "simulation/content.h"

namespace demo {

/// Hot reload: holds the packs of a folder, and of each build that `kiln watch` publishes there.
class HotReload {
public:
    /// The packs of another project need not hold the game's levels and tables.
    enum class Of { kGame, kAnyProject };

    HotReload(const char* folder, Of owner) : folder_(folder), owner_(owner) {}

    /// Opens the folder's latest build. If that fails, the build in use stays.
    kiln::Error open();

    /// Returns whether there is a build that has not been tried.
    bool has_new_build() const { return sets_[tried_].packs.is_outdated(folder_); }

    /// Returns the content. Its views are valid until another build is opened.
    const Content& content() const { return content_; }

private:
    struct Set {
        std::array<kiln::Pack, std::max<std::size_t>(assets::kPackSlots, 1024)> slots;
        kiln::MappedPacks packs{slots};
    };

    const char* folder_;
    Of owner_;
    std::array<Set, 2> sets_;
    std::size_t in_use_ = 0;
    std::size_t tried_ = 0;
    Content content_;
};

}  // namespace demo
