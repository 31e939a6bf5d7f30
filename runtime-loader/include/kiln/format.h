#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "kiln/string_table.h"

namespace kiln {

inline constexpr GenderId kMasculine{"masculine"};
inline constexpr GenderId kFeminine{"feminine"};
inline constexpr GenderId kNeuter{"neuter"};

/// The value of one tag. Arguments bind by tag, in any order, and spare ones do no harm.
struct Argument {
    /// UTF-8, inserted as it is: a value is never read for tags. A translation may depend on the
    /// player's gender even where it does not show the name, so pass the player to every string.
    Argument(TagId id, std::string_view value, GenderId its_gender = {})
        : tag(id), type(TagType::kText), text(value), gender(its_gender) {}
    Argument(TagId id, std::int64_t value) : tag(id), type(TagType::kNumber), number(value) {}

    /// Another string, filled from the same arguments. It cannot insert a third.
    Argument(TagId id, LabelId value) : tag(id), type(TagType::kLabel), label(value) {}

    TagId tag;
    TagType type;
    std::string_view text;
    GenderId gender;
    std::int64_t number = 0;
    LabelId label;
};

/// A view of an array of arguments, or of a list in braces for the length of a call.
class Arguments : public std::span<const Argument> {
public:
    using span::span;
    Arguments(std::initializer_list<Argument> list) : span(list.begin(), list.size()) {}
};

struct [[nodiscard]] Formatted {
    /// In the caller's buffer, followed by a zero byte. It never ends inside a character.
    std::string_view text;

    /// The buffer size that would have held all of it.
    std::size_t needed = 0;

    /// `kBufferTooSmall`: the text is cut short. `kNotFound`: there is no such label.
    /// `kBadArgument`: a tag got no usable value, and stands in the text as `<name>`; or no form
    /// suits the values, and another was taken.
    Error error = Error::kNone;

    /// Which of the string's forms this is.
    std::size_t form = 0;
};

/// An engine that orders right-to-left text itself needs each name and text between U+2068 and
/// U+2069.
enum class Isolates { kUnmarked, kMarked };

/// Writes a string into `buffer`, with its values filled in and without its style tags.
Formatted format(const StringTable& table, LabelId label, std::span<char> buffer,
                 Arguments arguments = {}, Isolates isolates = Isolates::kUnmarked);

/// The bytes of a formatted text that a style covers.
struct StyleSpan {
    TagId style;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// Writes as many of a string's styles as fit, in the order in which they start, and tells how
/// many there are.
std::size_t find_styles(const StringTable& table, LabelId label, std::span<StyleSpan> spans,
                        Arguments arguments = {}, Isolates isolates = Isolates::kUnmarked);

}  // namespace kiln
