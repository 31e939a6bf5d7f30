#include "pipeline/kinds/text/catalog/string_states.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "pipeline/kinds/text/catalog/plain_text.h"
#include "pipeline/kinds/text/catalog/reuse.h"
#include "pipeline/kinds/text/grammar/word_count.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using FaultsByLabel = std::unordered_map<std::uint64_t, std::set<Code>>;

FaultsByLabel sort_by_label(std::span<const Diagnostic> faults, const std::string& language,
                            const LanguageRows& source) {
    FaultsByLabel codes;
    for (const Diagnostic& fault : faults) {
        const bool is_only_a_risk = fault.severity < info(fault.code).severity;
        if (!fault.label.empty() && fault.language == language && !is_only_a_risk &&
            fault.code != Code::kTextMissing && fault.code != Code::kTextStale) {
            codes[source.id_of(fault.label).value].insert(fault.code);
        }
    }
    return codes;
}

/// Returns the work that a translated string needs. A change of its source may have made it faulty
/// too, but it then counts as changed.
Work work_on_translation(RowSpan own_rows, RowSpan source_rows) {
    Work work = Work::kNone;
    for (const Row& row : own_rows) {
        if (!is_stale(row, source_rows)) {
            continue;
        }
        if (has_old_source(row, source_rows) || canonical(trim(row.status)) != kReusedStatus) {
            return Work::kChanged;
        }
        work = Work::kReused;
    }
    return work;
}

void add_work(const Chain& chain, const Catalog& catalog, const TagRules& tags,
              std::span<StringState> states) {
    const ExactMatches exact_matches = find_exact_matches(chain, catalog, tags, states);
    // A string that reuses a translation is not the first of those that must be translated.
    std::array<std::unordered_set<std::string>, 2> seen_sources;
    for (std::size_t index = 0; index < states.size(); ++index) {
        StringState& state = states[index];
        if (state.standing == Standing::kDone) {
            continue;
        }
        const CheckedString& string = catalog.strings[index];
        if (const RowSpan own = chain.front().find(string.id(), index); has_translation(own)) {
            state.work = work_on_translation(own, string.source_rows);
            continue;
        }
        if (const auto match = exact_matches.find(index); match != exact_matches.end()) {
            state.faults_of_match = match->second.faults;
        }
        auto& seen = seen_sources.at(state.faults_of_match ? 1 : 0);
        state.work = seen.insert(source_key_of(string)).second ? Work::kNew : Work::kRepeated;
    }
}

}  // namespace

std::vector<StringState> find_states(const Chain& chain, const Catalog& catalog,
                                     std::span<const Diagnostic> faults) {
    const FaultsByLabel codes = sort_by_label(faults, catalog.language, chain.back());
    const bool is_translation =
        !is_same_written_language(catalog.language, chain.back().language());
    std::vector<StringState> states;
    for (const CheckedString& string : catalog.strings) {
        const RowSpan own =
            chain.size() > 1 ? chain.front().find(string.id(), states.size()) : RowSpan();
        const bool has_own_rows = string.origin == 0 || std::ranges::any_of(own, &Row::is_filled);
        const auto is_outdated = [&](const Row& it) { return is_stale(it, string.source_rows); };

        StringState& state = states.emplace_back();
        if (is_translation && catalog.fell_back(string) &&
            std::ranges::any_of(string.source_rows, &Row::has_text)) {
            state.standing = has_own_rows ? Standing::kFaulty : Standing::kMissing;
        } else if (std::ranges::any_of(own, is_outdated)) {
            state.standing = Standing::kStale;
        }
        if (const auto found = codes.find(string.id().value);
            found != codes.end() && has_own_rows) {
            state.faults = found->second;
        }
    }
    return states;
}

std::size_t count_source_words(const Chain& chain, const TagRules& tags) {
    WordCounter counter(chain.back().language());
    std::size_t words = 0;
    for (const RowSpan rows : chain.back().labels()) {
        words += counter.count(plain_text_of(rows, tags));
    }
    return words;
}

StringTally tally_strings(const Chain& chain, const Catalog& catalog, const TagRules& tags,
                          std::vector<StringState> states) {
    add_work(chain, catalog, tags, states);
    WordCounter counter(chain.back().language());
    StringTally tally;
    for (std::size_t index = 0; index < states.size(); ++index) {
        StringCount& count = tally[states[index]];
        ++count.strings;
        if (chain.size() == 1 || states[index] != StringState()) {
            count.words += counter.count(plain_text_of(catalog.strings[index].source_rows, tags));
        }
    }
    return tally;
}

}  // namespace kiln::pipeline
