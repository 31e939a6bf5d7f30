#pragma once

#include <span>

#include "pipeline/kinds/text/exchange/export_rows.h"

namespace kiln::pipeline {

/// Gives each new row its near match, if it has one among the translated rows. Those that are empty
/// or need review are skipped.
void offer_near_matches(std::span<const ExportRow> translated, const TagRules& tags,
                        std::span<ExportRow> rows);

}  // namespace kiln::pipeline
