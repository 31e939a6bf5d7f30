#pragma once

#include "pipeline/link/header.h"

namespace kiln::pipeline {

/// Writes the sizes of the buffers for text, and the ids of the languages, labels and tags.
void write_text_header(const LinkView& view, Header& header);

}  // namespace kiln::pipeline
