#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "kiln/mapped_packs.h"

namespace kiln {
namespace {

Result<Bytes> map_descriptor(int file) {
    struct stat status{};
    if (fstat(file, &status) != 0) {
        return Error::kReadFailed;
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) {
        return Bytes();
    }
    const void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (address == MAP_FAILED) {
        return Error::kReadFailed;
    }
    return Bytes(static_cast<const std::byte*>(address), size);
}

}  // namespace

Result<Bytes> map_file(const char* path) {
    const int file = ::open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return errno == ENOENT ? Error::kNotFound : Error::kReadFailed;
    }
    const Result<Bytes> mapping = map_descriptor(file);
    ::close(file);
    return mapping;
}

void unmap_file(Bytes mapping) {
    if (!mapping.empty()) {
        munmap(const_cast<std::byte*>(mapping.data()), mapping.size());
    }
}

}  // namespace kiln
