#include "pipeline/kinds/sound/link/voice_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "kiln/label_list.h"
#include "kiln/sound.h"
#include "pipeline/kinds/sound/spec/settings.h"
#include "pipeline/kinds/sound/spec/traits.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/suggestion.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kMostLabelSuggestions = 50;

Diagnostic unlabelled(const LinkItem& line, const MemberNames& labels, bool suggests) {
    std::vector<std::string_view> known;
    if (suggests) {
        for (const auto& [label, spelling] : labels) {
            known.emplace_back(spelling);
        }
    }
    const std::string_view name = line.name;
    const std::string_view label = without_language(without_extension(file_name(line.source)));
    return {.code = Code::kVoiceUnlabelled,
            .message = fmt::format("a voice line is named for its label, and there is no \"{}\"{}",
                                   label, did_you_mean(label, known)),
            .file = std::string(line.source),
            .label = std::string(label),
            .language = parse_stated_language(name.substr(name.rfind('@') + 1)).value_or("")};
}

}  // namespace

std::vector<Diagnostic> check_voices(const LinkView& view) {
    const std::vector<std::string> patterns =
        view.settings().sections.get(sound_settings::kVoiceLabels);
    const std::vector<Glob> wanted(patterns.begin(), patterns.end());
    std::multimap<std::string, const LinkItem*> lines;
    for (const LinkItem* sound : view.items_of(Kind::kSound)) {
        if (const std::string_view label = label_of_voice(sound->name); !label.empty()) {
            lines.emplace(label, sound);
        }
    }
    if (lines.empty() && wanted.empty()) {
        return {};
    }
    const std::optional<MemberNames>& labels = view.members_of(Kind::kLabels, LabelList::kName);
    const std::optional<MemberNames> own = view.own_members_of(Kind::kLabels, LabelList::kName);
    if (!labels || !own) {
        return {};
    }
    std::vector<Diagnostic> faults;
    for (const auto& [label, line] : lines) {
        if (!labels->contains(label)) {
            faults.push_back(unlabelled(*line, *labels, faults.size() < kMostLabelSuggestions));
        }
    }
    for (const auto& [label, spelling] : *labels) {
        const bool is_spoken =
            lines.contains(label) || (own->contains(label) && any_matches(wanted, label));
        for (const std::string& language : view.languages().all()) {
            if (is_spoken &&
                !view.languages().has(language, Kind::kSound, label + std::string(kVoiceSuffix),
                                      /*is_written=*/false)) {
                faults.push_back(
                    {.code = Code::kVoiceMissing,
                     .message = fmt::format("{} has no voice line in {}; record this file",
                                            spelling, language),
                     .file = fmt::format("{}voice/{}/{}.wav", kAssetsPrefix, language, spelling),
                     .label = spelling,
                     .language = language});
            }
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
