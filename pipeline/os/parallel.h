#pragma once

#include <cstddef>
#include <functional>

namespace kiln::pipeline::os {

/// Returns the processors that this process may use.
int processor_count();

/// Calls `work` with each index below `count`, on up to `threads` threads. The first exception
/// stops the rest, and is thrown on.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

/// Works as `parallel_for` does, for many small items. `work` gets runs of indices, from `first` up
/// to `end`.
void parallel_runs(std::size_t count, int threads,
                   const std::function<void(std::size_t first, std::size_t end)>& work);

}  // namespace kiln::pipeline::os
