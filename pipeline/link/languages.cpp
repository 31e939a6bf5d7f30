#include "pipeline/link/languages.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/names/language_tag.h"

namespace kiln::pipeline {

LinkedLanguages::LinkedLanguages(const LinkSet& set, const BaseBuild* base, std::string source)
    : set_(set), base_(base), source_(std::move(source)) {
    const auto add = [&](Kind kind, std::string_view name) {
        if (set.rules().traits_of(kind).names_a_language(name)) {
            languages_.emplace(name);
        }
    };
    for (const LinkItem& item : set.items()) {
        add(item.kind, item.name);
    }
    for (const Entry& entry : base != nullptr ? base->entries() : std::span<const Entry>()) {
        add(entry.kind, entry.name);
    }
}

bool LinkedLanguages::exists(Kind kind, std::string_view name) const {
    return set_.find(kind, name) != nullptr ||
           (base_ != nullptr && base_->find(kind, hash_name(name)) != nullptr);
}

bool LinkedLanguages::has(const std::string& language, Kind kind, const std::string& name) const {
    const bool is_source = is_within(language, source_);
    if (is_source && exists(kind, name)) {
        return true;
    }
    std::vector<std::string> chain = fallback_chain(language, source_);
    chain.resize(chain.size() - (is_source ? 0 : 1));
    return std::ranges::any_of(
        chain, [&](const std::string& it) { return exists(kind, fmt::format("{}@{}", name, it)); });
}

}  // namespace kiln::pipeline
