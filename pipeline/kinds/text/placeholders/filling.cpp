#include "pipeline/kinds/text/placeholders/filling.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "pipeline/kinds/text/grammar/plural_rules.h"
#include "pipeline/kinds/text/placeholders/message_choosers.h"
#include "pipeline/kinds/text/placeholders/value_formats.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

Placeholders find_filled(std::string_view text, const SourcePlaceholders& source,
                         const TagRules& rules) {
    const Syntaxes filled = rules.placeholders.filled;
    if (filled.empty()) {
        return {};
    }
    Placeholders found =
        find_values(text, syntaxes_of_text(text, source, rules.placeholders), source.dialect);
    std::erase_if(found, [&](const Placeholder& it) {
        return !filled.has(it.syntax) || it.role == Placeholder::Role::kStray ||
               it.role == Placeholder::Role::kCase;
    });
    // The values within a choice that Kiln cannot make stay as typed too.
    const auto is_choice = [](const Placeholder& it) {
        return it.role == Placeholder::Role::kChooser;
    };
    if (std::ranges::any_of(found, is_choice)) {
        std::erase_if(found, std::not_fn(is_choice));
    }
    return found;
}

/// A value without a format of its own has that of its tag. Only ICU groups digits unasked.
NumberFormat format_of(const Placeholder& value, const TagRules& rules) {
    const TagRule* declared = rules.find(canonical(value.name));
    const NumberFormat usual{.grouped = value.syntax == Syntax::kIcu, .most_decimals = 3};
    const ValueFormat read = read_value_format(value);
    const bool is_declared = declared != nullptr && declared->type == TagType::kNumber;
    if (declared != nullptr && has_pattern(declared->type) &&
        read.type != ValueFormat::Type::kDate && read.type != ValueFormat::Type::kNumber) {
        return declared->format;
    }
    return read.format.value_or(is_declared ? declared->format : usual);
}

Segment segment_of(const Placeholder& it, const TagRules& rules) {
    if (it.role == Placeholder::Role::kEscape) {
        return {.value = std::string(it.format)};
    }
    return {.kind = Segment::Kind::kTag,
            .value = canonical(it.name),
            .typed = it.name,
            .format = format_of(it, rules),
            .is_placeholder = true};
}

/// Plain text stays in one piece.
void append(Markup more, Markup& markup) {
    for (Segment& segment : more) {
        if (!segment.is_tag() && !markup.empty() && !markup.back().is_tag()) {
            markup.back().value += segment.value;
        } else if (segment.is_tag() || !segment.value.empty()) {
            markup.push_back(std::move(segment));
        }
    }
}

/// Returns the declared rule if it has this type, and else the fallback.
TagRule declared_or(const std::string& name, const TagRule& fallback, const TagRules& rules) {
    const TagRule* declared = rules.find(canonical(name));
    return declared != nullptr && declared->type == fallback.type ? *declared : fallback;
}

TagRule rule_of_value(const Placeholder& value, const TagRules& rules) {
    const ValueFormat read = read_value_format(value);
    const TagRule* declared = rules.find(canonical(value.name));
    const bool is_number = read.type == ValueFormat::Type::kNumber;
    TagRule rule{.type = is_number ? TagType::kNumber : TagType::kText};
    if (is_number) {
        rule = declared_or(value.name, rule, rules);
    } else if (read.type == ValueFormat::Type::kDate) {
        // A game that declares it as a text passes the finished date.
        rule = declared != nullptr && declared->type == TagType::kText ? *declared
                                                                       : TagRule{TagType::kDate};
    } else if (declared != nullptr && declared->type != TagType::kStyle &&
               (read.type == ValueFormat::Type::kAny || declared->type != TagType::kNumber)) {
        rule = *declared;
    }
    rule.format = format_of(value, rules);
    rule.format.offset = 0;
    rule.spelling =
        value.typed == "#" ? fmt::format("{{{}}}", value.name) : std::string(value.typed);
    return rule;
}

class ChooserTags {
public:
    ChooserTags(const SourcePlaceholders& source, const TagRules& rules, StringTags& tags)
        : source_(source), rules_(rules), tags_(tags) {}

    /// One of Kiln's own number tags goes on choosing.
    void add_count(Counting counting) {
        std::vector<std::string> whole_numbers;
        for (const auto& [name, rule] : tags_) {
            if (rule->type == TagType::kNumber && (rule->spelling.empty() || name == kCountTag)) {
                return;
            }
            if (rule->type == TagType::kNumber && rule->format.most_decimals == 0) {
                whole_numbers.push_back(name);
            }
        }
        add_number(kCountTag, counting == Counting::kOrdinal);
        // ngettext gets the count, and then printf gets it again.
        if (whole_numbers.size() == 1) {
            TagRule rule = *tags_.at(whole_numbers[0]);
            rule.fallback_tag = kCountTag;
            tags_[whole_numbers[0]] = &rules_.intern(whole_numbers[0], rule);
        }
    }

    /// A sheet can give plurals to any value of the source text.
    void add_those_of_form(std::string_view form) {
        for (const std::string& word : form_words(form)) {
            const std::size_t equals = word.find('=');
            const std::string answer = word.substr(equals + 1);
            const std::string name =
                equals == std::string::npos ? implied_number() : word.substr(0, equals);
            const bool is_of_number = plural_named(answer) || exact_number_of("=" + answer);
            if (is_of_number && known_value(name) != nullptr && !can_choose_plurals(name)) {
                add_number(name, false);
            } else if (!is_of_number && equals != std::string::npos && is_untyped(name, answer)) {
                add_select(name, {});
            }
        }
    }

    /// The message has been cut into rows, and so is valid.
    void add_those_of_message(std::string_view message) {
        const bool is_arb = source_.dialect.is_arb;
        for (const MessageChooser& it : find_choosers(parse_message(message, is_arb), is_arb)) {
            if (it.kind == MessageChoice::Kind::kSelect) {
                add_select(it.name, it.cases);
                continue;
            }
            TagRule rule = declared_or(
                it.name, {.type = TagType::kNumber, .format = {.most_decimals = 3}}, rules_);
            rule.is_ordinal = it.kind == MessageChoice::Kind::kOrdinal;
            rule.format.offset = it.offset;
            rule.spelling = fmt::format("{{{}}}", it.name);
            tags_[it.name] = &rules_.intern(it.name, rule);
        }
    }

private:
    const Placeholder* known_value(const std::string& name) const {
        for (const auto& [key, known] : source_.known) {
            if (!known.first.is_tag() && canonical(key.second) == name) {
                return &known.first;
            }
        }
        return nullptr;
    }

    bool can_choose_plurals(const std::string& name) const {
        const auto found = tags_.find(name);
        return found != tags_.end() && found->second->type != TagType::kText;
    }

    /// Returns whether a form needs a select for this value. "#who=feminine" does not, since any
    /// text can have a gender.
    bool is_untyped(const std::string& name, const std::string& answer) const {
        const Placeholder* known = known_value(name);
        return known != nullptr && rules_.placeholders.filled.has(Syntax::kIcu) &&
               rules_.find(name) == nullptr && !can_choose_plurals(name) && answer != "masculine" &&
               answer != "feminine";
    }

    /// Returns the value that a plural without a name goes by, unless a tag is there for that.
    std::string implied_number() const {
        const auto is_number = [](const auto& tag) { return tag.second->type == TagType::kNumber; };
        if (std::ranges::any_of(tags_, is_number)) {
            return "";
        }
        const bool is_alone = tags_.size() == 1 && !tags_.begin()->second->spelling.empty();
        return is_alone && known_value(kCountTag) == nullptr ? tags_.begin()->first : kCountTag;
    }

    void add_number(const std::string& name, bool is_ordinal) {
        TagRule rule =
            declared_or(name, {.type = TagType::kNumber, .format = {.grouped = false}}, rules_);
        const Placeholder* known = known_value(name);
        rule.is_ordinal = is_ordinal;
        rule.spelling = known != nullptr ? std::string(known->typed) : "the " + name;
        tags_[name] = &rules_.intern(name, rule);
    }

    void add_select(const std::string& name, const std::set<std::string>& cases) {
        TagRule rule = declared_or(name, {.type = TagType::kChoice}, rules_);
        rule.choices.insert(rule.choices.end(), cases.begin(), cases.end());
        rule.is_open = true;
        rule.spelling = fmt::format("{{{}}}", name);
        tags_[name] = &rules_.intern(name, rule);
    }

    const SourcePlaceholders& source_;
    const TagRules& rules_;
    StringTags& tags_;
};

}  // namespace

Markup read_markup(std::string_view text, const SourcePlaceholders& source, const TagRules& rules) {
    const MarkupOptions options{
        source.dialect.is_literal,
        [&](const std::string& it) { return source.is_games_tag(it, rules); }, &rules};
    Placeholders filled = find_filled(text, source, rules);
    if (filled.empty() || filled[0].role == Placeholder::Role::kChooser) {
        return parse_markup(text, options);
    }
    Markup markup;
    for_each_piece(
        text, std::move(filled),
        [&](std::string_view it) { append(parse_markup(it, options), markup); },
        [&](const Placeholder& it) { append({segment_of(it, rules)}, markup); });
    return markup;
}

void add_placeholder_tags(const SourcePlaceholders& source, const TagRules& rules,
                          StringTags& tags) {
    for (const auto& [key, known] : source.known) {
        const Placeholder& it = known.first;
        if (rules.placeholders.filled.has(it.syntax) && it.role == Placeholder::Role::kValue) {
            tags.emplace(canonical(it.name), &rules.intern(it.name, rule_of_value(it, rules)));
        }
    }
}

void add_chooser_tags(RowSpan rows, const SourcePlaceholders& source, const TagRules& rules,
                      StringTags& tags) {
    ChooserTags choosers(source, rules, tags);
    std::string_view last_message;
    for (const Row& row : rows) {
        if (row.dialect.counting != Counting::kNone) {
            choosers.add_count(row.dialect.counting);
        } else if (row.message.empty()) {
            choosers.add_those_of_form(row.form());
        } else if (std::exchange(last_message, row.message) != row.message) {
            choosers.add_those_of_message(row.message);
        }
    }
}

std::vector<Diagnostic> check_formats(std::string_view text, const SourcePlaceholders& source,
                                      const TagRules& rules) {
    std::vector<Diagnostic> warnings;
    std::map<std::string, std::string> spellings;
    for (const Placeholder& it : find_filled(text, source, rules)) {
        const std::string& first = spellings.try_emplace(canonical(it.name), it.name).first->second;
        if (first != it.name) {
            warnings.push_back(
                {Code::kFormatIgnored,
                 fmt::format("Kiln takes {} and {} for one value; rename one of them", first,
                             it.name)});
        } else if (it.role == Placeholder::Role::kChooser) {
            warnings.push_back(
                {Code::kFormatIgnored,
                 fmt::format("Kiln cannot make the choice of {{{}}}, so the text reaches the game "
                             "as typed; give each wording a row, or write it in ICU's syntax",
                             it.name)});
        } else if (it.role == Placeholder::Role::kValue && !read_value_format(it).is_understood) {
            warnings.push_back(
                {Code::kFormatIgnored,
                 fmt::format("Kiln lacks the format of {}, and shows the value as it "
                             "is passed; pass the finished text",
                             it.typed)});
        }
    }
    return warnings;
}

}  // namespace kiln::pipeline
