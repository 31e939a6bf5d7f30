// What passes from the step that reads a file to the steps that compile its languages.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/id.h"

namespace kiln::pipeline {

/// One form of one string in one language. The views point into a file, or into serialized rows.
struct Row {
    LabelId id;              ///< Of the label without its form.
    std::string_view label;  ///< With its form: "Apples#few".
    std::string_view text;   ///< As typed, like all the others.

    /// The text that was translated, and one that was translated before a stale mark was set.
    std::string_view source;
    std::string_view earlier_source;

    std::string_view gender;
    std::string_view status;
    std::string_view notes;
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

    /// The payload leaves this out, so that a workbook's object does not depend on its name.
    std::string_view file;

    /// These return the label before its first `#`, and what follows that.
    std::string_view base_label() const;
    std::string_view form() const;

    bool has_text() const;
    bool is_filled() const { return has_text() || refused; }
};

using RowSpan = std::span<const Row>;

/// Returns a row with this label, and its id.
Row labelled_row(std::string_view label);

/// Returns the words after each `#`, canonical, and without the spaces around them or around a `=`.
std::vector<std::string> form_words(std::string_view form);

/// The row `Wolf#gender` is how a file without columns gives a gender.
inline constexpr std::string_view kGenderForm = "gender";

/// The status that keeps a translation stale although its Source cell is today's.
inline constexpr std::string_view kStaleStatus = "stale";

/// One file's rows of one language.
struct Rows {
    std::vector<Row> rows;

    /// When Kiln exported the file, in a form that sorts. Empty if it did not.
    std::string_view export_time;

    /// False if rows are missing because of a fault that has been reported.
    bool complete = true;

    /// Whether the file holds other languages too.
    bool shares_file = false;

    std::string_view file;  ///< The payload leaves this out.
};

/// Returns the rows as a payload, without the name of their file.
Buffer serialize_rows(Rows rows);

/// Reads such a payload, into which the result points. Throws `DecodingError`.
Rows deserialize_rows(Bytes bytes, std::string_view file);

}  // namespace kiln::pipeline
