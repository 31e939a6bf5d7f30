#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "formats/pack/pack_index.h"
#include "formats/pack/storage.h"
#include "kiln/group.h"
#include "kiln/verify.h"
#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/driver/database/inventory.h"
#include "pipeline/driver/database/schema.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/report/json_report.h"
#include "pipeline/report/terminal_report.h"
#include "tools/cli/built_packs.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct PackArguments {
    PackChoice packs;
    bool json = false;
    std::string group;
    bool lists_left_out = false;
};

struct ListedEntry {
    std::string_view name;
    Kind kind{};
    std::uint32_t stored_size = 0;

    friend auto operator<=>(const ListedEntry&, const ListedEntry&) = default;
};

std::vector<ListedEntry> entries_by_name(PackSet packs) {
    std::vector<ListedEntry> entries;
    formats::PackIndex(packs).for_each([&](const formats::IndexedEntry& it) {
        if (it.entry.kind != Kind::kManifest) {  // A patch holds its own.
            entries.push_back(
                {it.entry.name, it.entry.kind, static_cast<std::uint32_t>(it.stored_size)});
        }
    });
    std::ranges::sort(entries);
    return entries;
}

/// Returns a group's assets in all their languages.
std::vector<ListedEntry> entries_of_group(const BuiltPacks& packs, const std::string& name) {
    const Result<AssetGroup> group = open_entry<AssetGroup>(packs.find(Kind::kGroup, name));
    BuiltPacks::check(group.error(), name);
    std::set<std::pair<Kind, std::uint64_t>> members;
    for (std::size_t index = 0; index < group->asset_count(); ++index) {
        members.emplace(group->asset(index).kind, group->asset(index).id);
    }
    std::vector<ListedEntry> entries = entries_by_name(packs.packs());
    std::erase_if(entries, [&](const ListedEntry& it) {
        return !members.contains({it.kind, hash_name(without_language(it.name))});
    });
    return entries;
}

/// Returns what the last build converted and did not pack. The names point into `made`.
std::vector<ListedEntry> entries_left_out(const BuiltPacks& packs,
                                          const std::vector<MadeAsset>& made) {
    const formats::PackIndex index(packs.packs());
    std::vector<ListedEntry> entries;
    for (const MadeAsset& asset : made) {
        const Output& output = asset.output;
        if (!index.find(output.kind, hash_name(output.name))) {
            entries.push_back({output.name, output.kind, static_cast<std::uint32_t>(output.size)});
        }
    }
    return entries;
}

void print_entries(const std::vector<ListedEntry>& entries, bool as_json) {
    constexpr std::size_t kBytesAtOnce = 1 << 16;
    std::string text = as_json ? "[" : "";
    std::string_view comma;
    for (const auto& [name, kind, size] : entries) {
        text += as_json ? fmt::format(R"({}{{"name":{},"kind":"{}","bytes":{}}})",
                                      std::exchange(comma, ","), json_string(name), describe(kind),
                                      size)
                        : fmt::format("{:<8} {:>10}  {}\n", describe(kind), size, printable(name));
        if (text.size() > kBytesAtOnce) {
            print_result(text);
            text.clear();
        }
    }
    print_result(as_json ? text + "]\n" : text);
}

int print_list(const PackArguments& arguments) {
    if (arguments.lists_left_out && (!arguments.group.empty() || !arguments.packs.place.empty())) {
        throw UsageError("--left-out lists the project's own build, with no --group or --pack");
    }
    const BuiltPacks packs(arguments.packs);
    if (arguments.lists_left_out) {
        Database database = open_existing_database();
        const std::string target = checked_target(arguments.packs.target).name();
        print_entries(entries_left_out(packs, read_made_assets(database, target)), arguments.json);
    } else if (!arguments.group.empty()) {
        print_entries(entries_of_group(packs, arguments.group), arguments.json);
    } else {
        print_entries(entries_by_name(packs.packs()), arguments.json);
    }
    return kSuccess;
}

/// Finds damage in packs, including what the loader's own `verify` cannot look into.
class DamageSearch {
public:
    explicit DamageSearch(const BuiltPacks& built) : built_(built), index_(built.packs()) {}

    /// Describes the first damage in the pack with this index. The text is empty if there is none.
    std::string in_pack(std::size_t number) const {
        const Pack& pack = built_.packs().packs()[number];
        const Error whole = verify(pack);
        for (std::size_t index = 0; index < pack.entry_count(); ++index) {
            const Entry entry = pack.entry(index);
            Error error = whole != Error::kNone ? verify(entry) : Error::kNone;
            error = error == Error::kNone ? verify_inside(entry, number) : error;
            if (error != Error::kNone) {
                return fmt::format("in the {} \"{}\", {}", describe(entry.kind),
                                   printable(entry.name), describe(error));
            }
        }
        return whole != Error::kNone
                   ? fmt::format("in the padding between entries, {}", describe(whole))
                   : "";
    }

private:
    Error verify_inside(const Entry& entry, std::size_t pack) const {
        if (entry.storage == Storage::kZstd) {
            Buffer memory;
            const Result<Entry> plain = formats::unpack(entry, memory);
            return plain ? verify(*plain) : plain.error();
        }
        return entry.storage == Storage::kShared ? verify_reference(entry, pack) : Error::kNone;
    }

    /// Later patches are left out, since one may replace or remove the entry. A single file may
    /// refer to the rest of its build.
    Error verify_reference(const Entry& entry, std::size_t pack) const {
        const Error error =
            index_.find(entry.kind, entry.id, built_.packs_when_mounted(pack)).error();
        const bool is_elsewhere = error == Error::kNotFound && !built_.is_folder();
        return error == Error::kNone || is_elsewhere ? Error::kNone : Error::kDamaged;
    }

    const BuiltPacks& built_;
    formats::PackIndex index_;
};

int verify_packs(const PackArguments& arguments) {
    const BuiltPacks built(arguments.packs);
    const std::span<const Pack> packs = built.packs().packs();
    const DamageSearch search(built);
    int status = kSuccess;
    std::size_t bytes = 0;
    for (std::size_t index = 0; index < packs.size(); ++index) {
        bytes += packs[index].bytes().size();
        if (const std::string damage = search.in_pack(index); !damage.empty()) {
            fmt::print(stderr, "{}: error: {}\n", built.file_of(index), damage);
            status = kAssetFault;
        }
    }
    if (built.is_folder()) {
        const Buffer manifest = built.read_manifest_file();
        const Result<Pack> pack = Pack::open(manifest);
        BuiltPacks::check(pack ? verify(*pack) : pack.error(), kManifestFile);
    }
    if (built.is_folder() && built.manifest().has_errors()) {
        fmt::print(stderr, "warning: this was published in spite of errors; do not ship it\n");
    }
    if (status == kSuccess) {
        print_result(
            fmt::format("Verified {} bytes in {}\n", bytes, counted(packs.size(), "pack")));
    }
    return status;
}

}  // namespace

void define_list(Command command) {
    const auto arguments = std::make_shared<PackArguments>();
    command.flag("--json", arguments->json, "Print JSON");
    command.option("--group NAME", arguments->group, "List only the assets of this group");
    command.flag("--left-out", arguments->lists_left_out, "List the assets that no root reaches");
    add_pack_options(command, arguments->packs);
    command.runs(print_list, arguments);
}

void define_verify(Command command) {
    const auto arguments = std::make_shared<PackArguments>();
    add_pack_options(command, arguments->packs);
    command.runs(verify_packs, arguments);
}

}  // namespace kiln::tools
