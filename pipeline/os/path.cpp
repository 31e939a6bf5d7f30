#include "pipeline/os/path.h"

namespace kiln::pipeline {

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? "" : path.substr(0, slash);
}

std::string_view extension_of(std::string_view path) {
    const std::string_view name = file_name(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? "" : name.substr(dot + 1);
}

std::string_view without_extension(std::string_view path) {
    const std::size_t size = extension_of(path).size();
    return size == 0 ? path : path.substr(0, path.size() - size - 1);
}

}  // namespace kiln::pipeline
