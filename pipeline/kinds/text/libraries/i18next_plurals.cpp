#include "pipeline/kinds/text/libraries/i18next_plurals.h"

#include <algorithm>
#include <map>
#include <set>

#include "pipeline/kinds/text/grammar/plural_rules.h"
#include "pipeline/kinds/text/sheets/file_language.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kOrdinalMark = "_ordinal";

/// The keys that differ only in an ending that could be a plural form's.
struct KeyFamily {
    const KeyedText* bare = nullptr;
    const KeyedText* plural = nullptr;
    std::map<Plural, const KeyedText*> named;
    std::map<int, const KeyedText*> numbered;
    bool is_nested = false;       ///< The forms are members of an object: `apple.one`.
    bool has_other_keys = false;  ///< Other keys have the same start, as `gender_male` has.
    bool shows_count = false;
};

using KeyFamilies = std::map<std::string_view, KeyFamily>;

struct KeyEnding {
    std::string_view base;
    char separator = 0;
    std::string_view word;
};

KeyEnding split_ending(std::string_view key) {
    const std::size_t at = key.find_last_of("_.");
    if (at == std::string_view::npos || at == 0) {
        return {};
    }
    return {key.substr(0, at), key[at], key.substr(at + 1)};
}

/// Finds "{{count}}", "{{count, number}}", "%{count}" and "{count}".
bool shows_count(std::string_view text) {
    constexpr std::string_view kCount = "count";
    for (std::size_t at = text.find(kCount); at != std::string_view::npos;
         at = text.find(kCount, at + 1)) {
        const std::size_t before = text.substr(0, at).find_last_not_of(" -");
        const std::size_t after = text.find_first_not_of(' ', at + kCount.size());
        if (before != std::string_view::npos && text[before] == '{' &&
            after != std::string_view::npos && (text[after] == '}' || text[after] == ',')) {
            return true;
        }
    }
    return false;
}

/// An ICU message has all its forms in one text, whatever its key ends in.
bool has_own_plural(std::string_view text) {
    const std::size_t word = text.find("plural,");
    const std::string_view before = text.substr(0, word == std::string_view::npos ? 0 : word);
    return trim(before).ends_with(',') && before.find('{') != std::string_view::npos;
}

bool is_form_number(const KeyEnding& ending) {
    return ending.separator == '_' && ending.word.size() == 1 && ending.word[0] >= '0' &&
           ending.word[0] <= '5';
}

bool looks_like_form(const KeyEnding& ending) {
    return is_form_number(ending) || (ending.separator == '_' && ending.word == "plural") ||
           plural_named(ending.word).has_value();
}

KeyFamilies find_families(const KeyedTexts& texts) {
    KeyFamilies families;
    for (const KeyedText& text : texts) {
        const KeyEnding ending = split_ending(text.key);
        if (!looks_like_form(ending) || has_own_plural(text.text)) {
            continue;
        }
        KeyFamily& family = families[ending.base];
        family.shows_count = family.shows_count || shows_count(text.text);
        if (const std::optional<Plural> category = plural_named(ending.word)) {
            family.named[*category] = &text;
            family.is_nested = ending.separator == '.';
        } else if (is_form_number(ending)) {
            family.numbered[ending.word[0] - '0'] = &text;
        } else {
            family.plural = &text;
        }
    }
    for (const KeyedText& text : families.empty() ? std::span<const KeyedText>() : texts) {
        if (const auto own = families.find(text.key); own != families.end()) {
            own->second.bare = &text;
        }
        const KeyEnding ending = split_ending(text.key);
        if (const auto parent = families.find(ending.base);
            parent != families.end() && !looks_like_form(ending)) {
            parent->second.has_other_keys = true;
        }
    }
    return families;
}

/// Returns whether the language has each of the family's categories. Translators' tools often
/// copy `one` from English, and any language may have `zero`.
bool suits_language(const KeyFamily& family, const PluralCategories& categories) {
    return std::ranges::all_of(family.named, [&](const auto& it) {
        return it.first <= Plural::kOne || categories.all.contains(it.first);
    });
}

bool has_named_forms(std::string_view base, const KeyFamily& family,
                     const PluralCategories& categories) {
    const auto has = [&](const auto& it) { return family.named.contains(it.first); };
    const bool is_whole =
        family.named.contains(Plural::kOther) || std::ranges::all_of(categories.common, has);
    if (!is_whole || (family.is_nested && family.has_other_keys)) {
        return false;
    }
    if (family.shows_count || base.ends_with(kOrdinalMark)) {
        return true;
    }
    if (family.named.size() == 1) {
        return categories.common.size() == 1 && !family.has_other_keys;
    }
    return suits_language(family, categories);
}

bool has_all_numbers(const KeyFamily& family) {
    return !family.numbered.empty() &&
           family.numbered.rbegin()->first + 1 == std::ssize(family.numbered);
}

/// i18next does not number the forms of a language that has only two.
bool has_numbered_forms(const KeyFamily& family, const PluralCategories& categories) {
    const std::size_t count = categories.common.size();
    return has_all_numbers(family) && family.shows_count && !family.has_other_keys && count != 2 &&
           (family.numbered.size() == count || (count > 2 && family.numbered.size() == count + 1));
}

bool is_plural_set(std::string_view base, const KeyFamily& family,
                   const PluralCategories& categories) {
    return (family.bare != nullptr && family.plural != nullptr) ||
           has_named_forms(base, family, categories) || has_numbered_forms(family, categories);
}

Row row_of(std::string_view key, const KeyedText& text) {
    Row row = keyed_row(key);
    row.text = text.text;
    row.row = text.line;
    return row;
}

class I18nextRows {
public:
    I18nextRows(const KeyedTexts& texts, CatalogRows& rows)
        : texts_(texts), families_(find_families(texts)), rows_(rows) {}

    bool has_families() const { return !families_.empty(); }

    void learn_from_source(const KeyedTexts& texts, const std::string& language) {
        const PluralCategories categories = plural_categories_of(language);
        for (const auto& [base, family] : find_families(texts)) {
            in_source_[base] = is_plural_set(base, family, categories);
        }
        for (const KeyedText& text : texts) {
            source_keys_.insert(text.key);
        }
    }

    void add_all() {
        std::map<const KeyedText*, const KeyFamilies::value_type*> sets;
        for (const auto& entry : families_) {
            if (is_set(entry.first, entry.second)) {
                for (const KeyedText* member : members_of(entry.second)) {
                    sets[member] = &entry;
                }
            }
        }
        std::set<std::string_view> added;
        rows_.reserve(texts_.size());
        for (const KeyedText& text : texts_) {
            const auto set = sets.find(&text);
            if (set == sets.end()) {
                rows_.add(plain_row(text));
            } else if (added.insert(set->second->first).second) {
                add_set(set->second->first, set->second->second);
            }
        }
    }

private:
    bool is_set(std::string_view base, const KeyFamily& family) {
        if (const auto known = in_source_.find(base); known != in_source_.end()) {
            return known->second;
        }
        return is_plural_set(base, family, rows_.categories());
    }

    /// The key of a set, without an ending, serves each count that has no form.
    Row plain_row(const KeyedText& text) {
        Row row = row_of(text.key, text);
        const auto family = families_.find(text.key);
        if (family != families_.end() && is_set(text.key, family->second) &&
            !text.key.ends_with(kOrdinalMark)) {
            row.dialect.counting = Counting::kCardinal;
        }
        return row;
    }

    /// Returns the texts that are forms. Of a file that mixes the styles, the newest counts.
    static std::vector<const KeyedText*> members_of(const KeyFamily& family) {
        std::vector<const KeyedText*> members;
        if (!family.named.empty() &&
            (family.plural == nullptr || family.named.contains(Plural::kOther))) {
            for (const auto& [category, text] : family.named) {
                members.push_back(text);
            }
        } else if (has_all_numbers(family) &&
                   (family.plural == nullptr || family.numbered.size() > 2)) {
            for (const auto& [number, text] : family.numbered) {
                members.push_back(text);
            }
        } else if (family.bare != nullptr && family.plural != nullptr) {
            members = {family.bare, family.plural};
        }
        return members;
    }

    void add_set(std::string_view base, const KeyFamily& family) {
        const std::vector<const KeyedText*> members = members_of(family);
        if (family.named.empty() || members[0] != family.named.begin()->second) {
            add_numbered(base, members);
        } else if (base.ends_with(kOrdinalMark)) {
            add_ordinals(base, family);
        } else {
            add_named(base, family);
        }
    }

    void add_numbered(std::string_view base, const std::vector<const KeyedText*>& members) {
        std::vector<Row> forms;
        for (const KeyedText* text : members) {
            forms.push_back(row_of(base, *text));
        }
        // i18next numbers Slovenian's `other` first.
        if (have_same_language(rows_.language(), "sl") && forms.size() == 4) {
            std::ranges::rotate(forms, forms.begin() + 1);
        }
        rows_.add_numbered_forms(forms);
    }

    void add_named(std::string_view base, const KeyFamily& family) {
        PluralForms forms;
        for (const auto& [category, text] : family.named) {
            forms[category] = row_of(base, *text);
        }
        rows_.add_named_forms(forms);
    }

    /// One string cannot count in both ways, so beside a cardinal one the key keeps its `_ordinal`.
    void add_ordinals(std::string_view base, const KeyFamily& family) {
        const std::string_view shorter = base.substr(0, base.size() - kOrdinalMark.size());
        const bool is_taken = source_keys_.contains(shorter) || in_source_.contains(shorter) ||
                              (!in_source_.contains(base) && families_.contains(shorter));
        for (const auto& [category, text] : family.named) {
            rows_.add_form(row_of(is_taken ? base : shorter, *text), describe(category),
                           Counting::kOrdinal);
        }
    }

    const KeyedTexts& texts_;
    KeyFamilies families_;
    CatalogRows& rows_;
    std::map<std::string_view, bool> in_source_;  ///< Whether each family there is a plural set.
    std::set<std::string_view> source_keys_;
};

}  // namespace

void add_i18next_rows(const KeyedTexts& texts, const ReadSourceTexts& read_source,
                      const std::string& source_language, CatalogRows& rows) {
    I18nextRows reader(texts, rows);
    if (reader.has_families()) {
        reader.learn_from_source(rows.language() == source_language ? texts : read_source(),
                                 source_language);
    }
    reader.add_all();
}

}  // namespace kiln::pipeline
