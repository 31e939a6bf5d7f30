#pragma once

#include <deque>
#include <string>
#include <vector>

#include "pipeline/kinds/text/exchange/project_strings.h"
#include "pipeline/kinds/text/fit/box_rules.h"

namespace kiln::pipeline {

/// Where each of a catalog's strings must fit, on each of the project's platforms.
class PlatformRooms {
public:
    /// The project must outlive this object.
    PlatformRooms(const ProjectStrings& project, const Catalog& catalog);

    /// Returns the boxes and limits of the string with this index, in words. The platforms are
    /// named only if they differ.
    std::string describe(std::size_t string) const;

    /// Returns the tightest limits that any platform sets on that string's length.
    LengthLimits tightest_limits(std::size_t string) const;

private:
    struct OnPlatform {
        std::string_view names;
        BoxRules rules;
        std::vector<Room> rooms;  ///< They point into `rules`.
    };

    std::deque<OnPlatform> all_;
};

}  // namespace kiln::pipeline
