#include "pipeline/kinds/text/exchange/platform_rooms.h"

#include <fmt/format.h>

#include "pipeline/kinds/text/merging/remarks.h"

namespace kiln::pipeline {
namespace {

std::string describe_limit(std::size_t limit, std::string_view unit) {
    return fmt::format("At most {} {}{}", limit, unit, limit == 1 ? "" : "s");
}

std::string describe_room(const Room& room, const BoxRules& rules) {
    std::string lines;
    room.for_each_box([&](const BoxRule& box) {
        add_remark(lines, fmt::format("{} line{} of {} px, in {} px letters ({})", box.lines,
                                      box.lines == 1 ? "" : "s", box.width,
                                      rules.fonts[box.font.value_or(0)].size, box.name));
    });
    if (room.limits.characters > 0) {
        add_remark(lines, describe_limit(room.limits.characters, "character"));
    }
    if (room.limits.bytes > 0) {
        add_remark(lines, describe_limit(room.limits.bytes, "byte"));
    }
    return lines;
}

}  // namespace

PlatformRooms::PlatformRooms(const ProjectStrings& project, const Catalog& catalog) {
    std::vector<Diagnostic> faults_of_source;
    for (const auto& [names, options] : project.platforms()) {
        OnPlatform& added =
            all_.emplace_back(OnPlatform{names, read_box_rules(options, catalog.language)});
        added.rooms = find_rooms(catalog, added.rules, faults_of_source);
    }
}

std::string PlatformRooms::describe(std::size_t string) const {
    const std::string first = describe_room(all_[0].rooms[string], all_[0].rules);
    bool differs = false;
    std::string lines;
    for (const auto& [names, rules, rooms] : all_) {
        const std::string own = describe_room(rooms[string], rules);
        differs = differs || own != first;
        add_remark(lines, own.empty() ? "" : fmt::format("On {}: {}", names, own));
    }
    return differs ? lines : first;
}

LengthLimits PlatformRooms::tightest_limits(std::size_t string) const {
    LengthLimits limits;
    for (const OnPlatform& platform : all_) {
        limits.tighten(platform.rooms[string].limits);
    }
    return limits;
}

}  // namespace kiln::pipeline
