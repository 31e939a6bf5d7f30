#include "pipeline/kinds/text/values/table_values.h"

#include <algorithm>

#include "pipeline/kinds/text/grammar/number_style.h"
#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/kinds/text/values/number_order.h"
#include "pipeline/kinds/text/values/pattern_uses.h"
#include "pipeline/kinds/text/values/upper_case.h"
#include "pipeline/kinds/text/values/upper_forms.h"

namespace kiln::pipeline {
namespace {

struct Needs {
    bool percent_style = false;
    bool upper_case = false;

    void add(const Markup& markup) {
        for (const Segment& it : markup) {
            const bool is_typed = it.type == TagType::kText || it.type == TagType::kChoice;
            percent_style = percent_style || it.format.notation == Notation::kPercent;
            upper_case = upper_case || (is_typed && it.use.is_upper != 0);
        }
    }
};

Needs find_needs(const Catalog& catalog) {
    Needs needs;
    for (const CheckedString& string : catalog.strings) {
        for (const TextForm& form : string.forms) {
            needs.add(form.markup);
        }
    }
    for (const ValuePattern& pattern : catalog.patterns) {
        needs.add(pattern.forms.front());
    }
    return needs;
}

}  // namespace

void prepare_values(CatalogEdit& edit, const TagRules& tags, const std::vector<Room>& rooms,
                    const Options& options, PackedStrings& table) {
    const std::string language = edit.get().grammars.front().language;
    const auto digits = options.get_for_language(text_settings::kLanguageDigits, language);
    const auto calendar = options.get_for_language(text_settings::kLanguageCalendar, language);
    apply_upper_case(edit, tags, rooms);
    add_patterns(edit, tags, {language, digits, calendar});

    const Needs needs = find_needs(edit.get());
    table.numbers = compile_number_style(language, digits);
    table.signs = compile_number_signs(language, digits);
    if (needs.percent_style) {
        table.percent_style = compile_percent_style(language, digits);
    }
    if (needs.upper_case) {
        table.upper_case = compile_upper_case(language);
    }
    order_numbers(edit, rooms, table);
}

}  // namespace kiln::pipeline
