#include "pipeline/job/bundle.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kIndexEnding = ".index";

/// A bundle's name is the time and a random number, since many machines may write at once.
constexpr std::size_t kDigitsInBundleName = 24;

std::string index_path(const std::string& bundle) { return bundle + std::string(kIndexEnding); }

std::string new_bundle_path(const std::string& folder) {
    os::make_folders(folder);
    return fmt::format("{}/{:016x}{:08x}", folder, os::now_ns(), std::random_device()());
}

}  // namespace

BundleWriter::BundleWriter(const std::string& folder)
    : path_(new_bundle_path(folder)), index_(index_path(path_)), objects_(path_) {}

void BundleWriter::add(Bytes object, const Digest& digest) {
    const BundledObject record{digest, objects_.append(object), object.size()};
    index_.append(std::as_bytes(std::span(&record, 1)));
}

std::vector<std::string> list_bundles(const std::string& folder) {
    std::vector<std::string> bundles;
    for (const os::FolderEntry& entry : os::list_folder_if_any(folder)) {
        if (entry.name.find_first_not_of("0123456789abcdef") == kDigitsInBundleName &&
            entry.name.ends_with(kIndexEnding)) {
            bundles.push_back(folder + "/" + entry.name.substr(0, kDigitsInBundleName));
        }
    }
    return bundles;
}

std::vector<BundledObject> read_bundle_index(const std::string& bundle) try {
    const Buffer bytes = os::read_file(index_path(bundle));
    std::vector<BundledObject> index(bytes.size() / sizeof(BundledObject));
    std::ranges::copy(Bytes(bytes).first(index.size() * sizeof(BundledObject)),
                      std::as_writable_bytes(std::span(index)).begin());
    return index;
} catch (const std::system_error&) {
    return {};
}

Buffer read_bundled(const std::string& bundle, std::uint64_t offset, std::uint64_t size) try {
    return size <= kLargestBundledObject ? os::read_part(bundle, offset, size) : Buffer();
} catch (const std::system_error&) {
    return {};
}

std::size_t count_bundled(const std::string& bundle) {
    return os::find_stamp(index_path(bundle)).value_or(os::Stamp()).size / sizeof(BundledObject);
}

void remove_bundle(const std::string& bundle) {
    os::remove_all(bundle);
    os::remove_all(index_path(bundle));
}

}  // namespace kiln::pipeline
