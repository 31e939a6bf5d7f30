#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/string_table.h"

namespace kiln {

/// The value of one tag. Arguments bind by tag, in any order, and spare ones do no harm.
struct Argument {
    /// UTF-8, inserted as it is: a value is never read for tags.
    Argument(TagId id, std::string_view value) : tag(id), type(TagType::kText), text(value) {}
    Argument(TagId id, std::int64_t value) : tag(id), type(TagType::kNumber), number(value) {}

    /// Another string, filled from the same arguments. It cannot insert a third.
    Argument(TagId id, LabelId value) : tag(id), type(TagType::kLabel), label(value) {}

    TagId tag;
    TagType type;
    std::string_view text;
    std::int64_t number = 0;
    LabelId label;
};

struct [[nodiscard]] Formatted {
    /// In the caller's buffer, followed by a zero byte. It never ends inside a character.
    std::string_view text;

    /// The buffer size that would have held all of it.
    std::size_t needed = 0;

    /// `kBufferTooSmall`: the text is cut short. `kNotFound`: there is no such label.
    /// `kBadArgument`: a tag got no usable value, and stands in the text as `<name>`.
    Error error = Error::kNone;
};

/// Writes a string into `buffer`, with its values filled in and without its style tags.
Formatted format(const StringTable& table, LabelId label, std::span<char> buffer,
                 std::span<const Argument> arguments = {});

}  // namespace kiln
