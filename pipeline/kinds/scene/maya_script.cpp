#include "pipeline/kinds/scene/maya_script.h"

#include <fmt/format.h>

namespace kiln::pipeline {
namespace {

/// The playback range is itself set by a script node, so its numbers are picked out by hand. An
/// error ends the procedure, and so the status file is not written.
constexpr std::string_view kProcedure = R"mel(
proc kilnExport(string $project, string $scene, string $fbx, string $status, string $success) {
    loadPlugin -quiet "fbxmaya";
    workspace -openWorkspace $project;
    file -force -ignoreVersion -prompt false -executeScriptNodes false -open $scene;

    float $first = `playbackOptions -query -min`;
    float $last = `playbackOptions -query -max`;
    if (`objExists "sceneConfigurationScriptNode"`) {
        string $words[];
        tokenize `getAttr "sceneConfigurationScriptNode.before"` " ;" $words;
        for ($at = 0; $at + 1 < size($words); $at++) {
            if ($words[$at] == "-min") $first = $words[$at + 1];
            if ($words[$at] == "-max") $last = $words[$at + 1];
        }
    }
    playbackOptions -animationStartTime $first -animationEndTime $last -min $first -max $last;

    FBXResetExport;
    FBXExportFileVersion -v "FBX201400";
    FBXExportSkins -v true;
    FBXExportShapes -v true;
    FBXExportInstances -v true;
    FBXExportConstraints -v false;
    FBXExportEmbeddedTextures -v false;
    FBXExportSmoothMesh -v true;
    FBXExportBakeComplexAnimation -v true;
    FBXExportBakeComplexStart -v ((int) $first);
    FBXExportBakeComplexEnd -v ((int) $last);
    FBXExportBakeComplexStep -v 1;
    FBXExport -f $fbx;

    string $used[] = `file -query -list -withoutCopyNumber`;
    int $out = fopen($status, "w");
    for ($path in $used) fprint($out, $path + "\n");
    fprint($out, $success + "\n");
    fclose($out);
}
)mel";

std::string mel_string(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        switch (letter) {
            case '\n': literal += "\\n"; break;
            case '\r': literal += "\\r"; break;
            case '"':
            case '\\': literal += {'\\', letter}; break;
            default: literal += letter;
        }
    }
    return literal + "\"";
}

}  // namespace

std::string maya_export_script(const MayaExportPaths& paths) {
    return fmt::format(
        "{}\ncatch(kilnExport(\n    {},\n    {},\n    {},\n    {},\n    {}));\nquit -force;\n",
        kProcedure, mel_string(paths.project), mel_string(paths.scene), mel_string(paths.fbx),
        mel_string(paths.status), mel_string(kMayaSuccess));
}

}  // namespace kiln::pipeline
