// A target is `it[mesh].itg[target].iti[item]`, where the item is 5000 plus 1000 times the weight
// at which it shows in full. It is another mesh, or once that is deleted, stored shifts.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/maya/geometry/deformers.h"
#include "formats/maya/graph/stored_values.h"
#include "formats/scene/space.h"

namespace kiln::formats::maya {
namespace {

constexpr std::string_view kRebuild = "make it a plain blend shape, before the skin";

class BlendShapeReader {
public:
    BlendShapeReader(Evaluator& evaluator, const Node& deformer, int index,
                     const GeometrySource& source, Geometry& geometry)
        : evaluator_(evaluator),
          node_(deformer),
          index_(index),
          source_(source),
          geometry_(geometry),
          points_(geometry.poly.vertices),
          follows_other_shapes_(!geometry.mesh.shapes.empty()) {
        for (const auto& [alias, attribute] : deformer.aliases) {
            names_[attribute] = alias;
        }
    }

    void read() {
        check_is_plain();
        const Number envelope = combine(std::multiplies(), evaluator_.number(node_, "envelope"),
                                        evaluator_.number(node_, {"directoryWeight", 0}));
        const std::vector<float> mask = read_mask();
        for (const auto& [target, items] : find_targets()) {
            if (evaluator_.constant(node_, {"targetVisibility", target}) == 0) {
                continue;
            }
            if (envelope.varies() && items.size() > 1) {
                refuse(node_, "has both in-betweens and an animated envelope",
                       "animate its weights instead");
            }
            const auto weight = static_cast<std::uint32_t>(geometry_.shape_weights.size());
            const auto name = names_.find(fmt::format("weight[{}]", target));
            const Number own = evaluator_.number(node_, {"weight", target});
            geometry_.shape_weights.push_back(
                {name != names_.end() ? name->second : fmt::format("shape{}", target),
                 envelope.varies() ? combine(std::multiplies(), own, envelope) : own});
            for (const int item : items) {
                std::vector<PointShift> shifts = read_shifts(target, item);
                scale_shifts(target, mask,
                             static_cast<float>(envelope.varies() ? 1 : envelope.at(0)), shifts);
                geometry_.mesh.shapes.push_back(
                    {weight, static_cast<float>(item - 5000) / 1000, std::move(shifts)});
            }
        }
    }

private:
    void check_is_plain() {
        const auto refuse_if = [&](bool holds, std::string_view what) {
            if (holds) {
                refuse(node_, what, kRebuild);
            }
        };
        refuse_if(evaluator_.constant(node_, "origin") != 1, "works in world space");
        refuse_if(node_.any_input("targetWeights") != nullptr, "has driven vertex weights");
        refuse_if(evaluator_.is_changed(node_, "postDeformersMode"), "works in a joint's space");
        refuse_if(evaluator_.is_changed(node_, "interpolation"), "has in-betweens along a curve");
        refuse_if(evaluator_.is_changed(node_, "directoryVisibility"), "has a hidden group");
        for (const int group : evaluator_.indices_of(node_, "directoryWeight")) {
            refuse_if(group != 0 && evaluator_.constant(node_, {"directoryWeight", group}) != 1,
                      "has a group with a weight");
        }
        const std::string tag = stored_text(node_, {"componentTagExpression", index_});
        refuse_if(!tag.empty() && tag != "*", "works on tagged vertices");
    }

    std::map<int, std::set<int>> find_targets() {
        std::map<int, std::set<int>> targets;
        const auto add = [&](const Attribute& it) {
            if ((it.name == "inputGeomTarget" || it.name == "inputPointsTarget") &&
                it.indices[0] == index_) {
                targets[it.indices[1]].insert(it.indices[2]);
            }
        };
        std::ranges::for_each(node_.inputs, add, [](const auto& it) { return it.first; });
        std::ranges::for_each(node_.settings, add, &Setting::attribute);
        return targets;
    }

    /// Returns each point's painted weight, or 0 if the deformer's set leaves the point out.
    std::vector<float> read_mask() {
        const Plug* group = node_.input({"groupId", index_});
        const auto members = geometry_.groups.find(group != nullptr ? group->node : nullptr);
        std::vector<float> mask(points_.size(), members != geometry_.groups.end() ? 0 : 1);
        if (members != geometry_.groups.end()) {
            for (const std::uint32_t point :
                 read_components(Words(members->second->values), mask.size())) {
                mask[point] = 1;
            }
        }
        for (const auto& [point, weight] : read_painted({"baseWeights", index_})) {
            mask[point] *= weight;
        }
        return mask;
    }

    std::map<std::size_t, float> read_painted(const Attribute& array) {
        std::map<std::size_t, float> painted;
        const auto& all = evaluator_.all_data(node_);
        for (auto it = all.lower_bound(array); it != all.end(); ++it) {
            Attribute owner = it->first;
            const int first = std::exchange(last_index(owner), Attribute::kNone);
            if (owner != array) {
                break;
            }
            Words words(it->second->values);
            for (int at = 0;
                 at < it->second->count && std::cmp_less(first + at, points_.size()) && first >= 0;
                 ++at) {
                painted[first + at] = static_cast<float>(words.number());
            }
        }
        return painted;
    }

    void scale_shifts(int target, const std::vector<float>& mask, float envelope,
                      std::vector<PointShift>& shifts) {
        const std::map<std::size_t, float> painted =
            read_painted({"targetWeights", index_, target});
        for (auto& [point, shift] : shifts) {
            shift = shift *
                    (envelope * mask[point] * (painted.contains(point) ? painted.at(point) : 1));
        }
        std::erase_if(shifts, [](const PointShift& it) { return it.shift == Vec3(); });
    }

    std::vector<PointShift> read_shifts(int target, int item) {
        if (const Plug* mesh = node_.input({"inputGeomTarget", index_, target, item})) {
            return shifts_towards(source_(*mesh));
        }
        const Setting* points =
            evaluator_.data(node_, {"inputComponentsTarget", index_, target, item});
        const Setting* values = evaluator_.data(node_, {"inputPointsTarget", index_, target, item});
        std::vector<PointShift> shifts;
        if (points != nullptr && values != nullptr) {
            Words words(values->values);
            words.word();
            for (const std::uint32_t point :
                 read_components(Words(points->values), points_.size())) {
                shifts.push_back({point, to_vec3(take_vector(words))});
                words.word();
            }
        }
        return shifts;
    }

    std::vector<PointShift> shifts_towards(const Geometry& target) const {
        if (target.skin != nullptr || !target.mesh.shapes.empty() ||
            target.poly.vertices.size() != points_.size()) {
            refuse(node_, "has a target that is itself deformed, or has other vertices",
                   "delete the target's history");
        }
        if (follows_other_shapes_) {
            refuse(node_, "follows another blend shape", "put all the targets into one");
        }
        std::vector<PointShift> shifts;
        for (std::uint32_t point = 0; point < points_.size(); ++point) {
            shifts.push_back({point, to_vec3(target.poly.vertices[point] - points_[point])});
        }
        return shifts;
    }

    Evaluator& evaluator_;
    const Node& node_;
    int index_;
    const GeometrySource& source_;
    Geometry& geometry_;
    const std::vector<glm::dvec3>& points_;
    bool follows_other_shapes_;
    std::map<std::string, std::string> names_;
};

}  // namespace

void add_blend_shapes(Evaluator& evaluator, const Node& deformer, int index,
                      const GeometrySource& source, Geometry& geometry) {
    if (geometry.skin != nullptr) {
        refuse(deformer, "comes after the skin", kRebuild);
    }
    BlendShapeReader(evaluator, deformer, index, source, geometry).read();
}

}  // namespace kiln::formats::maya
