#pragma once

#include <vector>

#include "pipeline/link/link_view.h"

namespace kiln::pipeline {

/// Reports each voice line without a label. Also reports each language that lacks a line which
/// another language has, or which `[voice]` asks for. It reads members.
std::vector<Diagnostic> check_voices(const LinkView& view);

}  // namespace kiln::pipeline
