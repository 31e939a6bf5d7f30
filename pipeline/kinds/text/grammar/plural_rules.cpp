// Unicode's UTS #35, part 3, "Plural rules syntax". A rule reads like
// "v = 0 and i % 10 = 2..4 and i % 100 != 12..14 or ...". For a whole number, n and i are the
// number, and every other operand is 0.
#include "pipeline/kinds/text/grammar/plural_rules.h"

#include <unicode/resbund.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/names/language_tag.h"

namespace kiln::pipeline {
namespace {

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

Ranges compile_test(const std::string& test, Plural category) {
    std::istringstream words(test);
    std::string operand;
    std::string relation;
    std::string list;
    PluralRange range{.link = PluralLink::kOrRange, .category = category};
    words >> operand >> relation;
    if (relation == "%") {
        words >> range.modulus >> relation;
    }
    words >> list;
    // Any number modulo 1 is 0.
    range.modulus = operand == "n" || operand == "i" ? range.modulus : 1;
    range.negated = relation == "!=" ? 1 : 0;

    Ranges ranges;
    for (const std::string& item : split(list, ",")) {
        const std::vector<std::string> ends = split(item, "..");
        range.low = static_cast<std::uint32_t>(std::stoul(ends.front()));
        range.high = static_cast<std::uint32_t>(std::stoul(ends.back()));
        ranges.push_back(range);
    }
    ranges.back().link = PluralLink::kAndTest;
    return ranges;
}

void compile_rule(const std::string& rule, Plural category, Ranges& ranges) {
    const std::string condition = rule.substr(0, rule.find('@'));
    for (const std::string& alternative : split(condition, " or ")) {
        for (const std::string& test : split(alternative, " and ")) {
            std::ranges::copy(compile_test(test, category), std::back_inserter(ranges));
        }
        ranges.back().link = PluralLink::kEnd;
    }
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

PluralRules compile_plural_rules(const std::string& language) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUResourceBundlePointer file(ures_openDirect(nullptr, "plurals", &status));
    const icu::ResourceBundle data(file.getAlias(), status);
    const std::string set = rule_set_of(data.get("locales", status), language);
    PluralRules rules;
    if (!set.empty()) {
        const icu::ResourceBundle texts = data.get("rules", status).get(set.c_str(), status);
        for (int index = 0; index < texts.getSize(); ++index) {
            const icu::ResourceBundle text = texts.get(index, status);
            const Plural category = plural_named(text.getKey()).value_or(Plural::kOther);
            std::string rule;
            if (rules.categories.insert(category).second) {
                compile_rule(text.getString(status).toUTF8String(rule), category, rules.ranges);
            }
        }
    }
    check_icu(status);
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
