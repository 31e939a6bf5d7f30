// Users' names as C++ identifiers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

struct NamedId {
    std::string_view name;
    std::uint64_t id = 0;
};

struct Constant {
    std::string identifier;
    std::uint64_t id = 0;

    friend auto operator<=>(const Constant&, const Constant&) = default;
};

/// Returns a constant for each name, sorted. "walls/old brick" gives `kWallsOldBrick`, which can be
/// no keyword and no macro. Where names give the same identifier, every one of them gets its id
/// added: code that used the plain identifier then fails to compile, instead of silently meaning
/// another asset.
std::vector<Constant> make_constants(const std::vector<NamedId>& names);

/// Returns the name of a struct's field: "Hit points" and "HitPoints" give `hit_points`, and
/// "Class" gives `class_`. It is empty if the heading has no letter or digit.
std::string to_field_name(std::string_view heading);

}  // namespace kiln::pipeline
