#pragma once

#include <map>

#include "pipeline/job/object_store.h"
#include "pipeline/link/link_set.h"

namespace kiln::pipeline {

/// Reads entries from their objects in the store, each object once. The database would double in
/// size if it held what the link needs of them. Every function throws `StoreDamaged`.
class EntryReader {
public:
    EntryReader(const LinkSet& set, const ObjectStore& store) : set_(set), store_(store) {}

    /// Returns the entry uncompressed. Its bytes last as long as this reader.
    Entry read(const LinkItem& item);

    /// Returns nothing for a placeholder, and no names if there is no such entry.
    const std::optional<MemberNames>& members_of(Kind kind, std::string_view name);

private:
    const LinkSet& set_;
    const ObjectStore& store_;
    std::map<StepIndex, Buffer> objects_;
    std::map<const LinkItem*, Buffer> unpacked_;
    std::map<const LinkItem*, std::optional<MemberNames>> members_;
};

/// Finds an item's entry in its object, as it is stored there. Throws `StoreDamaged`.
Entry entry_in(const Buffer& object, const LinkItem& item, const LinkSet& set);

}  // namespace kiln::pipeline
