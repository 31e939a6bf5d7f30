#include <gmock/gmock.h>

#include "pipeline/os/file.h"
#include "tests/project/project.h"
#include "tests/support/fbx_samples.h"
#include "tests/support/maya_binary_file.h"

namespace kiln::testing {
namespace {

using ::testing::IsEmpty;

TEST(MayaOnWindows, IsRunAsMayabatchAndGetsPathsOutsideAscii) {
    MayaBinaryFile scene;
    scene.node("JOIN", "hip").node("DEXP", "spin");
    scene.connect("spin.out[0]", "hip.ry");
    const Project project("[maya]\ncommand = ['Maya 2026/bin/maya', '-batch']",
                          {{"tür.mb", scene.bytes()}});
    project.write("made.fbx", Arm().file.binary());
    project.write("Maya 2026/bin/maya.exe", "no program");
    pipeline::os::write_file(project.path("Maya 2026/bin/mayabatch.exe"),
                             pipeline::os::read_file(KILN_MAYA_STAND_IN));

    EXPECT_THAT(project.build().messages, IsEmpty());
    EXPECT_TRUE(project.node_places("tür").contains("|shoulder|elbow"));
    EXPECT_THAT(project.build().converted, IsEmpty());
}

}  // namespace
}  // namespace kiln::testing
