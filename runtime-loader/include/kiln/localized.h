#pragma once

#include "kiln/manifest.h"
#include "kiln/pack_set.h"

namespace kiln {

/// The packs as one language sees them: asked for "sign", they give "sign@pt-br", or else
/// "sign@pt", or the source language's, or "sign" itself. Ask again after a switch of language.
class LocalizedPacks {
public:
    LocalizedPacks(const PackSet& packs, const Manifest& manifest, LanguageId language)
        : packs_(packs),
          language_(manifest.find_language(language)->tag),
          source_(manifest.language(0).tag) {}

    Result<Entry> find(Kind kind, std::uint64_t id) const;

    template <class View>
    Result<View> get(Id<View> id) const {
        return open_entry<View>(find(View::kKind, id.value));
    }

private:
    PackSet packs_;
    std::string_view language_;
    std::string_view source_;
};

}  // namespace kiln
