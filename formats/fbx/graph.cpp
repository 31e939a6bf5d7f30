#include "formats/fbx/graph.h"

#include <algorithm>
#include <map>

namespace kiln::formats::fbx {
namespace {

/// A binary file has "name\0\1Type", and an ASCII one "Type::name".
std::string name_in(const Value& value) {
    std::string text = value.text();
    if (const std::size_t end = text.find(std::string_view("\0\1", 2)); end != std::string::npos) {
        return text.substr(0, end);
    }
    const std::size_t start = text.find("::");
    return start == std::string::npos ? text : text.substr(start + 2);
}

bool is_of(const Link& link, std::string_view type, std::string_view subtype) {
    return link.object->type == type && (subtype.empty() || link.object->subtype == subtype);
}

}  // namespace

const Record* Properties::find(std::string_view name) const {
    for (const Record* list : {own_, defaults_}) {
        for (const Record& property :
             list != nullptr ? std::span(list->children) : std::span<const Record>()) {
            if (!property.values.empty() && property.values[0].bytes == name) {
                return &property;
            }
        }
    }
    return nullptr;
}

double Properties::number(std::string_view name, double absent) const {
    const Record* property = find(name);
    return property != nullptr ? property->value(kFirstPropertyValue).real : absent;
}

std::int64_t Properties::integer(std::string_view name, std::int64_t absent) const {
    const Record* property = find(name);
    return property != nullptr ? property->value(kFirstPropertyValue).integer : absent;
}

glm::dvec3 Properties::vector(std::string_view name, const glm::dvec3& absent) const {
    const Record* property = find(name);
    const auto at = [&](std::size_t axis) {
        return property->value(kFirstPropertyValue + axis).real;
    };
    return property != nullptr ? glm::dvec3(at(0), at(1), at(2)) : absent;
}

std::string Properties::text(std::string_view name) const {
    const Record* property = find(name);
    return property != nullptr ? property->value(kFirstPropertyValue).text() : "";
}

std::vector<const Object*> Object::sources_of(std::string_view wanted_type,
                                              std::string_view wanted_subtype) const {
    std::vector<const Object*> found;
    for (const Link& link : sources) {
        if (is_of(link, wanted_type, wanted_subtype)) {
            found.push_back(link.object);
        }
    }
    return found;
}

const Object* Object::first_source(std::string_view wanted_type,
                                   std::string_view wanted_subtype) const {
    const auto found = std::ranges::find_if(
        sources, [&](const Link& it) { return is_of(it, wanted_type, wanted_subtype); });
    return found != sources.end() ? found->object : nullptr;
}

Graph::Graph(const Document& document)
    : document_(document),
      settings_(document.root.child("GlobalSettings"), document.root.child("")) {
    read_objects();
    read_connections();
}

void Graph::read_objects() {
    const Record& none = document_.root.child("");
    std::map<std::string_view, const Record*> templates;
    for (const Record& definition : document_.root.child("Definitions").children) {
        templates.emplace(definition.value().bytes, &definition.child("PropertyTemplate"));
    }
    const std::vector<Record>& records = document_.root.child("Objects").children;
    objects_.reserve(records.size() + 1);
    objects_.push_back({.record = &none, .type = "Root"});
    by_id_.emplace_back(0, 0);
    for (const Record& record : records) {
        const auto defaults = templates.find(record.name);
        by_id_.emplace_back(record.value().integer, objects_.size());
        objects_.push_back(
            {&record, record.name, record.value(2).bytes, name_in(record.value(1)),
             Properties(record, defaults != templates.end() ? *defaults->second : none)});
    }
    std::ranges::sort(by_id_);
}

const Object* Graph::find(std::int64_t id) const {
    const auto found =
        std::ranges::lower_bound(by_id_, std::pair<std::int64_t, std::size_t>(id, 0));
    return found != by_id_.end() && found->first == id ? &objects_[found->second] : nullptr;
}

/// "OO" joins two objects, and "OP" an object to a property. Those from a property carry nothing
/// that is read here.
void Graph::read_connections() {
    for (const Record& connection : document_.root.child("Connections").children) {
        const Object* source = find(connection.value(1).integer);
        const Object* target = find(connection.value(2).integer);
        if (connection.value().bytes.starts_with('O') && source != nullptr && target != nullptr) {
            const std::string_view property = connection.value(3).bytes;
            objects_[target - objects_.data()].sources.push_back({source, property});
            objects_[source - objects_.data()].targets.push_back({target, property});
        }
    }
}

}  // namespace kiln::formats::fbx
