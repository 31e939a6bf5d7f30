#include "tests/bench/scene_samples.h"

#include <cmath>
#include <numbers>
#include <random>

namespace kiln::bench {
namespace {

using namespace testing;
using Place = std::array<double, 3>;

constexpr int kCustomRate = 14;
constexpr double kTurn = 2 * std::numbers::pi;

/// A sheet of quads whose points `place_of` gives, from two numbers between 0 and 1.
template <class PlaceOf>
FbxId add_sheet(FbxFile& file, int side, const PlaceOf& place_of) {
    Reals points;
    Reals uvs;
    Reals normals;
    Integers faces;
    for (int index = 0; index < (side + 1) * (side + 1); ++index) {
        const auto [row, column] = std::div(index, side + 1);
        const Place place = place_of(1.0 * column / side, 1.0 * row / side);
        points.insert(points.end(), place.begin(), place.end());
        uvs.insert(uvs.end(), {1.0 * column / side, 1.0 * row / side});
        normals.insert(normals.end(),
                       {0.6 * std::sin(column * 0.1), 0.8, 0.6 * std::cos(column * 0.1)});
        if (row < side && column < side) {
            faces.insert(faces.end(), {index, index + side + 1, index + side + 2, ~(index + 1)});
        }
    }
    return file.mesh(file.node("sheet", 0, {}, "Mesh"), points, faces,
                     {fbx_layer("Normal", "ByVertice", {{"Normals", {normals}}}),
                      fbx_layer("UV", "ByVertice", {{"UV", {uvs}}})});
}

class FigureMaker {
public:
    FigureMaker(int seconds, int rate)
        : frames_(seconds * rate),
          frame_rate_(rate),
          file_({fbx_choice("TimeMode", kCustomRate), fbx_number("CustomFrameRate", rate)}),
          layer_(file_.take("move", 0, seconds)) {}

    FbxFile make() {
        const std::size_t hips = add_chain(0, 1, {0, 1, 0}, 8);
        file_.animate(layer_, joints_[hips].id, "Lcl Translation",
                      {{"X", wave(0.1)}, {"Z", wave(0.1)}});
        const std::size_t chest = add_chain(hips, 4, {0, 0.12, 0}, 5);
        add_chain(chest, 2, {0, 0.12, 0}, 10);
        for (const double side : {-1, 1}) {
            add_chain(hips, 4, {side * 0.04, -0.25, 0}, 25);
            const std::size_t hand = add_chain(chest, 4, {side * 0.18, 0, 0}, 25);
            for (int finger = 0; finger < 5; ++finger) {
                add_chain(hand, 3, {side * 0.03, 0, (finger - 2) * 0.01}, 10);
            }
        }
        add_skin();
        return file_;
    }

private:
    struct Joint {
        FbxId id = 0;
        Place at{};
    };

    double draw() { return static_cast<double>(random_() % 10'000) / 10'000; }

    FbxCurve wave(double size) {
        FbxCurve curve{Reals(frames_ + 1), std::vector<float>(frames_ + 1)};
        for (const double rate : {0.3, 1.0, 2.0, 4.0, 6.0}) {
            const double phase = draw();
            const double height = size * draw() / std::max(rate * rate, 1.0);
            for (int frame = 0; frame <= frames_; ++frame) {
                curve.seconds[frame] = frame / frame_rate_;
                curve.values[frame] += static_cast<float>(
                    height * std::sin(kTurn * (rate * frame / frame_rate_ + phase)) +
                    size * draw() / 2000);
            }
        }
        return curve;
    }

    /// Gives its last joint.
    std::size_t add_chain(std::size_t parent, int count, Place step, double degrees) {
        for (int link = 0; link < count; ++link, parent = joints_.size() - 1) {
            const auto [above, at] = joints_[parent];
            const FbxId id =
                file_.node("joint" + std::to_string(joints_.size()), above,
                           {fbx_vector("Lcl Translation", step[0], step[1], step[2])}, "LimbNode");
            joints_.push_back({id, {at[0] + step[0], at[1] + step[1], at[2] + step[2]}});
            file_.animate(
                layer_, id, "Lcl Rotation",
                {{"X", wave(degrees)}, {"Y", wave(degrees / 3)}, {"Z", wave(degrees / 3)}});
        }
        return parent;
    }

    /// Each joint gets a band of rings around it.
    void add_skin() {
        constexpr int kSide = 100;
        const auto owner = [&](double v) {
            return 1 +
                   static_cast<std::size_t>(v * 0.999 * static_cast<double>(joints_.size() - 1));
        };
        const FbxId skin = file_.skin(add_sheet(file_, kSide, [&](double u, double v) {
            const Place at = joints_[owner(v)].at;
            return Place{at[0] + 0.04 * std::cos(kTurn * u), at[1] + v / 100,
                         at[2] + 0.04 * std::sin(kTurn * u)};
        }));
        std::vector<Integers> points(joints_.size());
        for (int point = 0; point < (kSide + 1) * (kSide + 1); ++point) {
            const std::size_t joint = owner(1.0 * std::div(point, kSide + 1).quot / kSide);
            points[joint].push_back(point);
            points[joint - 1].push_back(point);
        }
        for (std::size_t joint = 1; joint < joints_.size(); ++joint) {
            file_.bind(skin, joints_[joint].id, joints_[joint].at, points[joint],
                       Reals(points[joint].size(), 0.5));
        }
    }

    int frames_;
    double frame_rate_;
    FbxFile file_;
    FbxId layer_;
    std::vector<Joint> joints_{Joint()};  ///< After the scene's root.
    std::mt19937 random_{1};
};

}  // namespace

FbxFile ground(int triangles) {
    FbxFile file;
    add_sheet(file, static_cast<int>(std::ceil(std::sqrt(triangles / 2.0))),
              [](double u, double v) {
                  return Place{u * 500, 5 * std::sin(u * 40) * std::cos(v * 31), v * 500};
              });
    return file;
}

FbxFile figure(int seconds, int rate) { return FigureMaker(seconds, rate).make(); }

}  // namespace kiln::bench
