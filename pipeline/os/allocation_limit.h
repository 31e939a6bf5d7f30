// A small damaged file can claim a size that no machine has the memory for. If the allocation just
// failed, that would count as a failure of the machine. So a converter's program refuses a block
// past a fixed limit before it asks the system, which gives the same verdict on every machine.
// Other programs allocate as usual; see interposed/machine_failures.h.
#pragma once

#include <cstdint>
#include <functional>

namespace kiln::pipeline::os {

/// The largest block of memory that a job may ask for.
inline constexpr std::uint64_t kLargestBlock = std::uint64_t{16} << 30;

/// A library that reads a file may ask for a block of this size, and so much more for each byte
/// that it is given.
inline constexpr std::uint64_t kReadersBlock = std::uint64_t{1} << 30;
inline constexpr std::uint64_t kReadersBlockPerByte = 100;

/// Runs `work`, during which each allocation of more than `bytes` fails, in any thread. If one did,
/// this throws `FormatError`, whatever `work` made of it. Calls may nest, and the inner one counts.
void with_allocation_limit(std::uint64_t bytes, const std::function<void()>& work);

/// Adds to the limit of the innermost `with_allocation_limit`, up to `kLargestBlock`.
void raise_allocation_limit(std::uint64_t bytes);

/// Returns whether a block of this size is within the limit, and records the refusal if it is not.
bool admit_allocation(std::uint64_t bytes);

}  // namespace kiln::pipeline::os
