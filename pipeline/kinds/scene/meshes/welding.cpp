#include "pipeline/kinds/scene/meshes/welding.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace kiln::pipeline {

std::vector<std::uint32_t> Welder::numbers() const {
    constexpr std::size_t kMostStreams = 16;
    std::vector<std::uint32_t> numbers;
    // meshoptimizer takes only 16 parts at once, so the numbers so far become a part of the next
    // round.
    for (std::size_t next = 0; next < keys_.size() && count_ > 0;) {
        const std::vector<std::uint32_t> so_far = std::move(numbers);
        std::vector<meshopt_Stream> streams;
        if (!so_far.empty()) {
            streams.push_back({so_far.data(), sizeof so_far[0], sizeof so_far[0]});
        }
        for (; next < keys_.size() && streams.size() < kMostStreams; ++next) {
            const std::size_t size = keys_[next].size() / padded_;
            streams.push_back({keys_[next].data(), size, size});
        }
        numbers = std::vector<std::uint32_t>(padded_);
        meshopt_generateVertexRemapMulti(numbers.data(), nullptr, padded_, padded_, streams.data(),
                                         streams.size());
    }
    numbers.resize(count_);
    return numbers;
}

std::vector<std::uint32_t> first_items(std::span<const std::uint32_t> numbers) {
    std::vector<std::uint32_t> firsts(numbers.empty() ? 0 : std::ranges::max(numbers) + 1);
    for (auto item = static_cast<std::uint32_t>(numbers.size()); item-- > 0;) {
        firsts[numbers[item]] = item;
    }
    return firsts;
}

Submesh::Submesh(std::span<const std::uint32_t> mesh_indices)
    : indices(Welder(mesh_indices.size())
                  .by([&](std::size_t it) { return mesh_indices[it]; })
                  .numbers()),
      vertices(first_items(indices)) {
    std::ranges::transform(vertices, vertices.begin(),
                           [&](std::uint32_t it) { return mesh_indices[it]; });
}

ItemsByNumber::ItemsByNumber(std::span<const std::uint32_t> numbers, std::size_t number_count)
    : starts_(number_count + 1), items_(numbers.size()) {
    for (const std::uint32_t number : numbers) {
        ++starts_[number];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto item = static_cast<std::uint32_t>(numbers.size()); item-- > 0;) {
        items_[--starts_[numbers[item]]] = item;
    }
}

}  // namespace kiln::pipeline
