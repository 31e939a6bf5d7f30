#include "formats/obj/obj_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace kiln::formats {
namespace {

/// A name must stay on its line, and a backslash would join the next line to it.
std::string one_word(std::string name) {
    const auto breaks_word = [](unsigned char letter) { return letter <= ' ' || letter == '\\'; };
    std::ranges::replace_if(name, breaks_word, '_');
    return name;
}

}  // namespace

std::string write_obj(std::span<const ObjMesh> meshes) {
    std::string file;
    const auto out = std::back_inserter(file);
    std::size_t first = 1;
    for (const ObjMesh& mesh : meshes) {
        fmt::format_to(out, "o {}\n", one_word(mesh.name));
        for (const auto& [position, normal, tangent, sign, uv] : mesh.vertices) {
            fmt::format_to(out, "v {} {} {}\n", position.x, position.y, position.z);
            fmt::format_to(out, "vt {} {}\n", uv.x, 1 - uv.y);
            fmt::format_to(out, "vn {} {} {}\n", normal.x, normal.y, normal.z);
        }
        for (std::size_t at = 0; at + 2 < mesh.indices.size(); at += 3) {
            fmt::format_to(out, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", first + mesh.indices[at],
                           first + mesh.indices[at + 1], first + mesh.indices[at + 2]);
        }
        first += mesh.vertices.size();
    }
    return file;
}

}  // namespace kiln::formats
