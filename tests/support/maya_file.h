#pragma once

#include <string>

namespace kiln::testing {

/// A whole Maya ASCII file around these statements. It is in metres, at 24 frames a second, and
/// plays from frame 0 to 48.
inline std::string maya_file(const std::string& statements,
                             const std::string& units = "-l meter -a degree -t film") {
    return "//Maya ASCII 2024 scene\nrequires maya \"2024\";\ncurrentUnit " + units + ";\n" +
           statements + R"(
        createNode script -n "sceneConfigurationScriptNode";
        setAttr ".b" -type "string" "playbackOptions -min 0 -max 48 -ast 0 -aet 99 ";)" +
           "\n// End of a.ma\n";
}

/// A mesh "NAMEShape" under "NAME", made by a primitive with these settings.
inline std::string maya_primitive(const std::string& name, const std::string& type,
                                  const std::string& settings = "") {
    return "createNode transform -n \"" + name + "\"; createNode mesh -n \"" + name +
           "Shape\" -p \"" + name + "\";\ncreateNode " + type + " -n \"" + name + "Maker\"; " +
           settings + "\nconnectAttr \"" + name + "Maker.out\" \"" + name + "Shape.i\";\n";
}

}  // namespace kiln::testing
