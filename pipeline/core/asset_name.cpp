#include "pipeline/core/asset_name.h"

#include <algorithm>
#include <charconv>

#include "pipeline/core/language_tag.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/core/unicode.h"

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

std::string asset_name(std::string_view path) {
    const bool in_project = path.starts_with(kAssetsPrefix);
    std::string name = canonical(
        without_extension(in_project ? path.substr(kAssetsPrefix.size()) : file_name(path)));
    const auto own_size = static_cast<std::ptrdiff_t>(without_language(name).size());
    std::replace(name.begin() + own_size, name.end(), '_', '-');
    return name;
}

std::string typed_asset_name(std::string_view typed) {
    std::string name = canonical(trim(typed));
    std::ranges::replace(name, '\\', '/');
    return name;
}

std::string_view without_language(std::string_view asset) {
    const std::size_t mark = asset.rfind('@');
    const bool has_one = mark != std::string_view::npos && parse_language(asset.substr(mark + 1));
    return has_one ? asset.substr(0, mark) : asset;
}

std::string_view language_of_asset(std::string_view asset) {
    return asset.substr(std::min(without_language(asset).size() + 1, asset.size()));
}

NumberedName split_number(std::string_view asset) {
    const std::string_view own = without_language(asset);
    const std::size_t digits = own.find_last_not_of("0123456789") + 1;
    std::uint64_t number = 0;
    std::from_chars(own.begin() + digits, own.end(), number);
    const std::string_view stem =
        own.substr(0, own.substr(0, digits).find_last_not_of("._- /") + 1);
    return {std::string(stem.empty() ? "frames" : stem).append(asset.substr(own.size())), number};
}

std::string companion_of(std::string_view path, std::string_view mark) {
    const std::string_view stem = without_language(without_extension(path));
    const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
    if (mark.empty() || digits == stem.size() || digits < mark.size() ||
        stem[digits - mark.size()] != mark[0] ||
        canonical(stem.substr(digits - mark.size(), mark.size())) != mark) {
        return "";
    }
    return asset_name(
        std::string(stem.substr(0, digits - mark.size())).append(path.substr(stem.size())));
}

}  // namespace kiln::pipeline
