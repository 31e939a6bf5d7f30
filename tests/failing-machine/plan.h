// What a test tells the library that it preloads into converters.
#pragma once

#include <array>
#include <cstdint>

namespace kiln::testing {

/// One kind of failure in one library. A library that makes few calls is thus not lost among those
/// that make many.
struct FailureSite {
    std::uint64_t id = 0;         ///< This is 0 for an unused one.
    std::array<char, 64> name{};  ///< Such as "memory in libjpeg.so.62".
    std::int64_t calls = 0;       ///< How many so far could have failed.
};

/// It lies in a file, which all converters of a build map.
struct FailurePlan {
    std::uint64_t failing_site = 0;
    std::int64_t failing_call = 0;
    std::array<FailureSite, 128> sites{};
};

/// The variable of the environment that names that file.
inline constexpr const char* kFailurePlanVariable = "KILN_FAILURE_PLAN";

}  // namespace kiln::testing
