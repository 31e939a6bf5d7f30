#include "pipeline/kinds/text/values/number_order.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <bit>
#include <map>
#include <memory>

#include "pipeline/kinds/text/values/filled_form.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// The most bits of shapes that are tried in one form, since each doubles the work. Any further
/// numbers keep their plain shape.
constexpr int kMostShapeBits = 8;

/// The shape of each number tag of a form.
using Shapes = std::map<std::string, unsigned>;

bool is_decimal_number(const Segment& it) {
    return it.is_value() && it.type == TagType::kNumber && it.format.radix == Radix::kDecimal;
}

template <class Test>
bool has_character(const Markup& markup, const Test& test) {
    for (const Segment& segment : markup) {
        for (std::string_view rest = segment.value; !segment.is_tag() && !rest.empty();) {
            if (test(static_cast<UChar32>(take_character(rest)))) {
                return true;
            }
        }
    }
    return false;
}

bool is_bracket(UChar32 character) {
    return u_getIntPropertyValue(character, UCHAR_BIDI_PAIRED_BRACKET_TYPE) != U_BPT_NONE;
}

bool turns_text(UChar32 character) {
    const UCharDirection type = u_charDirection(character);
    return type == U_RIGHT_TO_LEFT || type == U_RIGHT_TO_LEFT_ARABIC || type == U_ARABIC_NUMBER ||
           u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL) != 0;
}

/// Orders the numbers of one form.
class FormOrderer {
public:
    FormOrderer(const TextForm& form, BaseDirection direction, const PackedStrings& table,
                ParagraphAnalyzer& analyzer)
        : form_(form), direction_(direction), table_(table), analyzer_(analyzer) {
        const bool has_brackets = has_character(form.markup, is_bracket);
        for (const Segment& it : form.markup) {
            if (is_decimal_number(it)) {
                varying_bits_[it.value] |= varying_shape_bits(it, table, has_brackets);
            }
        }
    }

    /// Appends the forms that stand for this one. The last has no new condition.
    void add_forms(std::vector<TextForm>& forms) {
        const std::vector<Shapes> all = all_shapes();
        const FilledForm plain = fill(all.front());
        const bool has_levels = !plain.is_served_by(plain, false);
        for (const Shapes& shapes : std::span(all).subspan(1)) {
            if (const FilledForm other = fill(shapes); !other.is_served_by(plain, has_levels)) {
                forms.push_back({form_.row, form_.selectors, other.packed_markup(true)});
                add_selectors(shapes, forms.back().selectors);
            }
        }
        forms.push_back({form_.row, form_.selectors, plain.packed_markup(has_levels)});
    }

private:
    /// In the first, each number has its plain shape.
    std::vector<Shapes> all_shapes() {
        int bit_count = 0;
        for (const auto& [tag, bits] : varying_bits_) {
            bit_count += std::popcount(bits);
        }
        // Separators matter least, and so are the first to be left out.
        const unsigned kept =
            bit_count > kMostShapeBits ? ~unsigned{layout::kHasArabicSeparator} : ~0U;
        std::vector<Shapes> all(1);
        for (auto& [tag, bits] : varying_bits_) {
            bits &= kept;
            bits = all.size() << std::popcount(bits) <= 1U << kMostShapeBits ? bits : 0;
            for (const Shapes& earlier : std::exchange(all, {})) {
                for (unsigned shape = 0; shape <= bits; ++shape) {
                    if ((shape & ~bits) == 0) {
                        all.emplace_back(earlier)[tag] = shape;
                    }
                }
            }
        }
        return all;
    }

    /// A number outside its tag's limits must not pass for one of these shapes.
    unsigned mask_of(const std::string& tag) const {
        return varying_bits_.at(tag) | layout::kIsNegative | layout::kIsNoFiniteNumber;
    }

    FilledForm fill(const Shapes& shapes) {
        Markup markup = form_.markup;
        for (Segment& it : markup) {
            if (is_decimal_number(it)) {
                const unsigned shape = shapes.at(it.value);
                it.stand_in = std::make_shared<NumberStandIn>(number_stand_in(it, shape, table_));
                it.use.levels = {static_cast<std::uint8_t>(mask_of(it.value)),
                                 static_cast<std::uint8_t>(shape)};
            }
        }
        return {std::move(markup), direction_, analyzer_};
    }

    void add_selectors(const Shapes& shapes, Selectors& selectors) const {
        for (const auto& [tag, shape] : shapes) {
            if (const unsigned bits = varying_bits_.at(tag); bits != 0) {
                selectors.push_back(
                    {.question = Question::kShape, .tag = tag, .bits = bits << 8 | shape});
            }
        }
    }

    const TextForm& form_;
    BaseDirection direction_;
    const PackedStrings& table_;
    ParagraphAnalyzer& analyzer_;
    std::map<std::string, unsigned> varying_bits_;
};

/// Bare digits need nothing but their stand-in in the slot, and nor does a text that cannot turn.
bool needs_ordering(const TextForm& form, bool is_right_to_left, const PackedStrings& table) {
    const auto has_signs = [&](const Segment& it) {
        return is_decimal_number(it) &&
               (it.format.shows_plus || it.format.notation == Notation::kPercent ||
                (varying_shape_bits(it, table, true) != 0 &&
                 varying_shape_bits(it, table, has_character(form.markup, is_bracket)) != 0));
    };
    return std::ranges::any_of(form.markup, has_signs) &&
           (is_right_to_left || has_character(form.markup, turns_text));
}

}  // namespace

void order_numbers(CatalogEdit& edit, const std::vector<Room>& rooms, const PackedStrings& table) {
    const Grammar& own = edit.get().grammars.front();
    const bool numbers_turn =
        own.right_to_left || turns_text(static_cast<UChar32>(table.numbers.digits[0]));
    std::optional<ParagraphAnalyzer> analyzer;
    for (std::size_t index = 0; index < rooms.size(); ++index) {
        const CheckedString& string = edit.get().strings[index];
        const bool is_right_to_left = edit.get().grammars[string.origin].right_to_left;
        const auto needs_it = [&](const TextForm& it) {
            return needs_ordering(it, is_right_to_left || numbers_turn, table);
        };
        if ((!rooms[index].font() && !string.is_name) ||
            std::ranges::none_of(string.forms, needs_it)) {
            continue;
        }
        if (!analyzer) {
            analyzer.emplace(own.language, false, digit_stand_in(table.numbers));
        }
        const BaseDirection in_box =
            is_right_to_left ? BaseDirection::kRightToLeft : BaseDirection::kLeftToRight;
        std::vector<TextForm> forms;
        for (const TextForm& form : string.forms) {
            FormOrderer(form, string.is_name ? BaseDirection::kOfFirstLetter : in_box, table,
                        *analyzer)
                .add_forms(forms);
        }
        edit.change().strings[index].forms = std::move(forms);
    }
}

}  // namespace kiln::pipeline
