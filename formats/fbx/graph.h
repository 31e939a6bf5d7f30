// The file's objects, with their properties and the connections between them.
#pragma once

#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "formats/fbx/records.h"

namespace kiln::formats::fbx {

/// A property's record holds its name, type, label and flags, and then its values.
inline constexpr std::size_t kFirstPropertyValue = 4;

class Properties {
public:
    Properties() = default;

    /// Both records have a child `Properties70`, and must outlive this object.
    Properties(const Record& owner, const Record& defaults)
        : own_(&owner.child("Properties70")), defaults_(&defaults.child("Properties70")) {}

    /// Returns the property, or null if neither the object nor its type's template has it.
    const Record* find(std::string_view name) const;

    /// Returns the property as a real number, or `absent`.
    double number(std::string_view name, double absent = 0) const;

    /// Returns the property as an integer, or `absent`.
    std::int64_t integer(std::string_view name, std::int64_t absent = 0) const;

    /// Returns the property's three numbers, or `absent`.
    glm::dvec3 vector(std::string_view name, const glm::dvec3& absent = glm::dvec3(0)) const;

    /// Returns the property as text, which is empty if there is no such property.
    std::string text(std::string_view name) const;

    /// Returns the properties that the object itself states, without those of its template.
    std::span<const Record> own() const {
        return own_ != nullptr ? own_->children : std::span<const Record>();
    }

    /// Returns the properties of the object's template, of which its own replace some.
    std::span<const Record> inherited() const {
        return defaults_ != nullptr ? defaults_->children : std::span<const Record>();
    }

private:
    const Record* own_ = nullptr;
    const Record* defaults_ = nullptr;
};

struct Object;

struct Link {
    const Object* object = nullptr;
    std::string_view property;  ///< The target's property, or empty for the object as a whole.
};

struct Object {
    const Record* record = nullptr;
    std::string_view type;     ///< Such as "Model".
    std::string_view subtype;  ///< Such as "LimbNode".
    std::string name;
    Properties properties;

    /// In the order of the file. A child is a source of its parent, and a curve of what it moves.
    std::vector<Link> sources;
    std::vector<Link> targets;

    /// Returns the sources of this type, in the order of the file. An empty subtype matches any.
    std::vector<const Object*> sources_of(std::string_view wanted_type,
                                          std::string_view wanted_subtype = "") const;

    /// Returns the first of `sources_of`, or null if there is none.
    const Object* first_source(std::string_view wanted_type,
                               std::string_view wanted_subtype = "") const;
};

class Graph {
public:
    /// Reads the objects and their connections. The document must outlive the graph.
    explicit Graph(const Document& document);
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;
    ~Graph() = default;

    /// Returns the document that the graph was read from.
    const Document& document() const { return document_; }

    /// Returns the file's global settings.
    const Properties& settings() const { return settings_; }

    /// Returns all objects. The first is the scene's root, which has no record.
    const std::vector<Object>& objects() const { return objects_; }

    /// Returns the object with this id, or null if there is none.
    const Object* find(std::int64_t id) const;

private:
    void read_objects();
    void read_connections();

    const Document& document_;
    Properties settings_;
    std::vector<Object> objects_;
    std::vector<std::pair<std::int64_t, std::size_t>> by_id_;
};

}  // namespace kiln::formats::fbx
