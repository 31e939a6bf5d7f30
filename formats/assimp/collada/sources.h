#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <span>

#include "formats/assimp/collada/document.h"

namespace kiln::formats::collada {

/// A table of numbers or of names, as its <accessor> lays it out.
struct Source {
    std::span<const double> numbers;
    std::span<const std::string_view> names;
    std::size_t count = 0;  ///< The rows. The array holds all of them.
    std::size_t stride = 1;
    std::vector<std::size_t> columns;  ///< The columns that are used.
    int line = 0;

    /// Returns all numbers of a row. Throws `FormatError` if there is no such row.
    std::span<const double> row(std::size_t index) const;

    /// Returns the first columns of a row, and for those that it lacks, the parts of (0, 0, 0, 1).
    glm::dvec4 vector(std::size_t index) const;
};

/// Returns the matrix that 16 numbers give row by row. Throws `FormatError` if there are fewer.
glm::dmat4 to_matrix(std::span<const double> numbers);

/// Returns the place of an <input>'s index among those of a corner or a weight.
std::size_t index_offset(const XmlNode& input);

/// Returns how many indices each corner or weight has in an element with inputs.
std::size_t index_stride(const XmlNode& parent);

/// Returns the number in an attribute that names a set of UVs or colors.
double set_number(const std::string& attribute);

/// Parses each of a document's arrays once.
class Sources {
public:
    explicit Sources(const Document& document) : document_(document) {}

    /// Returns the source that an <input> names, preferably a child of `scope`. It is empty for an
    /// input that does not exist. Throws `FormatError` if the source is missing or cut short.
    const Source& of(const XmlNode& input, const XmlNode& scope);

private:
    struct Array {
        std::vector<double> numbers;
        std::vector<std::string_view> names;
    };

    const Array& array_of(const XmlNode& source, const XmlNode& accessor);

    const Document& document_;
    std::map<const XmlNode*, Array> arrays_;
    std::map<const XmlNode*, Source> sources_;
};

}  // namespace kiln::formats::collada
