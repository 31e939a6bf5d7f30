#pragma once

#include <string>

#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/kinds/text/sheets/rows.h"

namespace kiln::pipeline {

/// One form of a translation, and the source's row that it translates.
struct TranslatedText {
    const Row* own = nullptr;
    const Row* source = nullptr;
    RowSpan source_rows;  ///< All of the label's.
};

/// What a check has found in a translation. It is reported unless someone has dismissed it.
struct QualityWarning {
    TranslatedText text;
    Code code{};
    std::string cause;
};

}  // namespace kiln::pipeline
