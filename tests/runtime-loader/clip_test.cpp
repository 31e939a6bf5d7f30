#include <gtest/gtest.h>

#include <random>

#include "kiln/clip.h"
#include "pipeline/kinds/scene/entry/clip_entry.h"

namespace kiln::testing {
namespace {

TEST(ClipCurves, OfAnyLengthComeBackWithinHalfAStep) {
    std::mt19937 random(1);
    for (std::uint32_t intervals = 1; intervals <= 100; ++intervals) {
        pipeline::SampledClip sampled{.duration = 1, .intervals = intervals};
        for (const float step : {0.001F, 0.3F, 40.0F}) {
            std::vector<float> values{0};
            while (values.size() <= intervals) {
                values.push_back(values.back() + static_cast<float>(random() % 2001) / 100 - 10);
            }
            sampled.channels.push_back({ChannelId("a"), {values, step}});
        }
        const formats::OwnedEntry entry = pipeline::clip_entry("clip", sampled);
        const Clip clip = *Clip::open(entry.bytes);
        for (std::uint32_t sample = 0; sample <= intervals; ++sample) {
            ClipSampler sampler = ClipSampler::at_sample(clip, sample);
            for (std::size_t index = 0; index < sampled.channels.size(); ++index) {
                const pipeline::SampledCurve& curve = sampled.channels[index].curve;
                ASSERT_NEAR(sampler.next(clip.channels()[index]), curve.values[sample],
                            curve.step * 0.55F)
                    << intervals;
            }
        }
    }
}

}  // namespace
}  // namespace kiln::testing
