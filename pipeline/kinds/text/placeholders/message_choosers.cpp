#include "pipeline/kinds/text/placeholders/message_choosers.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "formats/bytes/numbers_in_text.h"
#include "pipeline/kinds/text/grammar/plural_rules.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// Each chooser at least doubles the forms.
constexpr std::size_t kMostChoosers = 10;

MessageChooser& chooser_for(const std::string& name, const MessageChoice& choice,
                            std::vector<MessageChooser>& choosers) {
    const auto found = std::ranges::find(choosers, name, &MessageChooser::name);
    if (found == choosers.end() && choosers.size() == kMostChoosers) {
        throw std::invalid_argument("it has more than 10 values that choose; split the text");
    }
    if (found == choosers.end()) {
        return choosers.emplace_back(name, choice.kind, choice.offset);
    }
    if (found->kind != choice.kind || found->offset != choice.offset) {
        throw std::invalid_argument(fmt::format(
            "{{{}}} chooses in two different ways; pass it under a second name for one of them",
            name));
    }
    return *found;
}

void add_selector(std::string_view selector, bool is_arb, MessageChooser& chooser) {
    // Dart takes "zero" for 0 in any language, and "one" and "two" likewise.
    const std::optional<Plural> plural = plural_named(selector);
    if (is_arb && chooser.kind == MessageChoice::Kind::kPlural && plural &&
        *plural <= Plural::kTwo) {
        chooser.exact_numbers.insert(static_cast<int>(*plural));
    }
    if (const std::optional<std::int32_t> number = exact_number_of(selector)) {
        chooser.exact_numbers.insert(*number);
    } else if (selector.starts_with('=')) {
        throw std::invalid_argument(
            fmt::format("Kiln has forms only for whole numbers; remove {}", selector));
    } else if (chooser.kind == MessageChoice::Kind::kSelect && selector != "other") {
        chooser.cases.emplace(canonical(selector));
    }
}

void add_choosers(const MessageParts& parts, bool is_arb, std::vector<MessageChooser>& choosers) {
    for (const MessagePart& part : parts) {
        if (!part.choice) {
            continue;
        }
        const MessageChoice& choice = *part.choice;
        for (const MessageChoice::Branch& branch : choice.branches) {
            add_selector(branch.selector, is_arb,
                         chooser_for(canonical(part.placeholder.name), choice, choosers));
            add_choosers(branch.parts, is_arb, choosers);
        }
    }
}

}  // namespace

std::vector<MessageChooser> find_choosers(const MessageParts& parts, bool is_arb) {
    std::vector<MessageChooser> choosers;
    add_choosers(parts, is_arb, choosers);
    return choosers;
}

std::optional<std::int32_t> exact_number_of(std::string_view selector) {
    std::int32_t number = 0;
    const bool is_number =
        selector.starts_with('=') && formats::read_only_number(selector.substr(1), number);
    return is_number ? std::optional(number) : std::nullopt;
}

}  // namespace kiln::pipeline
