#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "formats/bytes/buffer.h"

namespace kiln::pipeline {

/// Numbers items so that those whose keys have the same bytes get the same number. Numbers start at
/// 0, in the order of first appearance.
class Welder {
public:
    explicit Welder(std::size_t count) : count_(count), padded_((count + 2) / 3 * 3) {}

    /// Adds a part to each item's key. `key_of` takes the item's index.
    template <class KeyOf>
    Welder& by(const KeyOf& key_of) {
        constexpr std::size_t kSize = sizeof(key_of(0));
        Buffer& keys = keys_.emplace_back(padded_ * kSize);
        for (std::size_t item = 0; item < count_; ++item) {
            const auto key = key_of(item);
            std::memcpy(&keys[item * kSize], &key, kSize);
        }
        return *this;
    }

    /// Adds the value that each item picks to its key, unless there are no values.
    template <class Value>
    Welder& by(const std::vector<Value>& values, std::span<const std::uint32_t> picks) {
        return values.empty() ? *this : by([&](std::size_t item) { return values[picks[item]]; });
    }

    /// Returns each item's number.
    std::vector<std::uint32_t> numbers() const;

private:
    std::size_t count_;
    std::size_t padded_;  ///< meshoptimizer takes a multiple of three items.
    std::vector<Buffer> keys_;
};

/// Returns for each number the first item that has it.
std::vector<std::uint32_t> first_items(std::span<const std::uint32_t> numbers);

/// Returns the values at the picked indices, or an empty list if there are no values.
template <class Value>
std::vector<Value> gather(const std::vector<Value>& values, std::span<const std::uint32_t> picks) {
    std::vector<Value> picked(values.empty() ? 0 : picks.size());
    for (std::size_t at = 0; at < picked.size(); ++at) {
        picked[at] = values[picks[at]];
    }
    return picked;
}

/// Some of a mesh's triangles as a mesh of their own, so that work on them need not visit the rest.
struct Submesh {
    explicit Submesh(std::span<const std::uint32_t> mesh_indices);

    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> vertices;  ///< The mesh's index of each.
};

/// Lists for each number all the items that have it.
class ItemsByNumber {
public:
    ItemsByNumber(std::span<const std::uint32_t> numbers, std::size_t number_count);

    std::span<const std::uint32_t> of(std::size_t number) const {
        return std::span(items_).subspan(starts_[number], starts_[number + 1] - starts_[number]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> items_;
};

}  // namespace kiln::pipeline
