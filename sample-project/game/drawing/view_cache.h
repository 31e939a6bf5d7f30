#pragma once

#include "kiln/pack_set.h"
#include "simulation/fixed_list.h"

namespace demo {

/// Opening an entry checks all its bytes, which is too much to do at every frame.
template <class View>
class ViewCache {
public:
    void load(const kiln::PackSet& packs) {
        packs_ = packs;
        kept_.clear();
    }

    /// An empty view for one that is missing.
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
