#pragma once

#include <system_error>

#include "pipeline/driver/scan/claims.h"
#include "pipeline/driver/scan/source.h"

namespace kiln::pipeline {

/// Finds the files under assets/ that are not skipped, with their stamps but without digests. A
/// folder that cannot be listed is among them, as a failure.
class Scanner {
public:
    Scanner(const Settings& settings, const Claims& claims, int threads)
        : settings_(settings), claims_(claims), threads_(threads) {}

    /// Returns all sources, in scan order. Throws `UsageError` if there is no assets folder.
    std::vector<Source> scan_all() const;

    /// Returns the sources at or below a path, in scan order. `enters` must hold for each folder
    /// above it.
    std::vector<Source> scan_path(const std::string& path) const;

    /// Returns whether a scan that comes to this path takes it for a folder, and lists it.
    bool enters(const std::string& path) const;

private:
    const Settings& settings_;
    const Claims& claims_;
    int threads_;
};

/// Runs `read` on a source that is converted, and notes why if that fails.
template <class Read>
void try_reading(Source& source, const Read& read) {
    try {
        if (source.is_converted()) {
            read();
        }
    } catch (const std::system_error& error) {
        source.failure = "the file cannot be read: " + error.code().message();
    }
}

}  // namespace kiln::pipeline
