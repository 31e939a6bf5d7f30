#include "tests/runtime-loader/allocation_counter.h"

#include <atomic>

namespace {

std::atomic<std::size_t> count = 0;

}  // namespace

// AddressSanitizer replaces the allocator, and calls this for every allocation.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) {
    ++count;
}

std::size_t kiln::testing::allocation_count() { return count; }
