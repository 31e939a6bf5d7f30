#include "kiln/localized.h"

#include "locales.h"

namespace kiln {
namespace {

std::string_view without_last_part(std::string_view tag) {
    const std::size_t dash = tag.rfind('-');
    return {tag.data(), dash == std::string_view::npos ? 0 : dash};
}

}  // namespace

LanguageFallback::LanguageFallback(const Manifest& manifest, LanguageId language)
    : source_(manifest.language(0).tag) {
    source_fallbacks_ = language_hints(manifest.bytes(), 0).fallbacks;
    for (std::size_t index = 1; index < manifest.language_count(); ++index) {
        if (const Language candidate = manifest.language(index); candidate.id == language) {
            const LanguageHints hints = language_hints(manifest.bytes(), index);
            language_ = candidate.tag;
            fallbacks_ = hints.fallbacks;
            has_hints_ = hints.exist;
        }
    }
}

std::uint64_t LanguageFallback::first_that_passes(Kind kind, std::uint64_t id, Call call,
                                                  const void* test) const {
    const std::uint64_t marked = extend_hash(id, "@");
    std::uint64_t chosen = id;
    const auto try_tags = [&](std::string_view tags) {
        while (chosen == id && !tags.empty()) {
            const std::uint64_t localized = extend_hash(marked, take_word(tags));
            chosen = call(test, localized) ? localized : id;
        }
    };
    try_tags(language_);
    try_tags(fallbacks_);
    // Speech has no script, so zh-TW may hear what was recorded for zh.
    if (kind == Kind::kSound || !has_hints_) {
        for (std::string_view tag = without_last_part(language_); !tag.empty() && tag != source_;
             tag = without_last_part(tag)) {
            try_tags(tag);
        }
    }
    try_tags(source_);
    try_tags(source_fallbacks_);
    return chosen;
}

LocalizedPacks::LocalizedPacks(const PackSet& packs, const Manifest& manifest, LanguageId language)
    : packs_(packs), fallback_(manifest, language) {}

Result<Entry> LocalizedPacks::find(Kind kind, std::uint64_t id) const {
    // A damaged entry exists too, or the player would get another language's with no error.
    const auto exists = [&](std::uint64_t it) {
        return packs_.find(kind, it).error() != Error::kNotFound;
    };
    return packs_.find(kind, fallback_.choose(kind, id, exists));
}

}  // namespace kiln
