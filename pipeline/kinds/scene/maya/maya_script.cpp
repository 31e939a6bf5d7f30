#include "pipeline/kinds/scene/maya/maya_script.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/charset/charset.h"
#include "pipeline/job/job_file.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// A status file has a line for each file that the scene uses. Its last line is this word, and the
/// name of Maya's code page.
constexpr std::string_view kMayaSuccess = "exported";

/// The up axis is a preference of the machine's Maya, so the script always sets it. A scene with Z
/// up stores no rotation for its top view, which may then keep that of a Maya with Y up. So the
/// side view counts too, whose rotation is stored either way.
constexpr std::string_view kUpAxisOfViews = R"mel(
    currentUnit -angle "degree";
    float $top = `getAttr "|top.rotateX"`;
    float $front = `getAttr "|front.rotateX"`;
    float $side = `getAttr "|side.rotateX"`;
    string $axis = (abs($front - 90) < 40 && (abs($top) < 40 || abs($side - 90) < 40)) ? "z" : "y";
    upAxis -axis $axis;
)mel";

/// A script node sets the playback range, and does not run, so its numbers are read from its text.
/// An error ends the procedure, and so the status file is not written. Maya compiles the whole
/// script before it loads the plug-in, whose commands must therefore go through `eval`.
constexpr std::string_view kProcedure = R"mel(
proc kilnExport(string $project, string $scene, string $fbx, string $status, string $success) {
    loadPlugin -quiet "fbxmaya";
    workspace -openWorkspace $project;
    file -force -ignoreVersion -prompt false -executeScriptNodes false -open $scene;
    kilnSetUpAxis();

    float $first = `playbackOptions -query -min`;
    float $last = `playbackOptions -query -max`;
    if (`objExists "sceneConfigurationScriptNode"`) {
        string $words[];
        tokenize `getAttr "sceneConfigurationScriptNode.before"` " ;" $words;
        int $at;
        for ($at = 0; $at + 1 < size($words); $at++) {
            if ($words[$at] == "-min") $first = $words[$at + 1];
            if ($words[$at] == "-max") $last = $words[$at + 1];
        }
    }
    playbackOptions -animationStartTime $first -animationEndTime $last -min $first -max $last;

    eval("FBXResetExport");
    eval("FBXExportFileVersion -v FBX201400");
    eval("FBXExportUpAxis " + `upAxis -query -axis`);
    eval("FBXExportSkins -v true");
    eval("FBXExportShapes -v true");
    eval("FBXExportCameras -v true");
    eval("FBXExportLights -v true");
    eval("FBXExportInstances -v true");
    eval("FBXExportConstraints -v false");
    eval("FBXExportEmbeddedTextures -v false");
    eval("FBXExportSmoothMesh -v true");
    eval("FBXExportBakeComplexAnimation -v true");
    int $start = floor($first);
    int $end = ceil($last);
    eval("FBXExportBakeComplexStart -v " + $start);
    eval("FBXExportBakeComplexEnd -v " + $end);
    eval("FBXExportBakeComplexStep -v 1");
    eval("FBXExport -f \"" + encodeString($fbx) + "\"");

    string $used[] = `file -query -list -withoutCopyNumber`;
    int $out = fopen($status, "w");
    for ($path in $used) fprint($out, $path + "\n");
    fprint($out, $success + " " + `about -codeset` + "\n");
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

/// Returns a MEL expression for a path. A path that is not ASCII is added to `variables`, and the
/// expression reads it from there.
std::string mel_path(std::string_view path, std::string_view variable,
                     std::vector<std::string>& variables) {
    if (formats::is_ascii(path)) {
        return mel_string(path);
    }
    variables.push_back(fmt::format("{}={}", variable, path));
    return fmt::format("getenv({})", mel_string(variable));
}

}  // namespace

MayaScript maya_export_script(const MayaExportPaths& paths, std::optional<bool> is_z_up) {
    const std::string up_axis =
        is_z_up ? fmt::format("\n    upAxis -axis \"{}\";\n", *is_z_up ? 'z' : 'y')
                : std::string(kUpAxisOfViews);
    MayaScript script;
    const std::vector<std::string> arguments{
        mel_path(paths.project, "KILN_MAYA_PROJECT", script.variables),
        mel_path(paths.scene, "KILN_MAYA_SCENE", script.variables),
        mel_path(paths.fbx, "KILN_MAYA_FBX", script.variables),
        mel_path(paths.status, "KILN_MAYA_STATUS", script.variables), mel_string(kMayaSuccess)};
    script.text =
        fmt::format("proc kilnSetUpAxis() {{{}}}\n{}\ncatch(kilnExport(\n    {}));\nquit -force;\n",
                    up_axis, kProcedure, fmt::join(arguments, ",\n    "));
    return script;
}

std::optional<std::vector<std::string>> read_maya_status(const std::string& path) {
    std::vector<std::string> lines = read_lines_if_any(path);
    if (lines.empty() || !lines.back().starts_with(kMayaSuccess)) {
        return std::nullopt;
    }
    const std::string code_page =
        fmt::format("windows-{}", trim(std::string_view(lines.back()).substr(kMayaSuccess.size())));
    lines.pop_back();
    for (std::string& line : lines) {
        if (!is_utf8(line) && formats::is_encoding(code_page)) {
            line = formats::decode_text(line, code_page);
        }
        line = trim(line);
    }
    return lines;
}

}  // namespace kiln::pipeline
