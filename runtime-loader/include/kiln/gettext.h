#pragma once

#include <cstdint>
#include <string_view>

#include "kiln/id.h"

namespace kiln {

// The ids of strings that came from another library's files. Unlike a label, such a key must match
// exactly, in letter case and spacing too.

namespace detail {

/// Continues FNV-1a, without the folding of letter case that `hash_name` does.
constexpr std::uint64_t hash_exactly(std::string_view bytes, std::uint64_t hash) {
    for (const char byte : bytes) {
        hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
    }
    return hash;
}

/// This differs from the start of a name's hash, so that no key has a label's id.
inline constexpr std::uint64_t kKeySeed = 0x6b65792d65786163;

}  // namespace detail

/// Returns the id of the string that `gettext(msgid)` would find. The key of a JSON, XLIFF or
/// .properties file serves as a msgid too.
constexpr LabelId gettext_id(std::string_view msgid) {
    return LabelId(hash_name("", detail::hash_exactly(msgid, detail::kKeySeed)));
}

/// Returns the id that a string has within a context or a namespace, given the id of its key.
constexpr LabelId id_within(std::string_view scope, LabelId key) {
    return LabelId(hash_name("\x04", detail::hash_exactly(scope, key.value)));
}

/// Returns the id of the string that `pgettext(context, msgid)` would find. With `namespaces`, the
/// context may also be a file's namespace, as in `dgettext(domain, msgid)`.
constexpr LabelId gettext_id(std::string_view context, std::string_view msgid) {
    return id_within(context, gettext_id(msgid));
}

/// Returns the id of the string that `dpgettext(domain, context, msgid)` would find, in a project
/// with `namespaces`.
constexpr LabelId gettext_id(std::string_view domain, std::string_view context,
                             std::string_view msgid) {
    return id_within(domain, gettext_id(context, msgid));
}

}  // namespace kiln
