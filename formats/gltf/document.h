#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <set>
#include <span>
#include <string>
#include <vector>

#include "formats/bytes/format_error.h"
#include "formats/scene/scene.h"

namespace kiln::formats::gltf {

/// A buffer or an image, which is in one of three places.
struct Resource {
    std::string name;

    /// If it is empty, a buffer is a .glb's binary chunk, and an image is in a view.
    std::string uri;
    int view = -1;
    std::size_t size = 0;  ///< Only a buffer states this.

    bool is_own_file() const { return !uri.empty() && !uri.starts_with("data:"); }
};

struct Document {
    /// The model has no buffers and no images. tinygltf would load all of them, used or not, and
    /// refuses the buffer without content that meshopt's extension has.
    tinygltf::Model model;
    std::vector<Resource> buffers;
    std::vector<Resource> images;

    /// The view that stands for none, as tinygltf refuses indices without one.
    int blank_view = 0;

    /// Every extension that the file lists or has anywhere.
    std::set<std::string> extensions;
};

/// Parses a glTF's JSON. Throws `FormatError`.
Document parse_document(std::string_view json);

/// Returns the item that an index in the file names. Throws `FormatError` if there is none.
template <class Item>
const Item& item_at(const std::vector<Item>& items, int index, std::string_view what) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        throw_damaged(fmt::format("it has no {} {}", what, index));
    }
    return items[static_cast<std::size_t>(index)];
}

/// Returns an extension's object, or a null value.
const tinygltf::Value& extension_in(const tinygltf::ExtensionMap& extensions,
                                    const std::string& name);

/// Returns a member of an object, or a null value if it has none or is no object.
const tinygltf::Value& member_of(const tinygltf::Value& object, const std::string& key);

/// Returns a member that is a number, or `absent`.
double number_in(const tinygltf::Value& object, const std::string& key, double absent);

/// Returns a member that is an index or a count, or `absent`.
int index_in(const tinygltf::Value& object, const std::string& key, int absent = -1);

/// Returns the numbers of an array, or none if it holds anything else.
std::vector<double> numbers_of(const tinygltf::Value& array);

/// Returns `count` numbers, filled up with `absent`. Throws `FormatError` unless the file gives all
/// or none of them.
Vec4 floats_of(const std::vector<double>& numbers, std::size_t count, const Vec4& absent);

/// Returns the index of a node's light, or -1.
int light_of(const tinygltf::Node& node);

/// Returns the accessors of a node's GPU instances by their names, or a null value.
const tinygltf::Value& instance_attributes_of(const tinygltf::Node& node);

inline Quat to_rotation(std::span<const float, 4> it) {
    return normalized(Quat{it[0], it[1], it[2], it[3]});
}

inline Vec3 xyz(const Vec4& vector) { return {vector[0], vector[1], vector[2]}; }

}  // namespace kiln::formats::gltf
