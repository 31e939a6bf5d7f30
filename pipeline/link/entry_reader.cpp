#include "pipeline/link/entry_reader.h"

#include "formats/pack/storage.h"

namespace kiln::pipeline {

Entry LoadedObject::entry_of(const LinkItem& item) const {
    const Result<Entry> entry = pack_.find(item.kind, item.id);
    if (!entry || entry->checksum != set_.stored(item).checksum) {
        throw StoreDamaged();
    }
    return *entry;
}

Entry EntryReader::read(const LinkItem& item) {
    const LoadedObject& object = objects_.try_emplace(item.step, item, set_, store_).first->second;
    return *formats::unpack(object.entry_of(item), unpacked_[&item]);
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
