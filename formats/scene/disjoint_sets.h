#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace kiln::formats {

/// Union-find over the numbers below a count. Each starts as a set of its own.
template <class Number>
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : leaders_(count) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
    }

    /// Returns the number that leads this one's set.
    Number find(Number number) {
        while (leaders_[number] != number) {
            number = leaders_[number] = leaders_[leaders_[number]];
        }
        return number;
    }

    /// Joins two sets. The leader of the second leads both.
    void join(Number first, Number second) { leaders_[find(first)] = find(second); }

    /// Joins two sets. The lower of their leaders leads both.
    void join_to_lowest(Number first, Number second) {
        const auto [low, high] = std::minmax({find(first), find(second)});
        join(high, low);
    }

private:
    std::vector<Number> leaders_;
};

}  // namespace kiln::formats
