#include "pipeline/link/entry_reader.h"

#include "formats/pack/storage.h"

namespace kiln::pipeline {

Entry entry_in(const Buffer& object, const LinkItem& item, const LinkSet& set) {
    const Result<Entry> entry = Pack::open(object)->find(item.kind, item.id);
    if (!entry || entry->checksum != set.stored(item).checksum) {
        throw StoreDamaged();
    }
    return *entry;
}

Entry EntryReader::read(const LinkItem& item) {
    Buffer& object = objects_[item.step];
    if (object.empty()) {
        object = store_.get(*set_.stored(item).object);
    }
    return *formats::unpack(entry_in(object, item, set_), unpacked_[&item]);
}

const std::optional<MemberNames>& EntryReader::members_of(Kind kind, std::string_view name) {
    const MemberReader* reader = set_.rules().member_reader_of(kind);
    const LinkItem* item = reader != nullptr ? set_.find(kind, name) : nullptr;
    const auto [known, is_new] = members_.try_emplace(item, MemberNames());
    if (is_new && item != nullptr) {
        known->second = reader->read(read(*item));
    }
    return known->second;
}

}  // namespace kiln::pipeline
