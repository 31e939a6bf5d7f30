#include <cmath>
#include <numbers>
#include <random>

#include "tests/project/built_scene.h"
#include "tests/support/fbx_samples.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr int kCubic = 0x408;

FbxRecords after(char type) { return {{"Post-Extrapolation", {}, {{"Type", {type}}}}}; }

TEST(Curves, FollowTheirTangentsAndExtrapolation) {
    const std::map<std::string, FbxCurve> curves{
        {"eased", {{0, 1}, {0, 1}, kCubic}},
        {"steep", {{0, 1}, {0, 0}, kCubic, {4, -4, 0, 0}}},
        {"stepped", {{0, 1}, {0, 1}, 0x2}},
        {"cycled", {.seconds = {0, 1}, .values = {0, 1}, .more = after('R')}},
        {"climbing", {.seconds = {0, 1}, .values = {0, 1}, .more = after('A')}},
        {"mirrored", {.seconds = {0, 1}, .values = {0, 1}, .more = after('M')}}};
    FbxFile file;
    const FbxId layer = file.take("all", 0, 2);
    for (const auto& [name, curve] : curves) {
        file.animate(layer, file.node(name), "Lcl Translation", {{"X", curve}});
    }
    BuiltScene built(file.binary());
    const auto x_at = [&](const char* node, float time) { return built.at(time).place(node).x; };
    EXPECT_NEAR(x_at("eased", 0.25F), 0.15625, 5e-4);
    EXPECT_NEAR(x_at("steep", 0.5F), 1, 5e-4);
    EXPECT_NEAR(x_at("stepped", 0.99F), 0, 5e-4);
    EXPECT_NEAR(x_at("stepped", 1.5F), 1, 5e-4);
    EXPECT_NEAR(x_at("cycled", 1.25F), 0.25, 5e-4);
    EXPECT_NEAR(x_at("climbing", 1.25F), 1.25, 5e-4);
    EXPECT_NEAR(x_at("mirrored", 1.25F), 0.75, 5e-4);
}

TEST(Takes, EachGiveAClipThatStartsAtZeroAndAddsUpItsLayers) {
    FbxFile file;
    const FbxId node = file.node("ball");
    file.animate(file.take("Late", 10, 11), node, "Lcl Translation", {{"X", {{10, 11}, {0, 4}}}});
    file.animate(file.take("Layered", 0, 1), node, "Lcl Translation", {{"X", {{0, 1}, {0, 1}}}});
    file.animate(file.layer({fbx_number("Weight", 50)}), node, "Lcl Translation",
                 {{"Y", {{0, 1}, {0, 6}}}});
    file.animate(file.layer({fbx_choice("Mute", 1)}), node, "Lcl Translation", {{"Z", {{0}, {9}}}});
    BuiltScene built(file.ascii());
    EXPECT_THAT(built.at(0.5F, "a:late").place("ball"), is_near({2, 0, 0}));
    EXPECT_THAT(built.at(1, "a:layered").place("ball"), is_near({1, 3, 0}));
}

constexpr int kLinks = 12;
constexpr int kFrames = 70;
constexpr double kLinkLength = 0.2;

/// A chain that waves about Z at random, with a plate of skin on its end.
struct Chain {
    explicit Chain(unsigned seed) {
        std::mt19937 random(seed);
        const FbxId layer = file.take("wave", 0, kFrames / 30.0);
        FbxId joint = 0;
        for (int link = 0; link < kLinks; ++link) {
            FbxCurve& curve = curves.emplace_back();
            for (int frame = 0; frame <= kFrames; ++frame) {
                curve.seconds.push_back(frame / 30.0);
                curve.values.push_back((frame > 0 ? curve.values.back() : 0) +
                                       static_cast<float>(random() % 2001) / 100 - 10);
            }
            joint = file.node("link" + std::to_string(link), joint, {at(kLinkLength, 0, 0)},
                              "LimbNode");
            file.animate(layer, joint, "Lcl Rotation", {{"Z", curve}});
        }
        add_square(file, joint);
    }

    /// Returns the place of the skin's corner that starts at (1, 0, 0).
    Vec3 tip_at(int frame) const {
        double angle = 0;
        std::array<double, 2> tip{kLinkLength, 0};
        for (const FbxCurve& curve : curves) {
            angle += curve.values[frame] * std::numbers::pi / 180;
            const double reach = &curve == &curves.back() ? 1 : kLinkLength;
            tip = {tip[0] + reach * std::cos(angle), tip[1] + reach * std::sin(angle)};
        }
        return {static_cast<float>(tip[0]), static_cast<float>(tip[1]), 0};
    }

    FbxFile file;
    std::vector<FbxCurve> curves;
};

TEST(Clips, KeepTheSkinAtTheEndOfAnyChainWithinTheirBound) {
    for (unsigned seed = 1; seed <= 4; ++seed) {
        const Chain chain(seed);
        const float bound = seed % 2 == 0 ? 0.0001F : 0.002F;
        BuiltScene built(chain.file.binary(), seed % 2 == 0 ? "" : "clip-error-mm = 2");
        float worst = 0;
        for (int frame = 0; frame <= kFrames; ++frame) {
            worst =
                std::max(worst, length(built.at(static_cast<float>(frame) / 30).moved({1, 0, 0}) -
                                       chain.tip_at(frame)));
        }
        EXPECT_LE(worst, bound + 1e-5F) << "seed " << seed;
        EXPECT_GT(worst, bound / 4) << "seed " << seed;
    }
}

/// A square that sways about the origin for a second, and then leaves for so many meters.
struct Journey {
    explicit Journey(float distance) {
        std::mt19937 random(1);
        for (int frame = 0; frame <= 30; ++frame) {
            curve.seconds.push_back(frame / 30.0);
            curve.values.push_back(static_cast<float>(random() % 10'000) / 10'000);
        }
        curve.seconds.push_back(2);
        curve.values.push_back(distance);
        const FbxId node = file.node("ship");
        add_square(file, node);
        file.animate(file.take("leave", 0, 2), node, "Lcl Translation", {{"X", curve}});
    }

    float worst_error(BuiltScene& built) const {
        float worst = 0;
        for (int frame = 0; frame < 30; ++frame) {
            const float x = built.at(static_cast<float>(frame) / 30).place("ship").x;
            worst = std::max(worst, std::abs(x - curve.values[frame]));
        }
        return worst;
    }

    FbxFile file;
    FbxCurve curve;
};

TEST(Clips, ThatTravelKilometersKeepTheirBoundAtTheStart) {
    const Journey journey(2500);
    BuiltScene built(journey.file.binary());
    EXPECT_THAT(built.build.faults, ElementsAre());
    EXPECT_LE(journey.worst_error(built), 0.000105F);
}

TEST(Clips, ThatCannotKeepTheirBoundSayByHowMuchAndWhatToSet) {
    const Journey journey(100'000);
    BuiltScene built(journey.file.binary());
    ASSERT_THAT(built.build.faults, ElementsAre("clip-imprecise a.fbx"));
    const std::string& message = built.build.messages;
    const float millimeters = std::stof(message.substr(message.find("up to ") + 6));
    EXPECT_LE(journey.worst_error(built) * 1000, millimeters);
    EXPECT_GT(journey.worst_error(built) * 1000, millimeters / 2);

    const std::size_t advice = message.find("clip-error-mm");
    const std::string rule = message.substr(advice, message.find(" in a rule") - advice);
    EXPECT_THAT(BuiltScene(journey.file.binary(), rule).build.faults, ElementsAre());
}

TEST(Clips, KeepTheirBoundWhereManyBlendShapesMoveOneVertex) {
    FbxFile file;
    const FbxId deformer = file.add("Deformer", "shapes", "BlendShape");
    file.connect(deformer, add_square(file, file.node("face")));
    const FbxId layer = file.take("talk", 0, 2);
    std::mt19937 random(1);
    std::vector<float> heights(61);
    for (int shape = 0; shape < 40; ++shape) {
        const FbxId channel = file.add("Deformer", std::to_string(shape), "BlendShapeChannel");
        file.connect(channel, deformer);
        file.connect(file.add("Geometry", "", "Shape", {},
                              {{"Indexes", {Integers{2}}}, {"Vertices", {Reals{0, 0, 0.05}}}}),
                     channel);
        FbxCurve curve;
        for (std::size_t frame = 0; frame < heights.size(); ++frame) {
            curve.seconds.push_back(static_cast<double>(frame) / 30);
            curve.values.push_back(static_cast<float>(random() % 10'000) / 100);
            heights[frame] += curve.values.back() / 100 * 0.05F;
        }
        file.animate(layer, channel, "DeformPercent", {{"DeformPercent", curve}});
    }
    BuiltScene built(file.binary());
    EXPECT_THAT(built.build.faults, ElementsAre());
    for (std::size_t frame = 0; frame < heights.size(); ++frame) {
        EXPECT_NEAR(built.at(static_cast<float>(frame) / 30).moved({1, 1, 0}).z, heights[frame],
                    0.0001);
    }
}

TEST(Clips, AreCutByFramesAndThinnedToSomeJointsByRule) {
    const Chain chain(1);
    BuiltScene cut(chain.file.binary(), "clips = { Rise = [0, 30], fall = [40, 70] }");
    EXPECT_THAT(cut.project.names("clip"), ElementsAre("a:fall", "a:rise"));
    EXPECT_FLOAT_EQ(cut.packs().get(ClipId("a:fall"))->duration(), 1);
    EXPECT_THAT(cut.at(0.5F, "a:fall").moved({1, 0, 0}), is_near(chain.tip_at(55)));

    const BuiltScene thinned(chain.file.binary(), "joints = ['link9|**', 'Link2']");
    EXPECT_EQ(thinned.packs().get(ClipId("a:wave"))->tracks().size(), 4);
}

TEST(Clips, ThatARuleCannotMakeAreErrorsThatSayWhy) {
    Chain chain(1);
    chain.file.node("link3");
    const auto messages = [&](const char* rule) {
        return BuiltScene(chain.file.binary(), rule).build.messages;
    };
    EXPECT_THAT(messages("clips = { run = [60, 80] }"), HasSubstr("has 0 to 70"));
    EXPECT_THAT(messages("clips = { run = [1, 2] }\ntake = 'wav'"),
                HasSubstr("did you mean \"wave\""));
    EXPECT_THAT(messages("joints = 'lnik11'"), HasSubstr("did you mean \"link11\""));
    EXPECT_THAT(messages("joints = 'link3'"),
                HasSubstr("may be |link0|link1|link2|link3 or |link3"));
    EXPECT_THAT(
        Project("[[rule]]\nmatch = '*'\nclips = { run = [9, 2] }").run({"kiln", "build"}).errors,
        HasSubstr("kiln.toml:3"));
}

TEST(Clips, InAFileOfTheirOwnPlayOnASkeletonThatGainedAJoint) {
    FbxFile motion;
    const FbxId elbow = motion.node("mocap:elbow", motion.node("mocap:shoulder"), {at(1, 0, 0)});
    motion.animate(motion.take("bend", 0, 1), elbow, "Lcl Rotation", {{"Z", {{0, 1}, {0, 90}}}});
    Arm arm;
    arm.file.node("thumb", arm.elbow, {at(2, 0, 0)}, "LimbNode");
    BuiltScene built(Files{{"arm.fbx", arm.file.binary()}, {"motion.fbx", motion.binary()}});
    EXPECT_THAT(built.at(1, "motion:bend").place("thumb"), is_near({1, 2, 0}, 0.001F));
}

}  // namespace
}  // namespace kiln::testing
