// What the kinds of asset give the rest of Kiln. CMake defines these functions from the list of
// kinds in CMakeLists.txt, and keeps its order.
#pragma once

#include <span>
#include <vector>

#include "pipeline/link/link_rules.h"
#include "pipeline/report/page/build_view.h"
#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Returns each kind's converter.
Converters registered_converters();

/// Returns each kind's traits, and what its link/ adds.
const LinkRules& registered_link_rules();

/// Returns what each kind's report/ adds to the page.
std::span<const page::ReportPart> registered_report_parts();

struct Previewer;

/// Returns what each kind's preview/ offers. This alone needs the converters' libraries, and so is
/// defined in a library of its own.
std::vector<Previewer> registered_previewers();

}  // namespace kiln::pipeline
