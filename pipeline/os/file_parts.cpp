#include "pipeline/os/file_parts.h"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

namespace kiln::pipeline::os {

Buffer read_part(const std::string& path, std::uint64_t offset, std::size_t size) {
    const Descriptor file(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC), "read", path));
    Buffer bytes(size);
    bytes.resize(checked(pread(file.number(), bytes.data(), size, static_cast<off_t>(offset)),
                         "read", path));
    return bytes;
}

GrowingFile::GrowingFile(std::string path)
    : path_(std::move(path)),
      file_(checked(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), "write",
                    path_)) {}

std::uint64_t GrowingFile::append(Bytes bytes) {
    std::uint64_t end = size_;
    while (!bytes.empty()) {
        const std::size_t count =
            checked(pwrite(file_.number(), bytes.data(), bytes.size(), static_cast<off_t>(end)),
                    "write", path_);
        bytes = bytes.subspan(count);
        end += count;
    }
    return std::exchange(size_, end);
}

}  // namespace kiln::pipeline::os
