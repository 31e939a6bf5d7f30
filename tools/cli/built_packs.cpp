#include "tools/cli/built_packs.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/pack/pack_index.h"
#include "formats/pack/storage.h"
#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/job/base_build.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/settings/settings.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

constexpr std::size_t kMostPacks = 1 << 16;

std::string missing_pack(const std::string& folder) {
    for (const std::string& path : files_of_build(folder)) {
        if (!os::find_stamp(path)) {
            return path;
        }
    }
    return "a pack in " + folder;
}

}  // namespace

std::vector<std::string> paths_of(const PackChoice& choice) {
    std::vector<std::string> paths = choice.mounts;
    paths.push_back(choice.place);
    return paths;
}

void add_target_options(Command& command, Target& target) {
    command.option("--platform NAME", target.platform, "The platform, whose rules apply");
    command.option("--variant NAME", target.variant, "The variant, if not the whole game");
}

void add_pack_options(Command& command, PackChoice& choice) {
    add_target_options(command, choice.target);
    command.option("--pack FILE|DIR", choice.place,
                   "Read this pack, or this output folder, instead");
    command.option("--mount FILE|DIR", choice.mounts,
                   "Put these patches and expansions over the packs");
}

Target checked_target(const Target& given) {
    try {
        const SettingSpec variant{.key = "--variant", .type = SettingType::kName};
        return {check_platform({}, given.platform),
                given.variant.empty() ? "" : check_value(variant, given.variant)};
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }
}

BuiltPacks::BuiltPacks(const PackChoice& choice)
    : place_(choice.place.empty() ? checked_target(choice.target).folder() : choice.place),
      slots_(choice.place.empty() || os::is_folder(place_) ? kMostPacks : 1),
      folder_(slots_) {
    slots_.size() > 1 ? open_folder() : open_file();
    if (!is_folder() && !choice.mounts.empty()) {
        throw UsageError("--mount goes over an output folder, and not over one pack");
    }
    mount_ends_.push_back(files_.size());
    for (const std::string& place : choice.mounts) {
        mount(place);
        mount_ends_.push_back(files_.size());
    }
}

void BuiltPacks::open_file() {
    if (!os::find_stamp(place_)) {
        throw UsageError("there is no file " + place_);
    }
    single_file_ = os::read_file(place_);
    const Result<Pack> pack = Pack::open(single_file_);
    check(pack.error(), place_);
    slots_[0] = *pack;
    files_ = {place_};
}

void BuiltPacks::mount(const std::string& place) {
    check(os::is_folder(place) ? folder_.mount_expansion(place) : folder_.mount_patch(place),
          place);
    files_.resize(packs().packs().size(), place);
}

void BuiltPacks::open_folder() {
    if (!os::find_stamp(fmt::format("{}/{}", place_, kManifestFile))) {
        const bool is_usual = place_ == Target().folder();
        throw UsageError(fmt::format("{} holds no packs; run `kiln build` first{}", place_,
                                     is_usual ? "" : ", with its --platform and --variant"));
    }
    const Error error = folder_.open(place_);
    if (error == Error::kNotFound) {
        throw std::runtime_error(missing_pack(place_) +
                                 " is missing; `kiln build` writes it again");
    }
    check(error, place_);
    for (std::size_t index = 0; index < manifest().pack_count(); ++index) {
        files_.push_back(fmt::format("{}/{}", place_, manifest().pack_file(index)));
    }
}

PackSet BuiltPacks::packs() const {
    return single_file_.empty() ? folder_.packs() : PackSet(slots_);
}

std::string BuiltPacks::file_of(std::size_t pack) const { return files_.at(pack); }

std::size_t BuiltPacks::packs_when_mounted(std::size_t pack) const {
    return *std::ranges::upper_bound(mount_ends_, pack);
}

Buffer BuiltPacks::read_manifest_file() const {
    return os::read_file(fmt::format("{}/{}", place_, kManifestFile));
}

Entry BuiltPacks::unpacked(const Entry& entry) const {
    const Result<Entry> plain = formats::unpack(entry, unpacked_.emplace_back());
    check(plain.error(), entry.name);
    return *plain;
}

Entry BuiltPacks::find(Kind kind, std::string_view name) const {
    if (const Result<Entry> entry = packs().find(kind, hash_name(canonical(name)))) {
        return *entry;
    }
    std::vector<std::string_view> names;
    formats::PackIndex(packs()).for_each([&](const formats::IndexedEntry& it) {
        if (it.entry.kind == kind) {
            names.push_back(it.entry.name);
        }
    });
    std::ranges::sort(names);
    const auto advise = names.size() <= 20 ? suggest_or_list : did_you_mean;
    throw UsageError(fmt::format("{} has no {} named \"{}\"{}", place_, describe(kind), name,
                                 advise(name, names)));
}

std::string BuiltPacks::match_language(const std::string& locale) const {
    const Result<Language> language = folder_.manifest().match_language(locale);
    return language ? std::string(language->tag) : parse_stated_language(locale).value_or(locale);
}

void BuiltPacks::check(Error error, std::string_view subject) {
    if (error != Error::kNone) {
        throw std::runtime_error(fmt::format("{}: {}", subject, describe(error)));
    }
}

}  // namespace kiln::tools
