#include "pipeline/kinds/text/sheets/rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "kiln/gettext.h"
#include "pipeline/job/serialization.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

struct Split {
    std::string_view before;
    std::string_view after;
};

/// An East Asian keyboard gives the full-width sign.
Split split_at_sign(std::string_view label) {
    constexpr std::string_view kFullWidth = "＃";
    const std::size_t at = std::min(label.find('#'), label.find(kFullWidth));
    if (at == std::string_view::npos) {
        return {label, ""};
    }
    return {label.substr(0, at), label.substr(at + (label[at] == '#' ? 1 : kFullWidth.size()))};
}

}  // namespace

std::string_view Row::form() const {
    return key_size == label.size() ? std::string_view()
                                    : split_at_sign(label.substr(key_size)).after;
}

/// By a zero-width space, a translator says that the language needs no word here.
bool Row::has_text() const {
    return has_ink(text) || (dialect.is_literal && !text.empty()) ||
           text.find("\u200b") != std::string_view::npos;
}

std::string_view plural_rules_of(RowSpan rows) {
    const auto found =
        std::ranges::find_if(rows, [](const Row& it) { return !it.plural_rules.empty(); });
    return found != rows.end() ? found->plural_rules : "";
}

Row labelled_row(std::string_view label) {
    const std::string_view key = trim(split_at_sign(label).before);
    const auto key_size = key.empty() ? 0 : key.data() + key.size() - label.data();
    return {.id = LabelId(canonical(key)),
            .label = label,
            .key_size = static_cast<std::uint32_t>(key_size)};
}

Row keyed_row(std::string_view key) {
    Row row = labelled_row(key);
    row.exact_id = gettext_id(key);
    row.dialect.is_literal = true;
    return row;
}

bool has_number_sign(std::string_view label) { return split_at_sign(label).before != label; }

Row without_form(Row row) {
    row.id = LabelId(canonical(trim(row.label)));
    row.key_size = static_cast<std::uint32_t>(row.label.size());
    return row;
}

Row with_form(Row row, std::string_view label) {
    row = without_form(row);
    row.label = label;
    return row;
}

void relabel(Row& row, LabelId id, std::string_view key, KeptTexts& kept) {
    const std::string_view form = row.form();
    row.id = id;
    row.label = kept.emplace_back(fmt::format("{}{}{}", key, form.empty() ? "" : "#", form));
    row.key_size = static_cast<std::uint32_t>(key.size());
}

std::vector<std::string> form_words(std::string_view form) {
    std::vector<std::string> words;
    while (!form.empty()) {
        const auto [word, rest] = split_at_sign(form);
        const std::size_t equals = word.find('=');
        words.push_back(canonical(trim(word.substr(0, equals))));
        if (equals != std::string_view::npos) {
            words.back() += "=" + canonical(trim(word.substr(equals + 1)));
        }
        form = rest;
    }
    return words;
}

std::vector<std::string> sorted_form_words(std::string_view form) {
    std::vector<std::string> words = form_words(form);
    std::ranges::sort(words);
    return words;
}

Buffer serialize_rows(Rows rows) {
    rows.file = {};
    for (Row& row : rows.rows) {
        row.file = {};
    }
    return serialize(rows);
}

Rows deserialize_rows(Bytes bytes, std::string_view file) {
    auto rows = deserialize<Rows>(bytes);
    rows.file = file;
    for (Row& row : rows.rows) {
        row.file = file;
    }
    return rows;
}

}  // namespace kiln::pipeline
