#include "pipeline/kinds/text/grammar/number_reach.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "pipeline/kinds/text/spec/tag_settings.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kNumbersListed = 3;

/// A gettext formula can single out any number, so those at the edges of its ranges are tried too.
std::vector<std::int64_t> whole_samples(const TagRule& tag, const PluralRules& rules) {
    std::vector<std::int64_t> numbers = sample_numbers(tag.min, tag.max);
    for (const layout::PluralRange& range : rules.ranges) {
        for (const std::int64_t edge : {range.low, range.high}) {
            numbers.insert(numbers.end(), {edge - 1, edge, edge + 1, edge + range.modulus});
        }
    }
    for (std::size_t index = numbers.size(); tag.format.offset != 0 && index-- > 0;) {
        if (std::abs(numbers[index]) < text_settings::kLargestNumber / 2) {
            numbers.push_back(numbers[index] + tag.format.offset);
        }
    }
    std::erase_if(numbers, [&](std::int64_t it) { return it < tag.min || it > tag.max; });
    std::ranges::sort(numbers, {}, [](std::int64_t it) { return std::pair(std::abs(it), it); });
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
    return numbers;
}

/// Plural rules depend on the number of decimals, the last two decimals, and the last two whole
/// digits.
std::vector<double> fraction_samples(const TagRule& tag, std::span<const std::int64_t> wholes) {
    constexpr std::size_t kWholes = 24;
    constexpr int kEndings = 22;
    const int most = tag.format.most_decimals;
    std::vector<double> numbers;
    for (const int decimals : std::set{std::min(most, 1), std::min(most, 2), most}) {
        const double scale = std::pow(10.0, decimals);
        for (const std::int64_t whole : wholes.first(std::min(wholes.size(), kWholes))) {
            for (int ending = 1; ending <= kEndings && ending < scale; ++ending) {
                if (whole < tag.max && ending % 10 != 0) {
                    numbers.push_back((static_cast<double>(whole) * scale + ending) / scale);
                }
            }
        }
    }
    return numbers;
}

}  // namespace

TagRule in_percent(TagRule tag) {
    constexpr std::int64_t kMost = text_settings::kLargestNumber / 100;
    tag.min = std::clamp(tag.min, -kMost, kMost) * 100;
    tag.max = std::min(tag.max, kMost) * 100;
    tag.format.notation = Notation::kPlain;
    return tag;
}

Number from_percent(const Number& shown) {
    const bool is_whole = !shown.real && shown.whole % 100 == 0;
    return is_whole ? Number{shown.whole / 100} : Number{.real = to_double(shown) / 100};
}

PluralReach find_reach(const TagRule& tag, const PluralRules& rules) {
    PluralReach reach;
    if (tag.format.notation == Notation::kPercent) {
        reach = find_reach(in_percent(tag), rules);
        for (auto& [plural, numbers] : reach) {
            std::ranges::transform(numbers, numbers.begin(), from_percent);
        }
        return reach;
    }
    const auto add = [&](const Number& number) {
        reach[plural_of(rules.full_ranges, round_number(number, tag.format))].push_back(number);
    };
    const std::vector<std::int64_t> wholes = whole_samples(tag, rules);
    for (const std::int64_t whole : wholes) {
        add({.whole = whole});
    }
    for (const double real : fraction_samples(tag, wholes)) {
        add({.real = real});
    }
    return reach;
}

std::vector<Number> first_numbers(const PluralReach& reach, Plural category,
                                  const ExactNumbers& exact) {
    std::vector<Number> numbers;
    const auto found = reach.find(category);
    if (found == reach.end()) {
        return numbers;
    }
    for (const Number& number : found->second) {
        const auto narrow = static_cast<std::int32_t>(number.whole);
        if (number.real || narrow != number.whole || !exact.contains(narrow)) {
            numbers.push_back(number);
        }
        if (numbers.size() > kNumbersListed) {
            break;
        }
    }
    return numbers;
}

double to_double(const Number& number) {
    return number.real.value_or(static_cast<double>(number.whole));
}

std::string list_numbers(const std::vector<Number>& numbers, const TagRule& tag) {
    const NumberFormat format{.least_decimals = tag.format.least_decimals,
                              .most_decimals = tag.format.most_decimals,
                              .notation = tag.format.notation};
    std::vector<std::string> texts;
    for (const Number& number : numbers) {
        if (texts.size() == kNumbersListed) {
            texts.emplace_back("…");
            break;
        }
        texts.emplace_back(NumberText({}, {}, number, format).text());
    }
    return fmt::to_string(fmt::join(texts, ", "));
}

}  // namespace kiln::pipeline
