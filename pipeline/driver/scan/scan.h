#pragma once

#include <string>
#include <vector>

#include "pipeline/driver/database/file_digests.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

struct Source {
    std::string path;
    const ConverterSpec* converter = nullptr;  ///< Null if none takes it, or the variant lacks it.
    os::Stamp stamp;
    Digest digest;
    std::string failure;  ///< Why it cannot be read, if it cannot.
};

/// Returns every file under assets/ that is not skipped, in an order that depends on the names
/// alone. A folder that cannot be listed is there too, as a failure.
std::vector<Source> scan_sources(const Settings& settings, const Target& target,
                                 Converters converters, int threads);

/// Fills in the digest of each source that has a converter.
void hash_sources(std::vector<Source>& sources, FileDigests& digests, int threads);

/// Gives one source its present stamp and digest, or a failure.
void hash_again(Source& source, FileDigests& digests);

}  // namespace kiln::pipeline
