// Unicode's UTS #35, part 3, "Plural rules syntax". A rule reads like
// "v = 0 and i % 10 = 2..4 and i % 100 != 12..14 or ...".
#include "pipeline/kinds/text/grammar/plural_rules.h"

#include <unicode/resbund.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "formats/bytes/numbers_in_text.h"
#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using layout::Operand;
using layout::PluralLink;
using layout::PluralRange;
using Ranges = std::vector<PluralRange>;

std::vector<std::string> split(std::string_view text, std::string_view separator) {
    std::vector<std::string> parts;
    for (std::size_t at = 0; at != std::string_view::npos;) {
        at = text.find(separator);
        parts.emplace_back(text.substr(0, at));
        text.remove_prefix(at == std::string_view::npos ? 0 : at + separator.size());
    }
    return parts;
}

std::uint32_t parse_bound(std::string_view digits) {
    std::uint32_t number = 0;
    if (!formats::read_only_number(digits, number)) {
        throw std::invalid_argument("a plural rule has \"" + std::string(digits) +
                                    "\" where a number up to 4294967295 belongs");
    }
    return number;
}

/// Reads the left side of a test, such as "n%10!".
PluralRange parse_operand(std::string_view side) {
    constexpr std::string_view kOperands = "invwftec";  // In the order of `Operand`.
    PluralRange range{.negated = static_cast<std::uint8_t>(side.ends_with('!'))};
    side.remove_suffix(range.negated);
    const std::vector<std::string> parts = split(side, "%");
    const std::size_t operand = kOperands.find(parts[0]);
    if (parts[0].size() != 1 || operand == std::string_view::npos || parts.size() > 2) {
        throw std::invalid_argument("a plural rule tests \"" + std::string(side) + "\"");
    }
    range.modulus = parts.size() > 1 ? parse_bound(parts[1]) : 0;
    if (operand <= static_cast<std::size_t>(Operand::kTrimmedFraction)) {
        range.operand = static_cast<Operand>(operand);
    } else {
        // Kiln writes no compact numbers, so their exponent is 0, as any number is modulo 1.
        range.modulus = 1;
    }
    return range;
}

void compile_test(const std::string& test, Plural category, Ranges& ranges) {
    const std::vector<std::string> sides = split(test, "=");
    if (sides.size() != 2) {
        throw std::invalid_argument("a plural rule's test \"" + test + "\" needs one = or !=");
    }
    PluralRange range = parse_operand(sides[0]);
    range.link = PluralLink::kOrRange;
    range.category = category;
    for (const std::string& item : split(sides[1], ",")) {
        const std::vector<std::string> ends = split(item, "..");
        range.low = parse_bound(ends.front());
        range.high = parse_bound(ends.back());
        ranges.push_back(range);
    }
    ranges.back().link = PluralLink::kAndTest;
}

/// A whole number is its own n and i, and every other operand of it is 0.
PluralRange for_whole_numbers(PluralRange range) {
    const bool is_whole = range.operand == Operand::kInteger || range.operand == Operand::kNumber;
    range.modulus = is_whole ? range.modulus : 1;
    range.operand = Operand::kInteger;
    return range;
}

void add_rule(const std::string& rule, Plural category, PluralRules& rules) {
    rules.categories.insert(category);
    std::string condition = rule.substr(0, rule.find('@'));
    std::erase(condition, ' ');
    if (condition.empty()) {
        return;
    }
    Ranges ranges;
    for (const std::string& alternative : split(condition, "or")) {
        for (const std::string& test : split(alternative, "and")) {
            compile_test(test, category, ranges);
        }
        ranges.back().link = PluralLink::kEnd;
    }
    std::ranges::copy(ranges, std::back_inserter(rules.full_ranges));
    std::ranges::transform(ranges, std::back_inserter(rules.ranges), for_whole_numbers);
}

/// Empty for a language that CLDR has no rules for.
std::string rule_set_of(const icu::ResourceBundle& locales, const std::string& language) {
    icu::Locale locale = icu_locale(language);
    UErrorCode unused = U_ZERO_ERROR;
    locale.canonicalize(unused);
    const std::string bare = locale.getLanguage();
    for (const std::string& name : {bare + "_" + locale.getCountry(), bare}) {
        UErrorCode status = U_ZERO_ERROR;
        std::string set;
        if (!locales.getStringEx(name.c_str(), status).toUTF8String(set).empty()) {
            return set;
        }
    }
    return "";
}

/// `index` names ICU's list of each language's set of rules.
PluralRules compile_icu_rules(const std::string& language, const char* index) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUResourceBundlePointer file(ures_openDirect(nullptr, "plurals", &status));
    const icu::ResourceBundle data(file.getAlias(), status);
    const std::string set = rule_set_of(data.get(index, status), language);
    PluralRules rules;
    if (!set.empty()) {
        const icu::ResourceBundle texts = data.get("rules", status).get(set.c_str(), status);
        for (int at = 0; at < texts.getSize(); ++at) {
            const icu::ResourceBundle text = texts.get(at, status);
            std::string rule;
            add_rule(text.getString(status).toUTF8String(rule),
                     plural_named(text.getKey()).value_or(Plural::kOther), rules);
        }
    }
    check_icu(status);
    return rules;
}

}  // namespace

std::optional<Plural> plural_named(std::string_view name) {
    using enum Plural;
    for (const Plural plural : {kZero, kOne, kTwo, kFew, kMany, kOther}) {
        if (describe(plural) == name) {
            return plural;
        }
    }
    return std::nullopt;
}

bool is_plural_word(std::string_view word) {
    return plural_named(word.substr(word.find('=') + 1)).has_value();
}

PluralRules compile_plural_rules(const std::string& language) {
    return compile_icu_rules(language, "locales");
}

PluralRules compile_ordinal_rules(const std::string& language) {
    return compile_icu_rules(language, "locales_ordinals");
}

PluralRules parse_plural_rules(std::string_view text) {
    PluralRules rules;
    for (const std::string_view rule : split(text, ";")) {
        const std::size_t colon = std::min(rule.find(':'), rule.size());
        if (const std::optional<Plural> category = plural_named(trim(rule.substr(0, colon)))) {
            add_rule(std::string(rule.substr(std::min(colon + 1, rule.size()))), *category, rules);
        } else if (has_ink(rule)) {
            throw std::invalid_argument("the plural rule \"" + std::string(rule) +
                                        "\" does not start with a category and a colon");
        }
    }
    return rules;
}

std::vector<std::int64_t> sample_numbers(std::int64_t least, std::int64_t most) {
    // Rules look at the last three digits, or at a few digits before a run of zeros.
    constexpr std::int64_t kMultiples = 220;
    constexpr std::int64_t kLargestStep = 1'000'000;
    const std::int64_t nearest = least > 0 ? least : 0;
    const std::int64_t farthest = std::max(most, -least);
    std::set<std::int64_t> magnitudes;
    for (std::int64_t step = 1; step <= kLargestStep; step *= 10) {
        const std::int64_t first = nearest / step;
        for (std::int64_t count = 0; count <= std::min(kMultiples, farthest / step - first);
             ++count) {
            magnitudes.insert((first + count) * step);
        }
    }
    std::vector<std::int64_t> numbers;
    for (const std::int64_t magnitude : magnitudes) {
        for (const std::int64_t number : std::set{magnitude, -magnitude}) {
            if (number >= least && number <= most) {
                numbers.push_back(number);
            }
        }
    }
    return numbers;
}

}  // namespace kiln::pipeline
