#include "pipeline/kinds/text/fit/trial_numbers.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "pipeline/kinds/text/fit/longest_of_each.h"
#include "pipeline/kinds/text/grammar/plural_rules.h"

namespace kiln::pipeline {
namespace {

constexpr int kDigitsOfDouble = 15;

/// Digits differ in width, so each is tried in all places after some of the limit's own, with every
/// ending that a plural rule could tell apart.
void add_long_numbers(std::int64_t limit, std::vector<std::int64_t>& numbers) {
    const std::string digits = std::to_string(limit);
    for (std::size_t kept = 0; kept < digits.size(); ++kept) {
        for (char first = '0'; first <= digits[kept]; ++first) {
            for (char filler = '0'; filler <= '9'; ++filler) {
                const std::string text =
                    digits.substr(0, kept) + first + std::string(digits.size() - kept - 1, filler);
                const std::uint64_t hundreds = std::stoull(text) / 100 * 100;
                for (std::uint64_t last = 0; last < 100 && kept < 2; ++last) {
                    numbers.push_back(
                        static_cast<std::int64_t>(std::min<std::uint64_t>(hundreds + last, limit)));
                }
                numbers.push_back(
                    static_cast<std::int64_t>(std::min<std::uint64_t>(std::stoull(text), limit)));
            }
        }
    }
}

/// Returns whole numbers from `least` to `most`, in order. For each plural category they include
/// the widest number, whichever digits are widest in a font. `most` is not negative.
std::vector<std::int64_t> wholes_to_try(std::int64_t least, std::int64_t most) {
    std::vector<std::int64_t> numbers;
    if (least < 0) {
        add_long_numbers(-least, numbers);
        std::ranges::transform(numbers, numbers.begin(), std::negate());
    }
    add_long_numbers(most, numbers);
    std::ranges::copy(sample_numbers(least, most), std::back_inserter(numbers));
    std::erase_if(numbers, [&](std::int64_t it) { return it < least || it > most; });
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
    return numbers;
}

/// Returns the largest whole part beside which a double still holds so many decimals.
std::int64_t largest_with_decimals(int decimals) {
    return std::llround(std::pow(10.0, std::max(kDigitsOfDouble - decimals, 0))) - 1;
}

/// Returns numbers that lie less than 1 farther from zero than `whole`, and have all the decimals.
std::vector<double> fractions_to_try(std::int64_t whole, int decimals) {
    const std::int64_t scale = std::llround(std::pow(10.0, std::min(decimals, kDigitsOfDouble)));
    const std::int64_t ones = (scale - 1) / 9;
    std::vector<double> numbers;
    for (std::int64_t filler = 0; filler <= 9; ++filler) {
        for (std::int64_t last = 0; last <= 9; ++last) {
            const std::int64_t units = std::abs(whole) * scale + filler * (ones - 1) + last;
            const double size = static_cast<double>(units) / static_cast<double>(scale);
            numbers.push_back(whole < 0 ? -size : size);
        }
    }
    return numbers;
}

/// Keeps the widest of the offered numbers for each way in which they choose forms.
class WidestNumbers {
public:
    WidestNumbers(const AskedTag& asked, const Catalog& catalog, const StringTable& table,
                  const TrialValues::Measure& measure)
        : asked_(asked), table_(table), measure_(measure) {
        if (!asked.questions.contains(Question::kPlural)) {
            return;
        }
        for (const Grammar& grammar : catalog.grammars) {
            rules_.push_back(&grammar.rules_for(*asked.rule));
        }
        for (const auto& [key, grammar] : catalog.own_grammars) {
            rules_.push_back(&grammar.rules_for(*asked.rule));
        }
    }

    /// Also offers the numbers that show the rules' rarer categories.
    void offer_samples() {
        for (const PluralRules* rules : rules_) {
            const PluralReach reach = find_reach(*asked_.rule, *rules);
            for (const auto& [plural, unused] : reach) {
                for (const Number& number : first_numbers(reach, plural, asked_.exact)) {
                    offer(number);
                }
            }
        }
    }

    void offer(const Number& number) {
        const TagRule& rule = *asked_.rule;
        const bool is_outside = number.real ? *number.real < static_cast<double>(rule.min) ||
                                                  *number.real > static_cast<double>(rule.max)
                                            : number.whole < rule.min || number.whole > rule.max;
        if (is_outside) {
            return;
        }
        Choice choice;
        for (const PluralRules* rules : rules_) {
            choice.plurals.push_back(
                plural_of(rules->full_ranges, round_number(number, rule.format)));
        }
        for (const std::int32_t exact : asked_.exact) {
            choice.exact = is_exactly(number, rule.format, exact) ? exact : choice.exact;
        }
        float width = 0;
        for (const NumberFormat& format : asked_.formats) {
            const NumberText written = table_.write_number(number, format);
            width += measure_(written.text());
            if (asked_.questions.contains(Question::kEnding)) {
                choice.ending = ending_of(written.text());
            }
        }
        longest_.offer(choice, width, number);
    }

    std::vector<Number> numbers() const { return longest_.values(); }

private:
    struct Choice {
        std::vector<Plural> plurals;
        Ending ending = Ending::kUnknown;
        std::optional<std::int32_t> exact;

        friend auto operator<=>(const Choice&, const Choice&) = default;
    };

    const AskedTag& asked_;
    const StringTable& table_;
    const TrialValues::Measure& measure_;
    std::vector<const PluralRules*> rules_;
    LongestOfEach<Choice, Number> longest_;
};

int most_decimals(const AskedTag& asked) {
    int most = asked.rule->format.most_decimals;
    for (const NumberFormat& format : asked.formats) {
        most = std::max<int>(most, format.most_decimals);
    }
    return most;
}

/// Offers the numbers that may be the widest of a plain rule, each as `passed` turns it into an
/// argument. `whole_parts` has had no offers.
template <class Passed>
void offer_long_numbers(const TagRule& shown, int decimals, const Passed& passed,
                        WidestNumbers whole_parts, WidestNumbers& widest) {
    for (const std::int64_t whole : wholes_to_try(shown.min, shown.max)) {
        widest.offer(passed({whole}));
    }
    if (decimals == 0) {
        return;
    }
    // Decimals go after the widest whole parts that leave room for them within the limits.
    const std::int64_t largest = largest_with_decimals(decimals);
    std::map<double, std::int64_t> shown_wholes;
    for (const std::int64_t whole :
         wholes_to_try(std::max(shown.min < 0 ? shown.min + 1 : shown.min, -largest),
                       std::clamp<std::int64_t>(shown.max - 1, 0, largest))) {
        whole_parts.offer(passed({whole}));
        shown_wholes[to_double(passed({whole}))] = whole;
    }
    for (const Number& part : whole_parts.numbers()) {
        for (const double real : fractions_to_try(shown_wholes.at(to_double(part)), decimals)) {
            widest.offer(passed({.real = real}));
        }
    }
}

}  // namespace

void add_numbers(const AskedTag& asked, const Catalog& catalog, const StringTable& table,
                 const TrialValues::Measure& measure, TagTrials& trials) {
    const WidestNumbers unused(asked, catalog, table, measure);
    WidestNumbers widest = unused;
    widest.offer_samples();
    for (const std::int32_t exact : asked.exact) {
        widest.offer({exact});
    }
    const int decimals = most_decimals(asked);
    offer_long_numbers(*asked.rule, decimals, [](const Number& it) { return it; }, unused, widest);
    if (std::ranges::count(asked.formats, Notation::kPercent, &NumberFormat::notation) > 0 ||
        asked.rule->format.notation == Notation::kPercent) {
        offer_long_numbers(in_percent(*asked.rule), decimals, from_percent, unused, widest);
    }
    for (const Number& number : widest.numbers()) {
        trials.values.emplace_back(TagId(trials.tag), number.whole).real = number.real;
    }
}

}  // namespace kiln::pipeline
