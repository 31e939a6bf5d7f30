// The three-way merge of a single cell.
#pragma once

#include <string_view>
#include <vector>

#include "pipeline/kinds/text/merging/row_memory.h"

namespace kiln::pipeline {

/// One form's row in one file.
struct Copy {
    const Row* row = nullptr;
    const Rows* file = nullptr;
    RowMemory memory;  ///< As it went out.
};

/// All that the files hold for one form of one label.
struct Copies {
    std::vector<Copy> exported;  ///< From the exports with a memory, the latest first.
    std::vector<Copy> plain;     ///< From the other files. The first is the one that counts.
};

/// The result of merging the copies of one cell.
struct CellVerdict {
    /// The copies that no other one replaces. The newest is first. There are none if no file ever
    /// had anything in the cell.
    std::vector<const Copy*> heads;

    /// The first head whose value is not that of the first, if there is one.
    const Copy* rival = nullptr;

    /// This covers every copy, and has the value of the first head.
    CellHistory history;
};

/// Finds which values of a cell are the newest.
CellVerdict judge_cell(const Copies& copies, Field field);

}  // namespace kiln::pipeline
