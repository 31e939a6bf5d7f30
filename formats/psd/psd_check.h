#pragma once

#include "kiln/bytes.h"

namespace kiln::formats {

/// Throws `FormatError` for the kinds of PSD whose pixels OpenImageIO 2.4 gets wrong without a
/// word.
void check_psd_is_readable(Bytes file);

}  // namespace kiln::formats
