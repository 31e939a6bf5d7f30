#pragma once

#include "formats/bytes/format_error.h"

namespace kiln::formats {

/// The scene may well be valid, but only Maya can evaluate it. The message gives the cause, and
/// what the artist can do about it.
class NeedsMaya : public FormatError {
public:
    using FormatError::FormatError;
};

}  // namespace kiln::formats
