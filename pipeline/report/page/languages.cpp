#include "pipeline/report/page/languages.h"

#include <algorithm>

#include "pipeline/job/string_tally.h"
#include "pipeline/link/header.h"
#include "pipeline/link/voice_check.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline::page {
namespace {

Language count_strings(const LanguageStep& step, const Settings& settings) {
    Language language{std::string(step.tag)};
    const std::map<Standing, std::size_t*> counts{{Standing::kDone, &language.done},
                                                  {Standing::kStale, &language.stale},
                                                  {Standing::kMissing, &language.missing},
                                                  {Standing::kFaulty, &language.faulty}};
    for (const auto& [state, count] : read_tally(std::string(step.summary))) {
        const Standing standing = settled_standing(state, language.tag, settings);
        *counts.at(standing) += count.strings;
        language.words_left += standing == Standing::kDone ? 0 : count.words;
    }
    return language;
}

/// By canonical tags.
using Languages = std::map<std::string, Language, std::less<>>;

void count_asset(const Output& output, Languages& languages) {
    const auto found = languages.find(language_of_asset(output.name));
    if (found == languages.end()) {
        return;
    }
    found->second.voices += label_of_voice(output).empty() ? 0 : 1;
    found->second.pictures += output.kind == Kind::kTexture || output.kind == Kind::kSprite ? 1 : 0;
}

void count_fault(const Diagnostic& fault, Languages& languages) {
    if (fault.code != Code::kVoiceMissing && fault.code != Code::kPictureUntranslated) {
        return;
    }
    if (const auto found = languages.find(canonical(fault.language)); found != languages.end()) {
        Language& language = found->second;
        ++(fault.code == Code::kVoiceMissing ? language.voices_missing : language.pictures_missing);
    }
}

}  // namespace

void add_languages(const BuildView& view, Build& build) {
    Languages languages;
    for (const LanguageStep& step : view.languages) {
        languages[canonical(step.tag)] = count_strings(step, view.settings);
    }
    std::uint64_t largest = 0;
    for (const LinkItem& item : view.links.items) {
        const Output& output = *item.output;
        if (output.kind != Kind::kStrings) {
            count_asset(output, languages);
            continue;
        }
        largest = std::max(largest, output.size);
        if (const auto found = languages.find(canonical(output.name)); found != languages.end()) {
            found->second.bytes = output.size;
        }
    }
    for (const Diagnostic& fault : view.outcome.diagnostics) {
        count_fault(fault, languages);
    }
    for (auto& [tag, language] : languages) {
        build.languages.push_back(std::move(language));
    }
    build.buffer_size = language_buffer_size(view.settings.sections, largest);
}

}  // namespace kiln::pipeline::page
