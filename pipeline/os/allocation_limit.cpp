#include "pipeline/os/allocation_limit.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <exception>

#include "formats/bytes/format_error.h"

namespace kiln::pipeline::os {
namespace {

constinit std::atomic<std::uint64_t> allocation_limit = UINT64_MAX;
constinit std::atomic<std::uint64_t> refused_bytes = 0;

double to_gigabytes(std::uint64_t bytes) { return static_cast<double>(bytes) / (1 << 30); }

}  // namespace

void with_allocation_limit(std::uint64_t bytes, const std::function<void()>& work) {
    const std::uint64_t outer_limit = allocation_limit.exchange(std::min(bytes, kLargestBlock));
    const std::uint64_t outer_refused = refused_bytes.exchange(0);
    std::exception_ptr failure;
    try {
        work();
    } catch (...) {
        failure = std::current_exception();
    }
    const std::uint64_t limit = allocation_limit.exchange(outer_limit);
    if (const std::uint64_t refused = refused_bytes.exchange(outer_refused); refused > 0) {
        throw formats::FormatError(fmt::format(
            "the file is damaged or too large: it claims {:.1f} GB of memory in one piece, and its "
            "limit is {:.1f} GB; save it again, or split it",
            to_gigabytes(refused), to_gigabytes(limit)));
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void raise_allocation_limit(std::uint64_t bytes) {
    allocation_limit = std::min(allocation_limit + bytes, kLargestBlock);
}

bool admit_allocation(std::uint64_t bytes) {
    if (bytes <= allocation_limit.load(std::memory_order_relaxed)) {
        return true;
    }
    refused_bytes = bytes;
    return false;
}

}  // namespace kiln::pipeline::os
