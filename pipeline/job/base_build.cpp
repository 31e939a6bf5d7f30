#include "pipeline/job/base_build.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/pack/storage.h"
#include "kiln/layout/bounds.h"
#include "kiln/verify.h"
#include "pipeline/os/file.h"
#include "pipeline/os/path.h"

namespace kiln::pipeline {
namespace {

/// The game may be published again, with more packs, while its folder is opened.
constexpr std::size_t kSpareSlots = 256;

std::pair<std::uint64_t, Kind> place_in_index(const Entry& entry) { return {entry.id, entry.kind}; }

std::string explain_what_is_missing(const std::string& folder) {
    const std::vector<std::string> files = files_of_build(folder);
    const auto missing = std::ranges::find_if(
        files, [](const std::string& it) { return !os::find_stamp(it).has_value(); });
    if (missing == files.begin() || missing == files.end()) {
        return "holds no packs; build the game first, or fix base under [expansion]";
    }
    return fmt::format("lacks {}; build or copy the game again", file_name(*missing));
}

}  // namespace

BaseBuild::BaseBuild(std::string folder)
    : folder_(std::move(folder)),
      slots_(*MappedPacks::slots_needed(folder_) + kSpareSlots),
      packs_(std::make_unique<MappedPacks>(slots_)) {
    const Error error = packs_->open(folder_);
    if (error == Error::kNotFound) {
        throw BaseUnusable(folder_, explain_what_is_missing(folder_));
    }
    check(error);
}

void BaseBuild::check(Error error) const {
    if (error == Error::kTooNew) {
        throw BaseUnusable(folder_, "is from a later Kiln; build the expansion with that one");
    }
    if (error != Error::kNone) {
        throw BaseUnusable(folder_, fmt::format("is damaged or cannot be read ({}); build or copy "
                                                "the game again",
                                                describe(error)));
    }
}

std::span<const Entry> BaseBuild::entries() const {
    if (entries_.empty()) {
        for (const Pack& pack : packs()) {
            for (std::size_t index = 0; index < pack.entry_count(); ++index) {
                entries_.push_back(pack.entry(index));
            }
        }
        std::ranges::sort(entries_, {}, place_in_index);
    }
    return entries_;
}

const Entry* BaseBuild::find(Kind kind, std::uint64_t id) const {
    const auto found = std::ranges::equal_range(entries(), std::pair(id, kind), {}, place_in_index);
    return found.empty() ? nullptr : &found.front();
}

const Entry& BaseBuild::holder_of(const Entry& entry) const {
    const Entry* holder = nullptr;
    if (entry.storage == Storage::kShared) {
        holder = find(entry.kind, layout::read_record<layout::SharedEntry>(entry.bytes)->id);
    }
    return *(holder != nullptr ? holder : &entry);
}

Entry BaseBuild::content_of(const Entry& entry, Buffer& memory) const {
    const Result<Entry> plain = formats::unpack(holder_of(entry), memory);
    check(plain ? verify(*plain) : plain.error());
    return *plain;
}

std::vector<std::string> files_of_build(const std::string& folder) {
    std::vector<std::string> files{fmt::format("{}/{}", folder, kManifestFile)};
    const Result<Bytes> file = map_file(files.front().c_str());
    const Manifest manifest = *Manifest::open_file(*file);
    for (std::size_t index = 0; index < manifest.pack_count(); ++index) {
        files.push_back(fmt::format("{}/{}", folder, manifest.pack_file(index)));
    }
    unmap_file(*file);
    return files;
}

}  // namespace kiln::pipeline
