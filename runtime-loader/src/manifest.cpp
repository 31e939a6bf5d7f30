#include "kiln/manifest.h"

#include <cassert>
#include <climits>

#include "kiln/layout/header.h"
#include "locales.h"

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
    return pack ? pack->get(ManifestId(kManifestFile)) : Result<Manifest>(pack.error());
}

Result<Manifest> Manifest::open(Bytes entry) {
    const auto header = layout::read_header<layout::ManifestHeader>(entry);
    if (!header) {
        return header.error();
    }
    Manifest manifest;
    manifest.bytes_ = entry;
    manifest.header_ = *header;
    manifest.packs_ = view(entry, header->packs);
    manifest.languages_ = view(entry, header->languages);

    bool valid = all_fit(entry, header->packs, header->languages);
    for (const layout::PackRecord& pack : manifest.packs_) {
        valid = valid && is_plain_file_name(view_text(entry, pack.file));
    }
    for (const layout::LanguageRecord& language : manifest.languages_) {
        valid = valid && all_fit(entry, language.tag) &&
                (language.pack < manifest.packs_.size() || language.pack == layout::kNoPack);
    }
    return valid ? Result(manifest) : Error::kDamaged;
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
            .file = record.pack != layout::kNoPack ? pack_file(record.pack) : "",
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
    Result<Language> best = find_language(LanguageId(locale));
    const Locale wanted = parse_locale(locale);
    int best_score = best ? INT_MAX : 0;
    for (std::size_t index = 0; index < languages_.size(); ++index) {
        if (const int score = suitability(parse_locale(language(index).tag), wanted);
            score > best_score) {
            best = language(index);
            best_score = score;
        }
    }
    return best;
}

}  // namespace kiln
