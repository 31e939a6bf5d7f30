#include <fmt/format.h>

#include "kiln/verify.h"
#include "pipeline/report/json_report.h"
#include "pipeline/report/terminal_report.h"
#include "tools/cli/built_packs.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct Arguments {
    PackChoice packs;
    bool json = false;
};

int print_list(const Arguments& arguments) {
    const BuiltPacks packs(arguments.packs);
    std::vector<std::string> lines;
    for (const Entry& entry : packs.entries()) {
        const std::size_t size = entry.bytes.size();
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

std::string name_damage(const Pack& pack) {
    for (std::size_t index = 0; index < pack.entry_count(); ++index) {
        if (const Entry entry = pack.entry(index); verify(entry) != Error::kNone) {
            return fmt::format("the {} \"{}\"", describe(entry.kind), printable(entry.name));
        }
    }
    return "the padding between entries";
}

int verify_packs(const Arguments& arguments) {
    const BuiltPacks built(arguments.packs);
    const std::span<const Pack> packs = built.packs().packs();
    int status = kSuccess;
    std::size_t bytes = 0;
    for (std::size_t index = 0; index < packs.size(); ++index) {
        bytes += packs[index].bytes().size();
        if (const Error error = verify(packs[index]); error != Error::kNone) {
            fmt::print(stderr, "{}: error: in {}, {}\n", built.file_of(index),
                       name_damage(packs[index]), describe(error));
            status = kAssetFault;
        }
    }
    if (status == kSuccess) {
        print_result(fmt::format("Verified {} bytes in {} pack{}\n", bytes, packs.size(),
                                 packs.size() == 1 ? "" : "s"));
    }
    return status;
}

}  // namespace

void define_list(Command command) {
    const auto arguments = std::make_shared<Arguments>();
    command.flag("--json", arguments->json, "Print JSON");
    add_pack_options(command, arguments->packs);
    command.runs(print_list, arguments);
}

void define_verify(Command command) {
    const auto arguments = std::make_shared<Arguments>();
    add_pack_options(command, arguments->packs);
    command.runs(verify_packs, arguments);
}

}  // namespace kiln::tools
