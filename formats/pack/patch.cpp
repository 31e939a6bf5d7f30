#include "formats/pack/patch.h"

#include <algorithm>
#include <deque>
#include <map>

#include "formats/pack/entry_builder.h"
#include "formats/pack/storage.h"
#include "kiln/checksum.h"

namespace kiln::formats {
namespace {

bool are_equal(const Entry& a, const Entry& b) {
    return a.version == b.version && a.storage == b.storage && std::ranges::equal(a.bytes, b.bytes);
}

class PatchMaker {
public:
    PatchMaker(const Build& old, const Build& now) : old_(old), now_(now) {}

    Patch make(const std::string& file) {
        note_old_bytes();
        now_.packs.for_each([&](const Entry& entry) {
            if (has_changed(entry.kind, entry.id) ||
                has_changed(partner_of(entry.kind), entry.id)) {
                add(entry);
            }
        });
        old_.packs.for_each([&](const Entry& entry) {
            if (!now_.packs.find(entry.kind, entry.id)) {
                entries_.push_back({entry.id,
                                    entry.kind,
                                    entry.version,
                                    checksum({}),
                                    entry.name,
                                    {},
                                    Storage::kRemoved,
                                    true});
                ++patch_.removed;
            }
        });
        // The manifest tells where tables lie, which its own size decides and its content does not.
        const Buffer draft = write_with(manifest_for(Pack(), file));
        patch_.bytes = write_with(manifest_for(*Pack::open(draft), file));
        return std::move(patch_);
    }

private:
    /// A table and its atlas travel together.
    static Kind partner_of(Kind kind) {
        if (kind == Kind::kStrings || kind == Kind::kAtlas) {
            return kind == Kind::kStrings ? Kind::kAtlas : Kind::kStrings;
        }
        return kind;
    }

    bool has_changed(Kind kind, std::uint64_t id) const {
        const Result<Entry> before = old_.packs.find(kind, id);
        const Result<Entry> after = now_.packs.find(kind, id);
        return before.error() != after.error() || !are_equal(*before, *after);
    }

    void note_old_bytes() {
        old_.packs.for_each([&](const Entry& entry) {
            originals_.try_emplace({entry.kind, entry.checksum}, entry);
        });
    }

    void add(Entry entry) {
        const bool is_replacement = static_cast<bool>(old_.packs.find(entry.kind, entry.id));
        ++(is_replacement ? patch_.changed : patch_.added);
        const auto [original, is_new] = originals_.try_emplace({entry.kind, entry.checksum}, entry);
        if (!is_new && may_be_shared(entry.kind, entry.bytes.size()) &&
            are_equal(entry, original->second)) {
            entry =
                owned_.emplace_back(shared_entry(std::string(entry.name), original->second)).view();
        }
        entry.is_replacement = is_replacement;
        entries_.push_back(entry);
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
                                 .version = language.version});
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

    Buffer write_with(const OwnedEntry& manifest) const {
        std::vector<Entry> entries = entries_;
        entries.push_back(manifest.view());
        return write_pack(std::move(entries));
    }

    const Build& old_;
    const Build& now_;
    std::map<std::pair<Kind, std::uint64_t>, Entry> originals_;
    std::deque<OwnedEntry> owned_;
    std::vector<Entry> entries_;
    Patch patch_;
};

}  // namespace

Patch make_patch(const Build& old, const Build& now, const std::string& file) {
    return PatchMaker(old, now).make(file);
}

}  // namespace kiln::formats
