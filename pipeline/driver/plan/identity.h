#pragma once

#include <map>
#include <string>

#include "pipeline/driver/database/file_digests.h"
#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// What each converter's program prints for `--libraries`.
using LibraryVersions = std::map<const ConverterSpec*, std::string>;

/// Every build asks this, since an upgrade of a library changes no file of Kiln's. Throws
/// `std::runtime_error` for a program that does not run.
LibraryVersions ask_library_versions(Converters converters);

/// Returns what one program prints for `--libraries`.
std::string ask_library_versions_of(const std::string& program);

/// A converter's identity is the digest of its program, its modules and its libraries' versions.
using Identities = std::map<const ConverterSpec*, Digest>;

/// Hashes the programs and modules. Throws `std::system_error`.
Identities identify(const LibraryVersions& versions, FileDigests& digests);

}  // namespace kiln::pipeline
