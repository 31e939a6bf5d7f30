#include "pipeline/link/references.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "pipeline/core/asset_name.h"
#include "pipeline/core/language_tag.h"

namespace kiln::pipeline {
namespace {

/// The pseudo-languages are made from the source, and have no assets.
std::set<std::string> real_languages(const LinkSet& set) {
    std::set<std::string> languages;
    for (const LinkItem& item : set.items) {
        const std::string& name = item.output->name;
        if (item.output->kind == Kind::kStrings && !name.ends_with("-XA") &&
            !name.ends_with("-XB")) {
            languages.insert(name);
        }
    }
    return languages;
}

class ReferenceCheck {
public:
    ReferenceCheck(const LinkSet& set, const std::string& source_language)
        : set_(set), source_(source_language), languages_(real_languages(set)) {}

    void check(const Reference& reference, std::string_view file) {
        if (reference.name.ends_with(kInEachLanguage)) {
            if (seen_.emplace(reference.kind, reference.name).second) {
                check_each_language(reference, file);
            }
        } else if (!reference.message.empty() && !exists(reference.kind, reference.name, source_)) {
            faults.push_back(
                {reference.code, reference.message + advice(reference), std::string(file)});
        }
    }

    std::vector<Diagnostic> faults;

private:
    /// Without falling back from another language to the source.
    bool exists(Kind kind, const std::string& name, const std::string& language) const {
        std::vector<std::string> chain = fallback_chain(language, source_);
        const bool is_source = is_within(language, source_);
        chain.resize(chain.size() - (is_source ? 0 : 1));
        return (is_source && set_.find(kind, name) != nullptr) ||
               std::ranges::any_of(chain, [&](const std::string& it) {
                   return set_.find(kind, fmt::format("{}@{}", name, it)) != nullptr;
               });
    }

    std::string advice(const Reference& reference) const {
        const bool is_sprite =
            reference.kind == Kind::kTexture && set_.find(Kind::kSprite, reference.name) != nullptr;
        return is_sprite ? ", and not in an atlas" : "";
    }

    void check_each_language(const Reference& reference, std::string_view file) {
        const std::string name =
            reference.name.substr(0, reference.name.size() - kInEachLanguage.size());
        const LinkItem* plain = set_.find(reference.kind, name);
        for (const std::string& language : languages_) {
            if (!exists(reference.kind, name, language)) {
                faults.push_back(
                    {.code = reference.code,
                     .message = fmt::format("{}, and {} has none of its own; add {}@{}.{}",
                                            reference.message, language, file_name(name), language,
                                            extension_of(file)),
                     .file = std::string(plain != nullptr && reference.kind != Kind::kSprite
                                             ? plain->source
                                             : file),
                     .language = language});
            }
        }
    }

    const LinkSet& set_;
    const std::string& source_;
    std::set<std::string> languages_;
    std::set<std::pair<Kind, std::string_view>> seen_;
};

}  // namespace

std::vector<Diagnostic> check_references(const LinkSet& set, const std::string& source_language) {
    ReferenceCheck check(set, source_language);
    for (const auto& [reference, source] : set.references) {
        check.check(*reference, source);
    }
    return std::move(check.faults);
}

}  // namespace kiln::pipeline
