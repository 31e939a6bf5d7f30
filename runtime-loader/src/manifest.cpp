#include "kiln/manifest.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "bounds.h"

namespace kiln {
namespace {

/// A manifest cannot send a game to a file outside its folder.
bool is_plain_file_name(std::string_view name) {
    constexpr std::string_view kSeparators("/\\:\0", 4);
    return !name.empty() && name.find_first_of(kSeparators) == std::string_view::npos;
}

}  // namespace

Result<Manifest> Manifest::open_file(Bytes file) {
    const Result<Pack> pack = Pack::open(file);
    return pack ? pack->get(Id<Manifest>(kManifestFile)) : Result<Manifest>(pack.error());
}

Result<Manifest> Manifest::open(Bytes entry) {
    const auto header = read_header<layout::ManifestHeader>(entry);
    if (!header) {
        return header.error();
    }
    Manifest manifest;
    manifest.bytes_ = entry;
    manifest.header_ = *header;
    manifest.packs_ = view(entry, header->packs);
    manifest.languages_ = view(entry, header->languages);

    bool sound = all_fit(entry, header->packs, header->languages);
    for (const layout::PackRecord& pack : manifest.packs_) {
        sound = sound && is_plain_file_name(view_text(entry, pack.file));
    }
    for (const layout::LanguageRecord& language : manifest.languages_) {
        sound = sound && all_fit(entry, language.tag) && language.pack < manifest.packs_.size();
    }
    return sound ? Result(manifest) : Error::kDamaged;
}

std::string_view Manifest::pack_file(std::size_t index) const {
    assert(index < packs_.size());
    return view_text(bytes_, packs_[index].file);
}

Result<Pack> Manifest::open_pack(std::size_t index, Bytes file) const {
    assert(index < packs_.size());
    const Result<Pack> pack = Pack::open(file);
    const layout::PackRecord& listed = packs_[index];
    if (pack && (file.size() != listed.size || pack->index_checksum() != listed.checksum)) {
        return Error::kDamaged;
    }
    return pack;
}

Language Manifest::language(std::size_t index) const {
    if (index >= languages_.size()) {
        return {};
    }
    const layout::LanguageRecord& record = languages_[index];
    const std::string_view tag = view_text(bytes_, record.tag);
    return {.id = LanguageId(tag),
            .tag = tag,
            .file = pack_file(record.pack),
            .offset = record.offset,
            .size = record.size,
            .version = record.version,
            .checksum = record.checksum};
}

Result<Language> Manifest::find_language(LanguageId id) const {
    for (std::size_t index = 0; index < languages_.size(); ++index) {
        if (const Language candidate = language(index); candidate.id == id) {
            return candidate;
        }
    }
    return Error::kNotFound;
}

Result<Language> Manifest::match_language(std::string_view locale) const {
    std::array<char, 64> tag{};
    // A POSIX locale may end in an encoding or a modifier: de_DE.UTF-8@euro.
    const std::size_t size = std::min({locale.find_first_of(".@"), locale.size(), tag.size()});
    std::replace_copy(locale.data(), locale.data() + size, tag.data(), '_', '-');

    std::string_view wanted(tag.data(), size);
    while (true) {
        const Result<Language> found = find_language(LanguageId(wanted));
        const std::size_t last_dash = wanted.rfind('-');
        if (found || last_dash == std::string_view::npos) {
            return found;
        }
        wanted.remove_suffix(wanted.size() - last_dash);
    }
}

}  // namespace kiln
