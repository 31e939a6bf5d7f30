#include "pipeline/link/link_rules.h"

#include <algorithm>

namespace kiln::pipeline {

bool Reads::covers(Kind kind, const LinkRules& rules) const {
    return std::ranges::count(contents, kind) > 0 ||
           (members && rules.member_reader_of(kind) != nullptr);
}

const EntryTraits& LinkRules::traits_of(Kind kind) const {
    static constexpr EntryTraits kDefaults;
    const auto found = std::ranges::find(traits, kind, &EntryTraits::kind);
    return found != traits.end() ? *found : kDefaults;
}

const MemberReader* LinkRules::member_reader_of(Kind kind) const {
    const auto found = std::ranges::find(member_readers, kind, &MemberReader::kind);
    return found != member_readers.end() ? &*found : nullptr;
}

const ReferenceReader* LinkRules::reference_reader_of(Kind kind) const {
    const auto found = std::ranges::find(reference_readers, kind, &ReferenceReader::kind);
    return found != reference_readers.end() ? &*found : nullptr;
}

}  // namespace kiln::pipeline
