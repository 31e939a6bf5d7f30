#include <gmock/gmock.h>

#include "tests/project/project.h"
#include "tests/support/stated_sizes.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(AllocationLimit, HoldsInTheDllsThatAConverterLoads) {
    const Project project("", {{"a.tif", tiled_tiff(1 << 16)},
                               {"b.exr", commented_exr(2, 2'000'000'000)},
                               {"valid.tif", tiled_tiff()}});
    const Build build = project.build();
    EXPECT_THAT(build.faults, ElementsAre("file-unreadable a.tif", "file-unreadable b.exr"));
    EXPECT_THAT(build.messages, HasSubstr("memory in one piece"));
    EXPECT_THAT(project.build().converted, IsEmpty());
}

}  // namespace
}  // namespace kiln::testing
