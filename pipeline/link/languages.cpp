#include "pipeline/link/languages.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/names/language_tag.h"

namespace kiln::pipeline {

LinkedLanguages::LinkedLanguages(const LinkSet& set, std::string source)
    : set_(set), source_(std::move(source)) {
    for (const LinkItem& item : set.items()) {
        if (set.traits(item).names_a_language(item.name)) {
            languages_.emplace(item.name);
        }
    }
}

bool LinkedLanguages::has(const std::string& language, Kind kind, const std::string& name) const {
    const bool is_source = is_within(language, source_);
    if (is_source && set_.find(kind, name) != nullptr) {
        return true;
    }
    std::vector<std::string> chain = fallback_chain(language, source_);
    chain.resize(chain.size() - (is_source ? 0 : 1));
    return std::ranges::any_of(chain, [&](const std::string& it) {
        return set_.find(kind, fmt::format("{}@{}", name, it)) != nullptr;
    });
}

}  // namespace kiln::pipeline
