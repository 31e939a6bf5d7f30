#include "pipeline/kinds/text/exchange/match_column.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "pipeline/kinds/text/catalog/plain_text.h"
#include "pipeline/kinds/text/exchange/near_matches.h"

namespace kiln::pipeline {
namespace {

/// Both texts of a match have to fit one cell.
constexpr std::size_t kMostMatchBytes = 30'000;

/// The translations of one source text, by their form.
using FormsOfSource = std::map<std::string_view, const ExportRow*>;

bool can_be_offered(const ExportRow& row) {
    return !row.source.empty() && !row.translation.empty() && !needs_review(row.status) &&
           row.source.size() + row.translation.size() <= kMostMatchBytes;
}

std::string plain_source_of(const ExportRow& row, const TagRules& tags) {
    const Row source{.text = row.source};
    return plain_text_of({&source, 1}, tags);
}

/// As in CAT tools, only the very same text is a match of 100%.
Proposal propose(const ExportRow& row, const FormsOfSource& forms, int percent) {
    const auto same_form = forms.find(labelled_row(row.label).form());
    const ExportRow& known = *(same_form != forms.end() ? same_form : forms.begin())->second;
    return {known.source == row.source ? 100 : std::min(percent, 99), known.source,
            known.translation};
}

}  // namespace

void offer_near_matches(std::span<const ExportRow> translated, const TagRules& tags,
                        std::span<ExportRow> rows) {
    const auto is_new = [](const ExportRow& it) { return it.status == kNewStatus; };
    if (std::ranges::none_of(rows, is_new)) {
        return;
    }
    NearMatchIndex index;
    std::vector<FormsOfSource> translations;
    std::unordered_map<std::string_view, std::size_t> by_source;
    for (const ExportRow& known : translated) {
        if (!can_be_offered(known)) {
            continue;
        }
        const auto [place, is_first] = by_source.try_emplace(known.source, translations.size());
        if (is_first) {
            index.add(plain_source_of(known, tags));
            translations.emplace_back();
        }
        translations[place->second].try_emplace(labelled_row(known.label).form(), &known);
    }
    for (ExportRow& row : rows) {
        if (!is_new(row)) {
            continue;
        }
        const auto same = by_source.find(row.source);
        const std::optional<NearMatch> match = same != by_source.end()
                                                   ? NearMatch{same->second, 100}
                                                   : index.find(plain_source_of(row, tags));
        if (match) {
            const Proposal& it =
                row.proposal.emplace(propose(row, translations[match->index], match->percent));
            row.near_match = fmt::format("{}%: {}\n{}", it.percent, it.source, it.translation);
        }
    }
}

}  // namespace kiln::pipeline
