#pragma once

#include <gmock/gmock.h>

#include <ostream>

#include "kiln/vector.h"

namespace kiln {

inline std::ostream& operator<<(std::ostream& out, Vec3 it) {
    return out << it.x << ", " << it.y << ", " << it.z;
}

namespace testing {

inline auto is_near(Vec3 wanted, float tolerance = 3e-4F) {
    const auto distance = [wanted](Vec3 got) { return length(got - wanted); };
    return ::testing::ResultOf("its distance from " + ::testing::PrintToString(wanted), distance,
                               ::testing::Le(tolerance));
}

}  // namespace testing
}  // namespace kiln
