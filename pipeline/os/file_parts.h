// Parts of files. Each function throws `std::system_error`, with the path in its message.
#pragma once

#include <cstdint>
#include <string>

#include "formats/bytes/buffer.h"
#include "pipeline/os/descriptor.h"

namespace kiln::pipeline::os {

/// Returns the bytes of a file from an offset on, and fewer than `size` if it ends first.
Buffer read_part(const std::string& path, std::uint64_t offset, std::size_t size);

/// A new file that is written a part at a time. Others can read each part at once.
class GrowingFile {
public:
    /// Creates the file, which must not exist.
    explicit GrowingFile(std::string path);

    /// Adds bytes at the end, and returns their offset. After a failure the next take their place.
    std::uint64_t append(Bytes bytes);

private:
    std::string path_;
    Descriptor file_;
    std::uint64_t size_ = 0;
};

}  // namespace kiln::pipeline::os
