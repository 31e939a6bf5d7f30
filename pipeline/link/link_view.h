#pragma once

#include "pipeline/link/entry_reader.h"
#include "pipeline/link/languages.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

/// What the checks of one link share.
class LinkInputs {
public:
    /// `base` is null unless the project is an expansion.
    LinkInputs(const LinkSet& set, const Settings& settings, const ObjectStore& store,
               const BaseBuild* base = nullptr)
        : set_(set), settings_(settings), base_(base), entries_(set, store, base) {}

    const LinkSet& set() const { return set_; }
    const Settings& settings() const { return settings_; }
    const BaseBuild* base() const { return base_; }
    EntryReader& entries() { return entries_; }
    const LinkedLanguages& languages();

private:
    const LinkSet& set_;
    const Settings& settings_;
    const BaseBuild* base_;
    EntryReader entries_;
    std::optional<LinkedLanguages> languages_;
};

/// A build as one check, or one part of the header, may see it. Asking for what is not in its
/// `Reads` throws `std::logic_error`, so that the first build shows a wrong declaration.
class LinkView {
public:
    LinkView(LinkInputs& inputs, Reads reads) : inputs_(inputs), reads_(std::move(reads)) {}

    const Settings& settings() const { return inputs_.settings(); }
    const LinkRules& rules() const { return inputs_.set().rules(); }
    const LinkedLanguages& languages() const { return inputs_.languages(); }

    /// The items are sorted by id.
    std::span<const LinkItem> items() const { return inputs_.set().items(); }
    std::vector<const LinkItem*> items_of(Kind kind) const;
    std::span<const LinkReference> references() const { return inputs_.set().references(); }

    /// Returns null if there is no such item.
    const LinkItem* find(Kind kind, std::string_view name) const {
        return inputs_.set().find(kind, name);
    }

    /// Returns the names of a kind's items, and then those of the base's entries. One may stand
    /// twice.
    std::vector<std::string_view> names_of(Kind kind) const;

    /// Returns the base of an expansion, or null. A change to it runs every check, so a check need
    /// not declare what it reads there.
    const BaseBuild* base() const { return inputs_.base(); }

    /// These return the base's entries as they are stored: all of them, or one, or null.
    std::span<const Entry> base_entries() const;
    const Entry* find_in_base(Kind kind, std::string_view name) const;

    /// Returns one of the base's entries uncompressed; see `EntryReader::read`.
    Entry content_of(const Entry& in_base) const { return inputs_.entries().read(in_base); }

    /// Needs `Reads::sizes`. Returns the bytes that the item takes in its pack.
    std::uint64_t size_of(const LinkItem& item) const;

    /// Needs `Reads::sizes`. Returns the item that stores this one's bytes, which is usually
    /// itself.
    const LinkItem& holder_of(const LinkItem& item) const;

    /// Needs `Reads::members`; see `EntryReader::members_of`.
    const std::optional<MemberNames>& members_of(Kind kind, std::string_view name) const;

    /// Needs `Reads::members`. Works as `members_of` does, but leaves out the base's.
    std::optional<MemberNames> own_members_of(Kind kind, std::string_view name) const;

    /// Needs the item's kind in `Reads::contents`; see `EntryReader::read`.
    Entry content_of(const LinkItem& item) const;

private:
    LinkInputs& inputs_;
    Reads reads_;
};

}  // namespace kiln::pipeline
