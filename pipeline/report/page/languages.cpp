#include "pipeline/report/page/languages.h"

#include <algorithm>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline::page {
namespace {

std::string canonical_tag(const Language& language) { return canonical(language.tag); }

}  // namespace

void add_languages(const BuildView& view, Build& build) {
    for (const LanguageStep& step : view.languages) {
        build.languages.push_back({std::string(step.tag)});
    }
    std::ranges::sort(build.languages, {}, canonical_tag);
}

Language* find_language(Build& build, std::string_view tag) {
    const std::string wanted = canonical(tag);
    const auto found = std::ranges::lower_bound(build.languages, wanted, {}, canonical_tag);
    return found != build.languages.end() && canonical_tag(*found) == wanted ? &*found : nullptr;
}

void add_localized_column(const BuildView& view, Build& build, std::string heading, Code missing,
                          bool (*counts)(const LinkItem&)) {
    build.localized.push_back({std::move(heading), std::string(info(missing).name)});
    for (Language& language : build.languages) {
        language.localized.emplace_back();
    }
    const auto count = [&](std::string_view tag, std::size_t LocalizedCount::* number) {
        if (Language* language = tag.empty() ? nullptr : find_language(build, tag)) {
            ++(language->localized.back().*number);
        }
    };
    for (const LinkItem& item : view.links.items()) {
        count(counts(item) ? language_of_asset(item.name) : "", &LocalizedCount::present);
    }
    for (const Diagnostic& fault : view.outcome.diagnostics) {
        if (fault.code == missing) {
            count(fault.language, &LocalizedCount::missing);
        }
    }
}

}  // namespace kiln::pipeline::page
