// An FBX file, binary or ASCII, is a tree of named records with values. All of it points into the
// file's bytes, and arrays are unpacked only when they are asked for.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes/buffer.h"

namespace kiln::formats::fbx {

inline constexpr std::size_t kMaxRecordDepth = 64;
inline constexpr std::size_t kMaxUnpackedBytes = std::size_t{4} << 30;

struct Value {
    enum class Kind : std::uint8_t { kNumber, kText, kEscapedText, kTextArray, kBinaryArray };

    Kind kind = Kind::kNumber;

    /// Of a binary array: its elements' type, as the file names it, and how they are stored.
    char element = 0;
    bool is_deflated = false;
    bool is_big_endian = false;
    std::uint32_t count = 0;

    std::int64_t integer = 0;
    double real = 0;
    std::string_view bytes;

    std::string text() const;
};

struct Record {
    std::string_view name;
    std::vector<Value> values;
    std::vector<Record> children;

    /// Each gives an empty record or value for one that is not there.
    const Record& child(std::string_view wanted) const;
    const Value& value(std::size_t index = 0) const;
    bool exists() const { return !name.empty(); }
};

struct Document {
    int version = 0;  ///< 7400 for 7.4.
    Record root;
};

/// Throws `FormatError`, also for a version before 7.
Document parse(Bytes file);

/// The two halves of `parse`.
bool is_binary(Bytes file);
Document parse_binary(Bytes file);
Document parse_ascii(std::string_view text);
void check_version(int version);
void check_depth(std::size_t depth);

/// A number as an ASCII file writes it.
Value parse_number(std::string_view word);

}  // namespace kiln::formats::fbx
