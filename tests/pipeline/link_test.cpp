#include <gmock/gmock.h>

#include <set>

#include "pipeline/link/collisions.h"
#include "pipeline/link/header.h"
#include "pipeline/link/pack_split.h"
#include "pipeline/names/identifiers.h"

namespace kiln::pipeline {
namespace {

using ::testing::ElementsAre;
using Split = std::set<std::vector<std::string>>;

Split split_of(int count, std::uint64_t size) {
    StepResult result{.object = Digest()};
    for (int number = 0; number < count; ++number) {
        result.outputs.push_back({Kind::kTexture, "walls/" + std::to_string(number), size});
    }
    const LinkRules rules;
    LinkSet set(rules);
    set.add("source", result);
    EXPECT_TRUE(set.finish().empty());
    Split split;
    for (const PlannedPack& pack : split_into_packs(set)) {
        std::vector<std::string> names;
        for (const LinkItem* item : pack.items) {
            names.emplace_back(item->name);
        }
        split.insert(names);
    }
    return split;
}

TEST(PackSplit, AnInsertionReplacesOnePackOfAtMostSixteenMegabytes) {
    for (int count = 400; count < 440; ++count) {
        const Split after = split_of(count + 1, 4 << 20);
        int replaced = 0;
        for (const std::vector<std::string>& pack : split_of(count, 4 << 20)) {
            EXPECT_LE(pack.size(), 4);
            replaced += after.contains(pack) ? 0 : 1;
        }
        EXPECT_LE(replaced, 1);
    }
}

TEST(PackSplit, AHugeEntryStandsAloneAndTinyOnesAreBounded) {
    EXPECT_EQ(split_of(3, 100 << 20).size(), 3);
    EXPECT_EQ(split_of(6000, 1).size(), 2);
}

TEST(LinkChecks, TwoNamesWithOneIdCollide) {
    std::vector<LinkItem> items{{7, "b", "b.png", Kind::kTexture},
                                {7, "a", "a.fbx", Kind::kScene},
                                {7, "a", "a.png", Kind::kTexture}};
    const std::vector<Diagnostic> faults = sort_and_drop_collisions(items);
    ASSERT_EQ(faults.size(), 1);
    EXPECT_EQ(faults[0].file, "b.png");
    EXPECT_THAT(faults[0].message, ::testing::HasSubstr("same id as \"a\" from a.png"));
    EXPECT_EQ(items.size(), 2);
}

std::vector<std::string> identifiers(const std::vector<NamedId>& names) {
    std::vector<std::string> found;
    for (const Constant& constant : make_constants(names)) {
        found.push_back(constant.identifier);
    }
    return found;
}

TEST(Identifiers, AreValidForAnyName) {
    EXPECT_THAT(
        identifiers({{"class", 1}, {"1/23", 2}, {"12/3", 3}, {"a\"; int x\\\n", 4}, {"壁", 5}}),
        ElementsAre("k12_3", "k1_23", "kAIntX", "kClass", "kU58C1"));
}

TEST(Identifiers, ThatWouldBeEqualAllGetTheirId) {
    EXPECT_THAT(identifiers({{"a/b", 1}, {"a_b", 2}}),
                ElementsAre("kAB_0000000000000001", "kAB_0000000000000002"));
}

TEST(BufferSizes, AreRoundedUpByAtMostAQuarterAndSeldomChange) {
    std::set<std::uint64_t> sizes;
    for (std::uint64_t size = 1 << 20; size < 2 << 20; size += 997) {
        const std::uint64_t rounded = round_up_size(size, 4096);
        EXPECT_TRUE(rounded >= size && rounded <= size + size / 4);
        sizes.insert(rounded);
    }
    EXPECT_EQ(sizes.size(), 4);
}

}  // namespace
}  // namespace kiln::pipeline
