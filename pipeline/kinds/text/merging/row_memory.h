#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/kinds/text/sheets/rows.h"

namespace kiln::pipeline {

/// The cells of a row that translators edit.
enum class Field : std::uint8_t { kText, kGender, kStatus, kNotes, kDismissed };

inline constexpr std::array kFields{Field::kText, Field::kGender, Field::kStatus, Field::kNotes,
                                    Field::kDismissed};

/// The digest of what a cell holds. That of an empty cell is 0.
using CellDigest = std::uint32_t;

/// Returns a digest that outlives saving in any program: line ends do not count.
CellDigest digest_of_cell(std::string_view value);

/// Returns a row's cell as it is compared: a gender spelled out, and a status without Kiln's words.
std::string value_of(const Row& row, Field field);

/// Returns the digest of that value.
CellDigest digest_of_field(const Row& row, Field field);

/// How a cell came by its value. Of two cells, the one that has all of the other's edits is newer.
struct CellHistory {
    CellDigest value = 0;

    /// The values that the files without a memory held when the cell went out. The one that counted
    /// is first.
    std::vector<CellDigest> origins;

    /// Each change that was made in an export, sorted. Its id follows from the value and from the
    /// history before it, so the same change in two copies is one edit.
    std::vector<std::uint32_t> edits;

    /// Returns the history once the cell holds this value. Any other than its own is an edit.
    CellHistory after(CellDigest now) const;
};

/// What an export remembers of a row, in a hidden cell or a note, so that only a change counts.
struct RowMemory {
    std::array<CellHistory, kFields.size()> cells;

    /// Whether Kiln marked the row for review.
    bool is_marked = false;

    /// The labels that the row had before it was renamed.
    std::vector<std::uint64_t> old_labels;

    /// For a retired row, the exact key that it had, if that gave its id.
    LabelId exact_id;

    /// The digest of the cells that are only there to be read.
    CellDigest fixed_cells = 0;

    CellHistory& operator[](Field field) { return cells[static_cast<std::size_t>(field)]; }
    const CellHistory& operator[](Field field) const {
        return cells[static_cast<std::size_t>(field)];
    }
};

/// Takes the gender's history out of a memory, and returns it as that of a row of its own.
RowMemory take_gender_memory(RowMemory& memory);

/// Returns the memory as a file has it: "f=0c91d2aa t=5e1b77c0/5e1b77c0/".
std::string to_text(const RowMemory& memory);

/// Reads such a text. It skips what it does not know, so a damaged memory makes cells count as
/// changed.
RowMemory parse_row_memory(std::string_view text);

/// Returns the memory with which a row would go out now. A row from a file without a memory is its
/// own origin.
RowMemory current_memory(const Row& row);

}  // namespace kiln::pipeline
