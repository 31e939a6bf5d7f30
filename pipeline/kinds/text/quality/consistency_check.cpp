#include "pipeline/kinds/text/quality/consistency_check.h"

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <map>

#include "pipeline/kinds/text/quality/prose.h"
#include "pipeline/kinds/text/quality/words.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kFewestWordsOfOneMeaning = 3;

using Twins = std::vector<const TranslatedText*>;

/// Returns the groups of texts that have one source, by the index of their first.
std::map<std::size_t, Twins> find_twins(std::span<const TranslatedText> texts) {
    tsl::robin_map<std::size_t, std::size_t> first_by_hash;
    first_by_hash.reserve(texts.size());
    std::map<std::size_t, Twins> groups;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        const TranslatedText& text = texts[index];
        if (text.source_rows.size() > 1 || !text.own->form().empty()) {
            continue;
        }
        const std::size_t hash = std::hash<std::string_view>()(text.source->text);
        const std::size_t first = first_by_hash.try_emplace(hash, index).first->second;
        if (first != index && texts[first].source->text == text.source->text) {
            groups.try_emplace(first, Twins{&texts[first]}).first->second.push_back(&text);
        }
    }
    return groups;
}

/// A context is there to let one text have two translations, and so is a key for each gender.
/// Unreal's contexts are only keys, and have a comma.
bool is_told_apart(const Row& source) {
    const std::string label = canonical(source.label);
    const bool has_context = source.dialect.key == KeyKind::kContext
                                 ? label.find(',') == std::string::npos
                                 : label.find('|') != std::string::npos;
    return (source.dialect.is_literal && has_context) || label.ends_with("male") ||
           label.find("female") != std::string::npos;
}

/// A text may be shortened for a smaller box.
bool has_same_room(const Row& a, const Row& b) {
    return a.box == b.box && a.max_chars == b.max_chars && a.max_bytes == b.max_bytes;
}

/// Returns what is left of a text without its letter case, spaces and punctuation.
std::string wording_of(std::string_view prose) {
    std::string letters;
    while (!prose.empty()) {
        letters += take_word(prose);
    }
    return fold_case(letters);
}

void add_odd_ones(const Twins& twins, const ProseReader& reader,
                  std::vector<QualityWarning>& warnings) {
    std::vector<std::string> wordings;
    std::map<std::string, int> counts;
    for (const TranslatedText* text : twins) {
        ++counts[wordings.emplace_back(wording_of(reader.read(text->own->text)))];
    }
    const auto usual =
        std::ranges::max_element(wordings, {}, [&](const std::string& it) { return counts[it]; });
    for (std::size_t index = 0; index < twins.size(); ++index) {
        const TranslatedText& usual_text = *twins[usual - wordings.begin()];
        if (wordings[index] != *usual && has_same_room(*twins[index]->source, *usual_text.source)) {
            warnings.push_back(
                {*twins[index], Code::kTextInconsistent,
                 fmt::format(R"("{}" has the same source text, and is translated as "{}")",
                             usual_text.own->label, usual_text.own->text)});
        }
    }
}

}  // namespace

std::vector<QualityWarning> find_inconsistencies(
    std::span<const TranslatedText> texts, const TagRules& rules,
    const std::function<bool(const TranslatedText&)>& is_exempt) {
    std::vector<QualityWarning> warnings;
    for (auto& [first, twins] : find_twins(texts)) {
        const TranslatedText& one = texts[first];
        if (std::ranges::all_of(twins, [&](auto it) { return it->own->text == one.own->text; })) {
            continue;
        }
        const ProseReader reader(*one.source, rules);
        if (plain_words(reader.read(one.source->text)).size() >= kFewestWordsOfOneMeaning) {
            std::erase_if(twins, [&](const TranslatedText* it) {
                return it->own->text == it->source->text || is_told_apart(*it->source) ||
                       is_exempt(*it);
            });
            add_odd_ones(twins, reader, warnings);
        }
    }
    return warnings;
}

}  // namespace kiln::pipeline
