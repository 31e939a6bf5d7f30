#include "pipeline/kinds/text/exchange/protected_tags.h"

#include <algorithm>
#include <map>

#include "pipeline/kinds/text/placeholders/style_tags.h"
#include "pipeline/kinds/text/tags/markup.h"

namespace kiln::pipeline {
namespace {

void find_kilns_tags(std::string_view text, const SourcePlaceholders& source, const TagRules& rules,
                     Placeholders& found) {
    using enum Placeholder::Role;
    for (const auto& [typed, tag] : find_typed_tags(text, rules)) {
        if (!source.is_games_tag(tag.value, rules)) {
            const bool closes = tag.kind == Segment::Kind::kClosingTag;
            found.push_back({Syntax::kMarkup, closes ? kClose : kOpen, typed, tag.value});
        }
    }
}

/// A word in brackets, such as "[Enter]", is there to be translated.
void find_games_markup(std::string_view text, const SourcePlaceholders& source,
                       Placeholders& found) {
    Placeholders tags;
    for (const Syntax syntax : {Syntax::kBbcode, Syntax::kMarkup}) {
        if (source.syntaxes.has(syntax)) {
            find_style_tags(text, syntax, tags);
        }
    }
    std::ranges::copy_if(tags, std::back_inserter(found), [&](const Placeholder& it) {
        return source.known.contains(key_of(it)) || is_common_tag(it.name);
    });
}

/// The branches of a plural or a select stay open, since each language needs others.
void find_games_values(std::string_view text, const SourcePlaceholders& source,
                       const TagRules& rules, Placeholders& found) {
    const Syntaxes syntaxes = syntaxes_of_text(text, source, rules.placeholders);
    std::ranges::copy_if(find_values(text, syntaxes, source.dialect), std::back_inserter(found),
                         [](const Placeholder& it) {
                             return it.role == Placeholder::Role::kValue ||
                                    (it.role == Placeholder::Role::kEscape && it.typed == "%n");
                         });
}

/// Where two placeholders overlap, the one that starts first stays.
Placeholders without_overlaps(Placeholders found) {
    std::ranges::stable_sort(found, {}, [](const Placeholder& it) { return it.typed.data(); });
    Placeholders kept;
    for (Placeholder& it : found) {
        if (kept.empty() ||
            it.typed.data() >= kept.back().typed.data() + kept.back().typed.size()) {
            kept.push_back(std::move(it));
        }
    }
    return kept;
}

/// A tag that is never closed, or whose pair crosses another, stays a lone one.
void pair_tags(const Placeholders& found, std::vector<formats::XliffTag>& tags) {
    std::vector<std::size_t> open;
    std::map<SourcePlaceholders::Key, int> open_counts;
    for (std::size_t index = 0; index < found.size(); ++index) {
        const SourcePlaceholders::Key key = key_of(found[index]);
        if (found[index].role == Placeholder::Role::kOpen) {
            open.push_back(index);
            ++open_counts[key];
        }
        while (found[index].role == Placeholder::Role::kClose && open_counts[key] > 0) {
            const std::size_t last = open.back();
            open.pop_back();
            --open_counts[key_of(found[last])];
            if (key_of(found[last]) == key) {
                tags[last].side = formats::CodeSide::kOpening;
                tags[index].side = formats::CodeSide::kClosing;
                break;
            }
        }
    }
}

}  // namespace

formats::TaggedText protect_tags(std::string_view text, const SourcePlaceholders& source,
                                 const TagRules& rules) {
    Placeholders found;
    find_kilns_tags(text, source, rules, found);
    find_games_markup(text, source, found);
    find_games_values(text, source, rules, found);
    found = without_overlaps(std::move(found));

    formats::TaggedText tagged{std::string(text)};
    for (const Placeholder& it : found) {
        tagged.tags.push_back(
            {static_cast<std::size_t>(it.typed.data() - text.data()), it.typed.size()});
    }
    pair_tags(found, tagged.tags);
    return tagged;
}

}  // namespace kiln::pipeline
