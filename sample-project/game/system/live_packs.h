#pragma once

#include "simulation/content.h"

namespace demo {

/// The packs of a folder, and of each build that `kiln watch` publishes there later.
class LivePacks {
public:
    explicit LivePacks(const char* folder) : folder_(folder) {}

    /// Moves on to the folder's latest build. If that fails, the one in use stays.
    kiln::Error open();

    /// Whether there is a build that has not been tried.
    bool has_news() const { return sets_[tried_].packs.is_outdated(folder_); }

    /// Views of it last until another has been opened.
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
