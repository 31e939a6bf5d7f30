#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "formats/pack/pack_writer.h"
#include "pipeline/link/entry_reader.h"

namespace kiln::pipeline {

/// Makes packs by copying entries from their objects. One object may feed any number of packs, or
/// hold the originals of any number of shared entries. Such an object stays in memory from its
/// first use to its last, and any other is read when it is needed.
class Merger {
public:
    using Items = std::span<const LinkItem* const>;

    /// `packs` holds the items of each pack that will be made.
    Merger(std::span<const Items> packs, const LinkSet& set, const ObjectStore& store);

    /// Returns one of those packs. Several threads may call it at once. Throws `StoreDamaged`.
    Buffer merge(Items items, int threads);

private:
    using Object = std::shared_ptr<const LoadedObject>;

    struct KeptObject {
        std::mutex mutex;
        std::size_t uses_left = 0;
        Object object;
    };

    std::vector<const LinkItem*> one_for_each_object(Items items) const;
    Object use_object_of(const LinkItem& item);
    formats::OwnedEntry share(const LinkItem& item);

    const LinkSet& set_;
    const ObjectStore& store_;
    std::map<StepIndex, KeptObject> kept_;
};

/// Returns one pack of these items, copied from their objects. Throws `StoreDamaged`.
Buffer merge_objects(Merger::Items items, const LinkSet& set, const ObjectStore& store,
                     int threads);

}  // namespace kiln::pipeline
