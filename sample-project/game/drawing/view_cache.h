#pragma once

#include "kiln/pack_set.h"
#include "simulation/fixed_list.h"

namespace demo {

/// Keeps opened views. Opening an entry checks all its bytes, which is too slow for every frame.
template <class View>
class ViewCache {
public:
    /// Drops all views, and reads from these packs from now on.
    void load(const kiln::PackSet& packs) {
        packs_ = packs;
        kept_.clear();
    }

    /// Returns the asset's view, which is empty if the asset is missing.
    View operator[](kiln::Id<View> id) {
        if (const Kept* found = std::ranges::find(kept_, id, &Kept::id); found != kept_.end()) {
            return found->view;
        }
        const View view = *packs_.get(id);
        kept_.add({id, view});
        return view;
    }

private:
    struct Kept {
        kiln::Id<View> id;
        View view;
    };

    kiln::PackSet packs_;
    FixedList<Kept, 64> kept_;
};

}  // namespace demo
