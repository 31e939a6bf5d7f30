// A converter and the driver ask the same questions through this code, so that the driver can
// tell whether a discovered dependency still holds.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "pipeline/core/digest.h"

namespace kiln::pipeline {

/// The answer to `Probe::kContent` when there is no such file.
inline constexpr Digest kNoFile{};

/// Answers `Probe::kName`. It lists each folder once, so use one for a batch or a build at most.
class NameFinder {
public:
    /// The paths of the files under assets/ that have this asset name, with any extension.
    std::vector<std::string> find(std::string_view name);

    static Digest answer(std::span<const std::string> paths);

private:
    /// Paths by canonical name. A folder's name ends in a slash, and a file's has no extension.
    using Listing = std::multimap<std::string, std::string, std::less<>>;

    const Listing& listing(const std::string& folder);

    std::map<std::string, Listing> listings_;
};

}  // namespace kiln::pipeline
