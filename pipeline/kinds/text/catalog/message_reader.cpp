#include "pipeline/kinds/text/catalog/message_reader.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "pipeline/kinds/text/placeholders/filling.h"
#include "pipeline/kinds/text/placeholders/placeholder_check.h"
#include "pipeline/kinds/text/sheets/long_text_stub.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// A source text may be a single space, but in a translation that is a slip of the hand.
bool is_written(const Row& row, Origin origin) {
    return !row.refused && !is_gender_row(row) &&
           (origin == Origin::kSource ? !row.text.empty() : row.has_text());
}

/// The game's own placeholders have a check of their own.
Markup without_placeholders(Markup markup) {
    std::erase_if(markup, std::mem_fn(&Segment::is_placeholder));
    return markup;
}

bool may_close_a_tag(const Row& row) {
    const auto has = [&](std::string_view sign) {
        return row.text.find(sign) != std::string_view::npos;
    };
    return may_hold_tags(row.text) && (has("/") || has("／"));
}

std::size_t count_showing(const std::vector<Markup>& texts, const std::string& tag) {
    const auto is_tag = [&](const Segment& it) { return it.is_tag() && it.value == tag; };
    return std::ranges::count_if(texts,
                                 [&](const Markup& it) { return std::ranges::any_of(it, is_tag); });
}

/// Returns the tags that choose among the source's forms. A form that cannot be read is reported
/// later.
Selectors choosers_of(RowSpan rows, const FormContext& context) {
    Selectors choosers;
    for (const Row& row : rows) {
        try {
            const Selectors own =
                is_written(row, Origin::kSource) ? parse_form(row.form(), context) : Selectors();
            std::ranges::copy_if(own, std::back_inserter(choosers), [](const Selector& it) {
                return !it.tag.empty() && it.tag != kCounterTag;
            });
        } catch (const std::invalid_argument&) {
            continue;
        }
    }
    return choosers;
}

void require_shown_tags(const std::vector<Markup>& texts, const Selectors& choosers,
                        Signature& signature) {
    for (const auto& [tag, rule] : signature.tags) {
        const std::size_t showing = count_showing(texts, tag);
        if (showing == 0) {
            continue;
        }
        const bool is_in_all = showing == texts.size();
        const bool chooses = find_selector(choosers, Question::kPlural, tag) != nullptr ||
                             find_selector(choosers, Question::kExact, tag) != nullptr;
        if (rule->type == TagType::kNumber && (is_in_all || chooses)) {
            signature.numbers.insert(tag);
        } else if (is_in_all) {
            signature.required.insert(tag);
        }
    }
}

void note_style_values(const std::vector<Markup>& texts, Signature& signature) {
    for (const Markup& text : texts) {
        StyleValues own = style_values_of(text, signature.tags);
        if (&text == texts.data()) {
            signature.required_style_values = own;
        }
        std::erase_if(signature.required_style_values,
                      [&](const auto& it) { return !own.contains(it); });
        signature.style_values.merge(own);
    }
}

void find_icon_choosers(Markup& markup, const TagRules& rules) {
    for (Segment& segment : markup) {
        if (segment.type == TagType::kIcon) {
            segment.counter_rule = rules.chooser_of(*segment.rule);
            segment.counter = segment.counter_rule != nullptr ? segment.rule->icon.choice : "";
        }
    }
}

/// Gives each tag its rule, and the rule's format.
void bind_tags(Markup& markup, const Signature& signature) {
    for (Segment& segment : markup) {
        if (const TagRule* rule = segment.is_tag() ? signature.find_rule(segment.value) : nullptr) {
            segment.rule = rule;
            segment.type = segment.rule->type;
            segment.format = segment.is_placeholder ? segment.format : segment.rule->format;
        } else if (segment.is_tag()) {
            segment.rule = &plain_rule(TagType::kText);
        }
    }
}

/// An ordinal counts nothing: the 3rd wolf is one wolf.
bool counts(const StringTags& tags, const std::string& name) {
    const auto tag = tags.find(name);
    return tag != tags.end() && tag->second->type == TagType::kNumber && !tag->second->is_ordinal;
}

/// A name takes the plural of the number just before it, or of the one in `<creature:count>`.
void find_counters(Markup& markup, const StringTags& tags) {
    std::string last_number;
    for (Segment& segment : markup) {
        if (segment.type == TagType::kLabel) {
            segment.counter = counts(tags, segment.case_name) ? std::exchange(segment.case_name, "")
                                                              : last_number;
            segment.counter_rule = segment.counter.empty() ? nullptr : tags.at(segment.counter);
        }
        if (segment.is_value() || (!segment.is_tag() && has_ink(segment.value))) {
            last_number = segment.is_value() && counts(tags, segment.value) ? segment.value : "";
        }
    }
}

Serves numbers_served(const Selectors& selectors, const FormContext& context) {
    const auto is_narrow = [&](const Selector& it) {
        if (it.question != Question::kPlural) {
            return it.question == Question::kExact;
        }
        const Plural plural = plural_named(it.word).value_or(Plural::kOther);
        std::vector<Number> numbers =
            first_numbers(context.grammar.reach(context.rule_of(it.tag)), plural, {});
        std::erase_if(numbers, [](const Number& number) { return number.real.has_value(); });
        return numbers.size() <= 2 && plural != Plural::kOther;
    };
    if (std::ranges::any_of(selectors, is_narrow)) {
        return Serves::kFewNumbers;
    }
    const auto is_category = [](const Selector& it) {
        return it.question == Question::kPlural && it.word != "other";
    };
    return std::ranges::any_of(selectors, is_category) ? Serves::kSomeNumbers : Serves::kAnyNumber;
}

std::vector<Diagnostic> check_kilns_tags(const Markup& markup, Origin origin,
                                         const FormContext& context) {
    if (std::ranges::any_of(markup, &Segment::is_placeholder)) {
        return check_kilns_tags(without_placeholders(markup), origin, context);
    }
    return origin == Origin::kSource ? check_source_tags(markup, context.signature, context.rules)
                                     : check_translated_tags(markup, context.signature);
}

std::vector<Diagnostic> check_games_placeholders(const TextForm& form, RowSpan rows, Origin origin,
                                                 const FormContext& context) {
    const SourcePlaceholders& own = context.signature.own;
    const Row& row = *form.row;
    if (origin == Origin::kSource) {
        return check_source_placeholders(row.text, own);
    }
    if (!row.message.empty()) {
        return check_placeholders(row.message, Serves::kAllValues, own, context.rules);
    }
    const bool is_alone = rows.size() == 1 && form.selectors.empty();
    return check_placeholders(
        row.text, is_alone ? Serves::kAllValues : numbers_served(form.selectors, context), own,
        context.rules);
}

/// The rows that were cut out of one message are one cell, with one set of faults.
void add_at_text(const std::vector<Diagnostic>& found, const Row& row, const FormContext& context,
                 std::vector<Diagnostic>& faults) {
    for (const Diagnostic& it : found) {
        const bool is_known = std::ranges::count(faults, it.message, &Diagnostic::message) > 0;
        if (row.message.empty() || !is_known) {
            faults.push_back(at_text(row, context.grammar.language, it.code, it.message));
        }
    }
}

void add_form(const Row& row, RowSpan rows, Origin origin, const FormContext& context,
              ReadForms& read) {
    const Signature& signature = context.signature;
    TextForm form{&row, {}, read_markup(row.text, signature.own, context.rules)};
    add_at_text(check_kilns_tags(form.markup, origin, context), row, context, read.faults);
    bind_tags(form.markup, signature);
    find_counters(form.markup, signature.tags);
    find_icon_choosers(form.markup, context.rules);
    try {
        form.selectors = parse_form(row.form(), context);
    } catch (const std::invalid_argument& error) {
        read.faults.push_back(
            at_label(row, context.grammar.language, Code::kFormUnknown, error.what()));
        return;
    }
    if (row.message.empty() || read.forms.empty() ||
        read.forms.back().row->message != row.message) {
        add_at_text(check_games_placeholders(form, rows, origin, context), row, context,
                    read.faults);
    }
    add_at_text(check_formats(row.text, signature.own, context.rules), row, context, read.warnings);
    read.forms.push_back(std::move(form));
}

}  // namespace

Signature read_signature(RowSpan rows, bool is_name, const Grammar& grammar,
                         const TagRules& rules) {
    Signature signature{.is_name = is_name, .is_valid = std::ranges::none_of(rows, &Row::refused)};
    signature.own = read_source_placeholders(rows, rules);
    if (rows.size() == 1 && rows[0].form().empty() && !may_hold_tags(rows[0].text) &&
        signature.own.syntaxes.empty()) {
        return signature;
    }
    std::vector<Markup> texts;
    for (const Row& row : rows) {
        if (is_written(row, Origin::kSource)) {
            texts.push_back(without_placeholders(read_markup(row.text, signature.own, rules)));
            add_tags(texts.back(), rules, signature.tags);
            signature.is_valid =
                signature.is_valid && check_source_placeholders(row.text, signature.own).empty();
        }
    }
    add_placeholder_tags(signature.own, rules, signature.tags);
    add_chooser_tags(rows, signature.own, rules, signature.tags);
    for (const Markup& text : texts) {
        signature.is_valid =
            signature.is_valid && check_source_tags(text, signature, rules).empty();
    }
    signature.is_being_read = true;
    const Selectors choosers = choosers_of(rows, {signature, grammar, rules});
    signature.is_being_read = false;

    require_shown_tags(texts, choosers, signature);
    note_style_values(texts, signature);
    for (const Selector& chooser : choosers) {
        signature.tags.emplace(chooser.tag, &rules.get(chooser.tag));
    }
    return signature;
}

StringTags find_free_styles(const LanguageRows& source, const TagRules& rules) {
    StringTags styles;
    for (const auto& [name, rule] : rules.by_name) {
        styles.emplace(name, &rule);
    }
    const auto keep_only_styles = [](StringTags& tags) {
        std::erase_if(tags, [](const auto& it) { return it.second->type != TagType::kStyle; });
    };
    keep_only_styles(styles);
    if (rules.declared) {
        return styles;
    }
    for (const RowSpan rows : source.labels()) {
        if (std::ranges::none_of(rows, may_close_a_tag)) {
            continue;
        }
        const SourcePlaceholders own = read_source_placeholders(rows, rules);
        StringTags tags;
        for (const Row& row : rows) {
            add_tags(read_markup(row.text, own, rules), rules, tags);
        }
        keep_only_styles(tags);
        styles.merge(tags);
    }
    return styles;
}

std::optional<Signature> widen_signature(const Signature& signature, RowSpan rows,
                                         const TagRules& rules) {
    if (std::ranges::all_of(rows, [](const Row& it) {
            return it.label.size() == it.key_size && !it.dialect.doubles_apostrophes;
        })) {
        return std::nullopt;
    }
    Signature wider = signature;
    wider.own.dialect.doubles_apostrophes |= rows[0].dialect.doubles_apostrophes;
    add_chooser_tags(rows, signature.own, rules, wider.tags);
    return wider;
}

ReadForms read_forms(RowSpan rows, Origin origin, const FormContext& context,
                     const NameGenders& name_genders) {
    ReadForms read;
    for (const Row& row : rows) {
        read.usable = read.usable && !row.refused;
        if (is_written(row, origin)) {
            add_form(row, rows, origin, context, read);
        }
    }
    sort_forms(read.forms);
    // The rows of a message serve every value, as the message does.
    const bool is_message = std::ranges::all_of(rows, [&](const Row& it) {
        return !it.message.empty() && it.message.data() == rows[0].message.data();
    });
    if (read.usable && read.faults.empty() && !read.forms.empty() && !is_message) {
        FormFindings findings = check_forms(read.forms, rows, context, name_genders);
        std::ranges::move(read.warnings, std::back_inserter(findings.warnings));
        static_cast<FormFindings&>(read) = std::move(findings);
    }
    read.usable = read.usable && read.faults.empty();
    return read;
}

std::string_view source_text_of(std::string_view form, RowSpan source_rows) {
    std::string_view text;
    for (const Row& row : source_rows) {
        if (row.text.empty() || is_gender_row(row)) {
            continue;
        }
        text = row.text;
        if (row.form() == form || form_words(row.form()) == form_words(form)) {
            break;
        }
    }
    return text;
}

bool has_old_source(const Row& row, RowSpan source_rows) {
    if (!has_ink(row.source) || is_gender_row(row)) {
        return false;
    }
    // A plural is translated from any of the source's plurals, but a gender from that gender.
    const std::vector<std::string> words = form_words(row.form());
    const auto is_twin = [&](const Row& source) {
        return source.has_text() && form_words(source.form()) == words;
    };
    if (const auto twin = std::ranges::find_if(source_rows, is_twin);
        !words.empty() && twin != source_rows.end() &&
        std::ranges::none_of(words, is_plural_word)) {
        source_rows = {twin, 1};
    }
    const auto is_current = [&](const Row& source) {
        return source.text == row.source || source.message == row.source ||
               is_stub_of(row.source, source.text) ||
               parse_markup(source.text) == parse_markup(row.source);
    };
    return std::ranges::none_of(source_rows, is_current);
}

bool is_stale(const Row& row, RowSpan source_rows) {
    return row.has_text() && (has_old_source(row, source_rows) || needs_review(row.status));
}

}  // namespace kiln::pipeline
