// What passes from the step that reads a file to the steps that compile its languages.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/id.h"
#include "pipeline/kinds/text/sheets/status_words.h"
#include "pipeline/kinds/text/spec/dialect.h"

namespace kiln::pipeline {

/// One form of one string in one language. The views point into a file, or into serialized rows.
struct Row {
    LabelId id;                  ///< Of the label without its form.
    std::string_view label;      ///< With its form: "Apples#few".
    std::uint32_t key_size = 0;  ///< The bytes of the label that come before its form.

    /// For a key that counts in its exact spelling, its `gettext_id`. Else it is 0.
    LabelId exact_id;

    std::string_view text;  ///< As typed, like all the others.
    Dialect dialect;

    /// A translation that its file marks as unfinished. It does not reach the game.
    std::string_view draft;

    /// The text that was translated, its plural if the file gives that apart, and a text that was
    /// translated before a stale mark was set.
    std::string_view source;
    std::string_view source_plural;
    std::string_view earlier_source;

    /// Rules that choose among the string's plurals in place of the language's, in CLDR's syntax.
    std::string_view plural_rules;

    /// The whole message, if the row is one of the forms that Kiln cut out of it.
    std::string_view message;

    std::string_view gender;
    std::string_view status;
    std::string_view notes;
    std::string_view dismissed;  ///< The codes of the warnings that are not wanted for this row.
    std::string_view memory;     ///< A `RowMemory`, if the row has been in an export.
    std::string_view box;
    std::string_view max_chars;
    std::string_view max_bytes;

    /// In a file that is not a table the columns are 0, and `row` is a line.
    std::string_view sheet;
    std::uint32_t row = 0;
    std::uint32_t label_column = 0;
    std::uint32_t text_column = 0;

    /// The text is unusable, and that has been reported.
    bool refused = false;

    /// An export kept the row after its label was removed.
    bool retired = false;

    std::uint16_t gender_column = 0;  ///< 0 if its file has none.

    /// The payload leaves this out, so that a workbook's object does not depend on its name.
    std::string_view file;

    /// These return the label without its form, and what follows the `#` that starts the form.
    std::string_view base_label() const { return label.substr(0, key_size); }
    std::string_view form() const;

    /// Returns the label without any form but one that was typed after a `#`.
    std::string_view whole_key() const {
        return dialect.counting == Counting::kNone ? label : base_label();
    }

    bool has_text() const;
    bool is_filled() const { return has_text() || refused; }
};

using RowSpan = std::span<const Row>;

/// Returns the plural rules that any of a label's rows has, or an empty text.
std::string_view plural_rules_of(RowSpan rows);

/// Returns a row with this label, and its id. Its form starts at its first `#`.
Row labelled_row(std::string_view label);

/// Returns whether a label holds a `#`, of either width.
bool has_number_sign(std::string_view label);

/// Returns the row with all of its label as its key, so that a `#` in it starts no form.
Row without_form(Row row);

/// Returns a row for a key of another library's file: the key is exact, and the text literal.
Row keyed_row(std::string_view key);

/// Returns the row as one form of its string. `label` is the row's label followed by that form, as
/// in "Apples#few".
Row with_form(Row row, std::string_view label);

/// Returns the words after each `#`, canonical, and without the spaces around them or around a `=`.
std::vector<std::string> form_words(std::string_view form);

/// Returns those words sorted, so that two forms can be compared whatever the order of their words.
std::vector<std::string> sorted_form_words(std::string_view form);

/// The row `Wolf#gender` is how a file without columns gives a gender.
inline constexpr std::string_view kGenderForm = "gender";

/// Of two files that have one label, the lower rank gives its text.
enum class FileRank : std::uint8_t {
    kTranslators,  ///< A workbook, a table, a PO file or the plain form.
    kCatalog,      ///< JSON, XLIFF and the like, which are often made from one of those.
    kTemplate,     ///< A .pot file, which only lists the source texts.
};

/// One file's rows of one language.
struct Rows {
    std::vector<Row> rows;
    FileRank rank = FileRank::kTranslators;

    /// When Kiln exported the file, in a form that sorts. Empty if it did not.
    std::string_view export_time;

    /// Whether the export remembers its cells, and whether no one has edited any.
    bool has_memory = false;
    bool is_untouched = false;

    /// False if rows are missing because of a fault that has been reported.
    bool complete = true;

    /// Whether each exact row has the text that it translates, as its `source` or else as its
    /// label, so that a project needs no file for the source language.
    bool tells_source = false;

    /// Whether the file holds other languages too.
    bool shares_file = false;

    std::string_view file;  ///< The payload leaves this out.
};

/// Holds the texts that rows point to and that are in no file. They never move.
using KeptTexts = std::deque<std::string>;

/// Gives a row another key and id, and keeps its form.
void relabel(Row& row, LabelId id, std::string_view key, KeptTexts& kept);

/// All the rows of one language, by their files.
struct LanguageFiles {
    std::string language;
    std::vector<Rows> files;
    KeptTexts kept;
};

/// Calls `visit` with each row of each file.
template <class Visit>
void for_each_row(LanguageFiles& language, const Visit& visit) {
    for (Rows& file : language.files) {
        for (Row& row : file.rows) {
            visit(row);
        }
    }
}

/// Returns the rows as a payload, without the name of their file.
Buffer serialize_rows(Rows rows);

/// Reads such a payload, into which the result points. Throws `DecodingError`.
Rows deserialize_rows(Bytes bytes, std::string_view file);

}  // namespace kiln::pipeline
