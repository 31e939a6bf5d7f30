#include "tools/kiln/text_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kiln/grammar.h"
#include "pipeline/report/json_report.h"
#include "tools/cli/built_packs.h"

namespace kiln::tools {
namespace {

using layout::Condition;
using layout::Question;

std::string with_tags(const StringTable& table, std::string_view packed) {
    std::string text;
    while (!packed.empty()) {
        const Result<Piece> piece = table.take_piece(packed);
        BuiltPacks::check(piece.error(), "the string table");
        const std::string_view case_name = table.word(piece->tag.case_word);
        text += piece->kind == PieceKind::kText
                    ? piece->text
                    : fmt::format("<{}{}{}{}>", piece->kind == PieceKind::kStyleEnd ? "/" : "",
                                  piece->tag.name, case_name.empty() ? "" : ":", case_name);
    }
    return text;
}

/// Whether a form has to say which tag it means.
bool has_several_choosers(const StringTable& table, const Message& message, Question question) {
    std::set<std::string_view> tags;
    for (std::size_t index = 0; index < message.form_count(); ++index) {
        const Form form = table.form(message, index);
        for (const Condition& condition : form.conditions) {
            if (condition.question == question) {
                tags.insert(table.tag(condition.tag).name);
            }
        }
        for (std::string_view rest = form.text; !rest.empty();) {
            const Result<Piece> piece = table.take_piece(rest);
            BuiltPacks::check(piece.error(), "the string table");
            if (piece->kind == PieceKind::kValue &&
                (piece->tag.type == TagType::kNumber) == (question == Question::kPlural)) {
                tags.insert(piece->tag.name);
            }
        }
    }
    return question != Question::kCase && tags.size() > 1;
}

std::string spell_form(const StringTable& table, const Message& message, const Form& form) {
    std::string spelt;
    for (const Question question : {Question::kCase, Question::kGender, Question::kPlural}) {
        for (const Condition& it : form.conditions) {
            if (it.question != question) {
                continue;
            }
            spelt += '#';
            if (has_several_choosers(table, message, question)) {
                spelt += fmt::format("{}=", table.tag(it.tag).name);
            }
            spelt += question == Question::kPlural ? describe(static_cast<Plural>(it.value))
                                                   : table.word(it.value);
        }
    }
    return spelt;
}

}  // namespace

std::string strings_as_json(const StringTable& table, const LabelList& labels) {
    std::vector<std::string> members;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const Label label = labels.label(index);
        const Message message = *table.find_message(label.id);
        for (std::size_t at = message.form_count(); at-- > 0;) {
            const Form form = table.form(message, at);
            if (std::ranges::count(form.conditions, Question::kEnding, &Condition::question) == 0) {
                members.push_back(pipeline::json_string(std::string(label.name) +
                                                        spell_form(table, message, form)) +
                                  ":" + pipeline::json_string(with_tags(table, form.text)));
            }
        }
    }
    return fmt::format("{{{}}}", fmt::join(members, ","));
}

}  // namespace kiln::tools
