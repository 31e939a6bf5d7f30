#include "pipeline/link/link_view.h"

#include <algorithm>
#include <stdexcept>

namespace kiln::pipeline {
namespace {

void require_declared(bool is_declared, const char* what) {
    if (!is_declared) {
        throw std::logic_error(std::string("a link check reads what it does not declare: ") + what);
    }
}

}  // namespace

const LinkedLanguages& LinkInputs::languages() {
    return languages_ ? *languages_
                      : languages_.emplace(
                            set_, base_, settings_.sections.get(project_settings::kSourceLanguage));
}

std::vector<const LinkItem*> LinkView::items_of(Kind kind) const {
    std::vector<const LinkItem*> found;
    for (const LinkItem& item : items()) {
        if (item.kind == kind) {
            found.push_back(&item);
        }
    }
    return found;
}

std::vector<std::string_view> LinkView::names_of(Kind kind) const {
    std::vector<std::string_view> names;
    for (const LinkItem* item : items_of(kind)) {
        names.push_back(item->name);
    }
    for (const Entry& entry : base_entries()) {
        if (entry.kind == kind) {
            names.push_back(entry.name);
        }
    }
    return names;
}

std::span<const Entry> LinkView::base_entries() const {
    return base() != nullptr ? base()->entries() : std::span<const Entry>();
}

const Entry* LinkView::find_in_base(Kind kind, std::string_view name) const {
    return base() != nullptr ? base()->find(kind, hash_name(name)) : nullptr;
}

std::uint64_t LinkView::size_of(const LinkItem& item) const {
    require_declared(reads_.sizes, "sizes");
    return inputs_.set().stored(item).packed_size();
}

const LinkItem& LinkView::holder_of(const LinkItem& item) const {
    require_declared(reads_.sizes, "sizes");
    const LinkItem* original = inputs_.set().stored(item).original;
    return *(original != nullptr ? original : &item);
}

const std::optional<MemberNames>& LinkView::members_of(Kind kind, std::string_view name) const {
    require_declared(reads_.members, "members");
    return inputs_.entries().members_of(kind, name);
}

std::optional<MemberNames> LinkView::own_members_of(Kind kind, std::string_view name) const {
    require_declared(reads_.members, "members");
    const MemberReader* reader = rules().member_reader_of(kind);
    const LinkItem* item = reader != nullptr ? find(kind, name) : nullptr;
    return item != nullptr ? reader->read(inputs_.entries().read(*item)) : MemberNames();
}

Entry LinkView::content_of(const LinkItem& item) const {
    require_declared(std::ranges::count(reads_.contents, item.kind) > 0, describe(item.kind));
    return inputs_.entries().read(item);
}

}  // namespace kiln::pipeline
