// Builds and describes meshes for the tests of modeling history.
#pragma once

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "formats/bytes/buffer.h"
#include "formats/maya/file_reader.h"
#include "formats/maya/geometry/history.h"
#include "tests/formats/refusal.h"
#include "tests/support/maya_file.h"

namespace kiln::testing {

/// Returns the mesh of the node "shape" in a scene of these statements.
inline formats::maya::PolyMesh evaluate_shape(const std::string& statements,
                                              const std::string& unit = "cm") {
    const std::string file = maya_file(statements, "-l " + unit + " -a degree -t film");
    formats::maya::Graph graph;
    formats::maya::read_files({"a.ma", bytes_of(file)}, {}, graph);
    formats::maya::Evaluator evaluator(graph);
    return formats::maya::History(evaluator).of_mesh(*graph.find("shape", "").node).poly;
}

struct HistoryNode {
    std::string type;
    std::vector<std::string> settings;  ///< Such as `".w" 2`.
};

/// Returns the mesh at the end of a chain of nodes.
inline formats::maya::PolyMesh evaluate(const std::vector<HistoryNode>& chain,
                                        const std::string& unit = "cm") {
    std::string text = R"(createNode transform -n "a"; createNode mesh -n "shape" -p "a";)";
    std::string output;
    for (const HistoryNode& node : chain) {
        const std::string name = fmt::format("n{}", text.size());
        const bool is_poly = node.type.starts_with("poly");
        text += fmt::format("createNode {} -n \"{}\";\n", node.type, name);
        for (const std::string& setting : node.settings) {
            text += fmt::format("setAttr {};\n", setting);
        }
        if (!output.empty()) {
            text +=
                fmt::format(R"(connectAttr "{}" "{}.{}";)", output, name, is_poly ? "ip" : "ig");
        }
        output = name + (is_poly ? ".out" : ".og");
    }
    text += fmt::format(R"(connectAttr "{}" "shape.i";)", output);
    return evaluate_shape(text, unit);
}

inline std::string listing(const std::string& parts, const std::string& attribute = "ics") {
    return fmt::format(R"(".{}" -type "componentList" {})", attribute, parts);
}

/// Writes the edges from `first` on, with an "s" after each soft one.
inline std::string edges_of(const formats::maya::PolyMesh& mesh, std::size_t first = 0) {
    std::vector<std::string> words;
    for (const auto& [ends, is_hard] : std::span(mesh.edges).subspan(first)) {
        words.push_back(fmt::format("{}-{}{}", ends[0], ends[1], is_hard ? "" : "s"));
    }
    return fmt::to_string(fmt::join(words, " "));
}

/// Writes each corner of a face as its vertex and its UV.
inline std::string corners_of(const formats::maya::PolyMesh& mesh, std::size_t face) {
    std::vector<std::string> words;
    for (const formats::maya::Corner& corner : mesh.faces.at(face).corners) {
        words.push_back(fmt::format("{}/{}", corner.vertex, corner.uvs[0]));
    }
    return fmt::to_string(fmt::join(words, " "));
}

MATCHER_P(is_at, expected, "") { return glm::distance(arg, expected) < 2e-4; }

inline void expect_refusal(const std::vector<HistoryNode>& chain, const std::string& cause) {
    EXPECT_THAT(refusal([&] { evaluate(chain); }),
                ::testing::AllOf(::testing::HasSubstr(cause), ::testing::HasSubstr("only Maya")));
}

inline const HistoryNode kCube{"polyCube", {R"(".cuv" 4)"}};
inline const HistoryNode kQuad{"polyPlane", {R"(".sw" 1)", R"(".sh" 1)", R"(".cuv" 2)"}};

}  // namespace kiln::testing
