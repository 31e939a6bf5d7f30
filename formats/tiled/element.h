#pragma once

#include <functional>
#include <optional>

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"
#include "formats/tiled/map.h"
#include "formats/xml/xml_tree.h"

namespace kiln::formats::tiled {

/// A fault that may lie in a tileset or a template, and not in the map.
class TiledError : public FormatError {
public:
    TiledError(const std::string& message, const FilePlace& place)
        : FormatError(message, place.line), file_(place.file) {}

    const std::string& file() const { return file_; }

private:
    std::string file_;
};

struct File {
    std::string path;
    Buffer bytes;
};

/// Finds the file that the one at `from` calls `path`.
using OpenFile =
    std::function<std::optional<File>(const std::string& from, const std::string& path)>;

/// The same for a picture's size in pixels. Nothing if it is not there, or cannot be read.
using MeasurePicture =
    std::function<std::optional<Vec2>(const std::string& from, const std::string& path)>;

/// A node of one of Tiled's files. All that reads it throws `TiledError`.
struct Element {
    const XmlNode* node = nullptr;
    const std::string* file = nullptr;

    explicit operator bool() const { return node != nullptr; }
    FilePlace place() const { return {*file, node->line}; }
    [[noreturn]] void refuse(const std::string& message) const {
        throw TiledError(message, place());
    }

    /// These may be called on an element that is not there.
    bool has(std::string_view attribute) const { return node != nullptr && node->has(attribute); }
    std::string text(std::string_view attribute) const;
    double number(std::string_view attribute, double absent = 0) const;
    std::uint32_t whole(std::string_view attribute, std::uint32_t absent = 0) const;
    Vec2 pair(std::string_view x, std::string_view y, float absent = 0) const;
    Element child(std::string_view name) const;

    /// With no name, all of them.
    std::vector<Element> children(std::string_view name = "") const;

    /// Tiled 1.9 calls it the class, and the versions before and after it the type.
    std::string type() const { return text(has("class") ? "class" : "type"); }
};

/// Parses each file once, and keeps it.
class Documents {
public:
    explicit Documents(OpenFile open) : open_(std::move(open)) {}

    /// The root, which must have this name.
    Element add(const File& file, std::string_view root);
    Element follow(const Element& from, std::string_view attribute, std::string_view root);

private:
    OpenFile open_;
    std::map<std::string, XmlNode> roots_;
    std::map<std::pair<std::string, std::string>, Element> followed_;
};

/// Throws `TiledError` at the element unless the text is a finite number.
double parse_number(std::string_view text, const Element& where);

/// From "#rrggbb" or "#aarrggbb" to 0xAARRGGBB. No text gives 0.
std::uint32_t parse_color(const std::string& text, const Element& where);

/// Adds an element's properties, in place of any that have the same names.
void read_properties(const Element& owner, MapPropertyList& properties);

}  // namespace kiln::formats::tiled
