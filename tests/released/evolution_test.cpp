// A later loader, with longer headers and higher versions, against the released entries.
#include "kiln/layout/header.h"
#include "kiln/scene.h"
#include "kiln/texture.h"
#include "tests/released/release.h"

namespace kiln::testing {
namespace {

struct LaterTextureHeader : layout::TextureHeader {
    std::uint32_t layers = 1;
    float bias = -0.5F;
};

struct NodeExtra {
    float radius = 0.25F;
};

struct LaterSceneHeader : layout::SceneHeader {
    layout::Parallel<NodeExtra> node_extras;
};

TEST_F(Release01, GrownHeaderReadsAnEntryWithDefaultsAndNotWithWhatFollowsIt) {
    const Bytes entry = build.packs().find(Kind::kTexture, hash_name("art/ramp"))->bytes;
    const auto header = layout::read_header<LaterTextureHeader>(entry);
    EXPECT_EQ(header->width, 4);
    EXPECT_EQ(header->mips.count, 3);
    EXPECT_EQ(header->layers, 1);
    EXPECT_EQ(header->bias, -0.5F);
}

TEST_F(Release01, RecordsHaveDefaultsInAParallelArrayThatCameLater) {
    const Bytes entry = build.packs().find(Kind::kScene, hash_name("models/studio"))->bytes;
    const auto header = layout::read_header<LaterSceneHeader>(entry);
    EXPECT_EQ(header->nodes.count, 3);
    EXPECT_EQ(item(entry, header->node_extras, 2).radius, 0.25F);
}

TEST_F(Release01, RaisedVersionsLeaveEveryEntryReadable) {
    std::size_t count = 0;
    build.packs().for_each([&](const Entry& stored) {
        const Entry entry = *formats::unpack(stored, unpacked.emplace_back());
        EXPECT_EQ(check_entry(entry, entry.kind, 5), Error::kNone) << entry.name;
        ++count;
    });
    EXPECT_EQ(count, 25);
}

}  // namespace
}  // namespace kiln::testing
