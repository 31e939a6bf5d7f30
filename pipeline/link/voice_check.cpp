#include "pipeline/link/voice_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "kiln/label_list.h"
#include "kiln/sound.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/suggestion.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kMostLabelSuggestions = 50;

Diagnostic unlabelled(const LinkItem& line, const Members::Names& labels, bool suggests) {
    std::vector<std::string_view> known;
    for (auto label = labels.begin(); suggests && label != labels.end(); ++label) {
        known.emplace_back(label->second);
    }
    const std::string& name = line.output->name;
    const std::string_view label = without_language(without_extension(file_name(line.source)));
    return {.code = Code::kVoiceUnlabelled,
            .message = fmt::format("a voice line is named for its label, and there is no \"{}\"{}",
                                   label, did_you_mean(label, known)),
            .file = std::string(line.source),
            .label = std::string(label),
            .language = parse_language(name.substr(name.rfind('@') + 1)).value_or("")};
}

}  // namespace

std::string_view label_of_voice(const Output& output) {
    const std::string_view plain = output.kind == Kind::kSound ? without_language(output.name) : "";
    return plain.ends_with(kVoiceSuffix) ? plain.substr(0, plain.size() - kVoiceSuffix.size()) : "";
}

std::vector<Diagnostic> check_voices(const LinkSet& set, const LinkedLanguages& languages,
                                     const std::vector<Glob>& wanted, Members& members) {
    std::multimap<std::string, const LinkItem*> lines;
    for (const LinkItem& item : set.items) {
        if (const std::string_view label = label_of_voice(*item.output); !label.empty()) {
            lines.emplace(label, &item);
        }
    }
    if (lines.empty() && wanted.empty()) {
        return {};
    }
    const std::optional<Members::Names>& labels =
        members.of(Kind::kLabels, std::string(LabelList::kName));
    if (!labels) {
        return {};
    }
    std::vector<Diagnostic> faults;
    for (const auto& [label, line] : lines) {
        if (!labels->contains(label)) {
            faults.push_back(unlabelled(*line, *labels, faults.size() < kMostLabelSuggestions));
        }
    }
    for (const auto& [label, spelt] : *labels) {
        const bool is_spoken = lines.contains(label) || any_matches(wanted, label);
        for (const std::string& language : languages.all()) {
            if (is_spoken &&
                !languages.has(language, Kind::kSound, label + std::string(kVoiceSuffix))) {
                faults.push_back(
                    {.code = Code::kVoiceMissing,
                     .message = fmt::format("{} has no voice line in {}; record this file", spelt,
                                            language),
                     .file = fmt::format("{}voice/{}/{}.wav", kAssetsPrefix, language, spelt),
                     .label = spelt,
                     .language = language});
            }
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
