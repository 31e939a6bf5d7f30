#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/pack/storage.h"
#include "kiln/verify.h"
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
};

int print_list(const PackArguments& arguments) {
    const BuiltPacks packs(arguments.packs);
    std::vector<std::string> lines;
    for (const Entry& entry : packs.entries()) {
        if (entry.kind == Kind::kManifest) {
            continue;  // A patch holds its own.
        }
        const std::size_t size = packs.stored_size(entry);
        lines.push_back(arguments.json
                            ? fmt::format(R"({{"name":{},"kind":"{}","bytes":{}}})",
                                          json_string(entry.name), describe(entry.kind), size)
                            : fmt::format("{:<8} {:>10}  {}\n", describe(entry.kind), size,
                                          printable(entry.name)));
    }
    print_result(arguments.json ? fmt::format("[{}]\n", fmt::join(lines, ","))
                                : fmt::to_string(fmt::join(lines, "")));
    return kSuccess;
}

/// Checks what the loader's own `verify` cannot look into.
Error verify_inside(const Entry& entry, const PackSet& packs) {
    if (entry.storage == Storage::kShared) {
        return packs.find(entry.kind, entry.id) ? Error::kNone : Error::kDamaged;
    }
    Buffer memory;
    const Result<Entry> plain = formats::unpack(entry, memory);
    return plain ? verify(*plain) : plain.error();
}

/// Returns an empty text if there is none.
std::string find_damage(const Pack& pack, const PackSet& packs) {
    const bool is_patch_alone = packs.packs().size() == 1 && Manifest::open_file(pack.bytes());
    const Error whole = verify(pack);
    for (std::size_t index = 0; index < pack.entry_count(); ++index) {
        const Entry entry = pack.entry(index);
        Error error = whole != Error::kNone ? verify(entry) : Error::kNone;
        const bool has_more = entry.storage == Storage::kZstd ||
                              (entry.storage == Storage::kShared && !is_patch_alone);
        error = error == Error::kNone && has_more ? verify_inside(entry, packs) : error;
        if (error != Error::kNone) {
            return fmt::format("in the {} \"{}\", {}", describe(entry.kind), printable(entry.name),
                               describe(error));
        }
    }
    return whole != Error::kNone
               ? fmt::format("in the padding between entries, {}", describe(whole))
               : "";
}

int verify_packs(const PackArguments& arguments) {
    const BuiltPacks built(arguments.packs);
    const std::span<const Pack> packs = built.packs().packs();
    int status = kSuccess;
    std::size_t bytes = 0;
    for (std::size_t index = 0; index < packs.size(); ++index) {
        bytes += packs[index].bytes().size();
        if (const std::string damage = find_damage(packs[index], built.packs()); !damage.empty()) {
            fmt::print(stderr, "{}: error: {}\n", built.file_of(index), damage);
            status = kAssetFault;
        }
    }
    if (built.is_folder() && built.manifest().has_errors()) {
        fmt::print(stderr, "warning: this was published in spite of errors; do not ship it\n");
    }
    if (status == kSuccess) {
        print_result(fmt::format("Verified {} bytes in {} pack{}\n", bytes, packs.size(),
                                 packs.size() == 1 ? "" : "s"));
    }
    return status;
}

}  // namespace

void define_list(Command command) {
    const auto arguments = std::make_shared<PackArguments>();
    command.flag("--json", arguments->json, "Print JSON");
    add_pack_options(command, arguments->packs);
    command.runs(print_list, arguments);
}

void define_verify(Command command) {
    const auto arguments = std::make_shared<PackArguments>();
    add_pack_options(command, arguments->packs);
    command.runs(verify_packs, arguments);
}

}  // namespace kiln::tools
