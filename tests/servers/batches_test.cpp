#include "pipeline/driver/run/batches.h"

#include <gmock/gmock.h>

namespace kiln::pipeline {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::SizeIs;

using Counts = std::vector<std::size_t>;

/// How many steps are in each batch, for steps that last took these times.
Counts batch_sizes(const std::vector<double>& seconds, int jobs, bool has_launcher) {
    const ConverterSpec converter{};
    const Recipe recipe{.converter = &converter};
    Step step{.recipe = &recipe, .subject = "assets/a.png"};
    std::vector<StaleStep> stale;
    for (const double time : seconds) {
        stale.push_back({&step, "", static_cast<std::int64_t>(time * 1e6)});
    }
    std::vector<const StaleStep*> pointers;
    for (const StaleStep& it : stale) {
        pointers.push_back(&it);
    }
    Counts counts;
    for (const Batch& batch : make_batches(pointers, jobs, has_launcher)) {
        counts.push_back(batch.steps.size());
    }
    return counts;
}

TEST(Batches, ALongStepGoesFirstAndAlone) {
    EXPECT_THAT(batch_sizes({0.1, 0.1, 0.1, 90, 0.1, 0.1}, 2, true), ElementsAre(1, 3, 2));
}

TEST(Batches, ALauncherGetsFewerThanThisMachine) {
    const std::vector<double> seconds(100, 0.1);
    EXPECT_THAT(batch_sizes(seconds, 1, true), SizeIs(3));
    EXPECT_THAT(batch_sizes(seconds, 1, false), SizeIs(25));
}

TEST(Batches, AreShortenedToUseIdleNodesButNotBelowASecond) {
    EXPECT_THAT(batch_sizes(std::vector<double>(40, 0.45), 100, true), Each(2));
}

TEST(Batches, ALostNodeCostsAtMostAMinute) {
    EXPECT_THAT(batch_sizes(std::vector<double>(1000, 11), 2, true), Each(5));
}

}  // namespace
}  // namespace kiln::pipeline
