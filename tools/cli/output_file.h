// The files that a user names for a command to write. A slip in such a name must cost no one's
// work, so Kiln replaces only an empty file or its own earlier output, and never a source. Each
// refusal throws `UsageError`.
#pragma once

#include <string>
#include <vector>

#include "kiln/bytes.h"

namespace kiln::tools {

struct OutputPlace {
    std::string_view option;  ///< How the command line names it, such as "-o".
    std::string path;
    std::vector<std::string> inputs;  ///< The files and folders that the command reads.
};

/// A kind of file that can be told from any other by its content.
struct OutputFormat {
    std::string_view description;  ///< Such as "a patch".
    bool (*matches)(Bytes file) = nullptr;
};

/// Refuses a place where there is a source, a kiln.toml or one of the inputs, by any spelling or
/// link. A new file may go anywhere.
void check_replaces_no_source(const OutputPlace& place);

/// Refuses a place where there is a file of another format, unless that file is empty.
void check_replaces_only(const OutputFormat& format, const OutputPlace& place);

/// A place that has passed both checks.
class OutputFile {
public:
    OutputFile(const OutputPlace& place, const OutputFormat& format);

    /// Writes the file. If the place is a link, the link stays and leads to the new content.
    void write(Bytes bytes) const;

private:
    std::string destination_;
};

/// The help of the flag that sets `force` below.
inline constexpr const char* kForceHelp = "Overwrite a file that Kiln did not write, but no source";

/// Writes a file in a format that other programs write too, and marks it with its checksum. It
/// refuses to replace a source, or without `force` a file that lacks the mark or was edited since.
/// On a file system that keeps no marks, only the sources are protected.
void write_marked_file(const OutputPlace& place, Bytes bytes, bool force);

}  // namespace kiln::tools
