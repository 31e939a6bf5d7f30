#include "formats/pack/patch.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <functional>
#include <tuple>

#include "formats/pack/entry_builder.h"
#include "formats/pack/manifest_entry.h"
#include "formats/pack/pack_index.h"
#include "formats/pack/storage.h"
#include "kiln/checksum.h"

namespace kiln::formats {
namespace {

bool are_equal(const Entry& a, const Entry& b) {
    return a.version == b.version && a.storage == b.storage && std::ranges::equal(a.bytes, b.bytes);
}

/// Entries with equal keys have equal bytes, unless their checksums agree by chance.
auto content_key(const Entry& entry) {
    return std::tuple(entry.checksum, entry.kind, entry.version, entry.storage);
}

/// A Bloom filter with one hash, which spares most entries of the old build a search.
class ChecksumFilter {
public:
    explicit ChecksumFilter(std::span<const Entry> entries)
        : bits_(std::bit_ceil(kBitsPerEntry * entries.size())) {
        for (const Entry& entry : entries) {
            bits_[entry.checksum & (bits_.size() - 1)] = true;
        }
    }

    bool may_have(std::uint64_t checksum) const { return bits_[checksum & (bits_.size() - 1)]; }

private:
    static constexpr std::size_t kBitsPerEntry = 16;

    std::vector<bool> bits_;
};

/// Copies a language's hints into another manifest, and returns their offset, or 0 for none.
std::uint32_t copy_hints(const Manifest& manifest, std::size_t index, EntryBuilder& builder) {
    const Bytes bytes = manifest.bytes();
    const auto header = *layout::read_header<layout::ManifestHeader>(bytes);
    const std::uint32_t offset = item(bytes, header.languages, index).hints;
    if (offset == 0) {
        return 0;
    }
    const auto hints = item(bytes, layout::Array<layout::LanguageHints>{offset, 1}, 0);
    const auto text = [&](layout::Text it) { return std::string(view_text(bytes, it)); };
    return add_hints(builder, {text(hints.fallbacks), text(hints.codes), text(hints.locales),
                               text(hints.exceptions)});
}

class PatchMaker {
public:
    PatchMaker(const Build& old, const Build& now)
        : old_(old), now_(now), old_index_(old.packs), new_index_(now.packs) {}

    Patch make(const std::string& file) {
        new_index_.for_each_beside(old_index_, std::bind_front(&PatchMaker::add_if_changed, this));
        share_equal_entries();
        old_index_.for_each_beside(new_index_, std::bind_front(&PatchMaker::remove_if_gone, this));

        const OwnedEntry manifest = final_manifest(file);
        entries_.push_back(manifest.view());
        patch_.bytes = write_pack(std::move(entries_));
        return std::move(patch_);
    }

private:
    /// A string table and its glyph atlas must be in one pack, so a change in either puts both into
    /// the patch.
    bool partner_has_changed(const Entry& entry) const {
        if (entry.kind != Kind::kStrings && entry.kind != Kind::kAtlas) {
            return false;
        }
        const Kind partner = entry.kind == Kind::kStrings ? Kind::kAtlas : Kind::kStrings;
        const Result<Entry> before = old_index_.find(partner, entry.id);
        const Result<Entry> after = new_index_.find(partner, entry.id);
        return before.error() != after.error() || !are_equal(*before, *after);
    }

    void add_if_changed(Entry entry, const Result<Entry>& before) {
        if (!before || !are_equal(*before, entry) || partner_has_changed(entry)) {
            entry.is_replacement = static_cast<bool>(before);
            ++(before ? patch_.changed : patch_.added);
            entries_.push_back(entry);
        }
    }

    void remove_if_gone(const Entry& entry, const Result<Entry>& after) {
        if (!after) {
            entries_.push_back({.id = entry.id,
                                .kind = entry.kind,
                                .version = entry.version,
                                .checksum = checksum({}),
                                .name = entry.name,
                                .storage = Storage::kRemoved,
                                .is_replacement = true});
            ++patch_.removed;
        }
    }

    /// Makes each entry refer to an equal one: of the old build if it has one, or else of the
    /// patch.
    void share_equal_entries() {
        using Key = decltype(content_key(Entry()));
        std::vector<std::pair<Key, Entry*>> by_content;
        for (Entry& entry : entries_) {
            if (may_be_shared(entry.kind, entry.bytes.size())) {
                by_content.emplace_back(content_key(entry), &entry);
            }
        }
        std::ranges::sort(by_content);

        const auto share_with = [&](const Entry& original) {
            const auto equals = std::ranges::equal_range(by_content, content_key(original), {},
                                                         &std::pair<Key, Entry*>::first);
            if (equals.empty() || equals.back().second->storage == Storage::kShared) {
                return;
            }
            for (const auto& [key, entry] : equals) {
                if (entry != &original && are_equal(*entry, original)) {
                    refer_to(original, *entry);
                }
            }
        };
        const ChecksumFilter filter(entries_);
        old_index_.for_each([&](const IndexedEntry& it) {
            if (filter.may_have(it.entry.checksum)) {
                share_with(it.entry);
            }
        });
        for (std::size_t next = 1; next < by_content.size(); ++next) {
            if (by_content[next - 1].first == by_content[next].first) {
                share_with(*by_content[next - 1].second);
            }
        }
    }

    void refer_to(const Entry& original, Entry& entry) {
        references_.push_back({original.id, original.checksum});
        entry.bytes = std::as_bytes(std::span(&references_.back(), 1));
        entry.checksum = checksum(entry.bytes);
        entry.storage = Storage::kShared;
    }

    /// The manifest holds the offsets of the string tables. Those depend on its size but not on its
    /// content, so a draft of the patch gives them.
    OwnedEntry final_manifest(const std::string& file) const {
        OwnedEntry manifest = manifest_for(Pack(), file);
        if (std::ranges::count(entries_, Kind::kStrings, &Entry::kind) == 0) {
            return manifest;
        }
        std::vector<Entry> entries{manifest.view()};
        entries.insert(entries.end(), entries_.begin(), entries_.end());
        const Buffer draft = write_pack(std::move(entries));
        return manifest_for(*Pack::open(draft), file);
    }

    OwnedEntry manifest_for(const Pack& patch, const std::string& file) const {
        const Manifest& manifest = now_.manifest;
        auto builder = EntryBuilder::with_header<layout::ManifestHeader>();
        std::vector<layout::LanguageRecord> languages;
        for (std::size_t index = 0; index < manifest.language_count(); ++index) {
            const Language language = manifest.language(index);
            const Result<Entry> table = patch.find(Kind::kStrings, language.id.value);
            languages.push_back({.offset = table ? static_cast<std::uint64_t>(table->bytes.data() -
                                                                              patch.bytes().data())
                                                 : 0,
                                 .checksum = language.checksum,
                                 .size = language.size,
                                 .pack = table ? 0 : layout::kNoPack,
                                 .tag = builder.add(language.tag),
                                 .version = language.version,
                                 .hints = copy_hints(manifest, index, builder)});
        }
        const std::vector<layout::PackRecord> packs{{.file = builder.add(file)}};
        static_assert(sizeof(layout::ManifestHeader) == 56,
                      "if the new field is an array, copy its items into the patch's manifest");
        auto header = *layout::read_header<layout::ManifestHeader>(manifest.bytes());
        header.base_build = old_.manifest.build();
        header.flags &= ~layout::kHasErrors;
        header.packs = builder.add(packs);
        header.languages = builder.add(languages);
        return builder.finish<Manifest>(std::string(kManifestFile), header);
    }

    const Build& old_;
    const Build& now_;
    const PackIndex old_index_;
    const PackIndex new_index_;
    std::deque<layout::SharedEntry> references_;
    std::vector<Entry> entries_;
    Patch patch_;
};

}  // namespace

Patch make_patch(const Build& old, const Build& now, const std::string& file) {
    return PatchMaker(old, now).make(file);
}

}  // namespace kiln::formats
