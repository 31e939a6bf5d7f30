// Entries with grown headers when they are compressed, shared and patched.
#include <gmock/gmock.h>

#include <deque>

#include "formats/pack/entry_builder.h"
#include "formats/pack/manifest_entry.h"
#include "formats/pack/patch.h"
#include "formats/pack/patch_needs.h"
#include "formats/pack/storage.h"
#include "kiln/sprite.h"
#include "tests/runtime-loader/sample_packs.h"

namespace kiln::testing {
namespace {

using formats::OwnedEntry;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct GrownSpriteHeader : layout::SpriteHeader {
    std::uint32_t loops = 0;
    std::uint32_t speed = 0;
};

OwnedEntry sprite(const std::string& name, std::uint32_t loops, std::uint32_t speed = 0) {
    auto builder = formats::EntryBuilder::with_header<GrownSpriteHeader>();
    const GrownSpriteHeader header{{builder.add(std::vector<SpriteFrame>(20))}, loops, speed};
    return builder.finish<Sprite>(name, header);
}

OwnedEntry compressed(OwnedEntry entry) {
    formats::compress(entry);
    EXPECT_EQ(entry.storage, Storage::kZstd);
    return entry;
}

class PatchNeeds : public ::testing::Test {
protected:
    formats::Build build_of(const std::vector<OwnedEntry>& entries) {
        const Pack& pack =
            packs.emplace_back(*Pack::open(files.emplace_back(formats::write_pack(entries))));
        files.push_back(formats::write_manifest({{"a.kpak", pack}}, {}));
        return {*Manifest::open_file(files.back()), PackSet({&pack, 1})};
    }

    std::vector<std::string> reasons(const std::vector<OwnedEntry>& old_entries,
                                     const std::vector<OwnedEntry>& new_entries) {
        const formats::Build old = build_of(old_entries);
        const Buffer patch = formats::make_patch(old, build_of(new_entries), "1.kpak").bytes;
        return formats::reasons_to_recompile({old.packs, old.manifest.buffer_sizes()},
                                             *Pack::open(patch));
    }

    std::deque<Buffer> files;
    std::deque<Pack> packs;
};

TEST_F(PatchNeeds, NothingForEntriesThatTheFirstReleaseReads) {
    EXPECT_THAT(reasons({sample_texture()}, {sprite("coin", 0)}), IsEmpty());
}

TEST_F(PatchNeeds, ANewLoaderForAFieldThatTheOldBuildDoesNotUse) {
    EXPECT_THAT(reasons({sprite("coin", 0)}, {sprite("coin", 1), sprite("key", 2)}),
                ElementsAre(HasSubstr("the sprite coin (and 1 more) has a newer layout")));
    EXPECT_THAT(reasons({sprite("coin", 1)}, {compressed(sprite("coin", 1, 1))}),
                ElementsAre(HasSubstr("the sprite coin has a newer layout")));
    EXPECT_THAT(reasons({compressed(sprite("coin", 1, 1))}, {sprite("key", 2)}), IsEmpty());
}

TEST_F(PatchNeeds, ANewLoaderForAHigherVersionOrAnotherKind) {
    OwnedEntry raised = sample_texture();
    ++raised.version;
    OwnedEntry other = sample_texture("other");
    other.kind = static_cast<Kind>(999);
    EXPECT_THAT(reasons({sample_texture()}, {raised, other}),
                ElementsAre(HasSubstr("wall has a newer"), HasSubstr("other has a newer")));
}

TEST_F(PatchNeeds, ALargerBufferForALongerLanguage) {
    const OwnedEntry brief = sample_strings("en", "hits", "wolf");
    const OwnedEntry lengthy = sample_strings("en", "hits", "the big bad wolf");
    EXPECT_THAT(reasons({brief}, {lengthy}),
                ElementsAre(HasSubstr("kLanguageBufferSize"), HasSubstr("kFormatBufferSize")));
    EXPECT_THAT(reasons({lengthy}, {brief}), IsEmpty());
}

using Storing = PatchNeeds;

TEST_F(Storing, KeepsAGrownHeaderThatIsCompressedAndShared) {
    const OwnedEntry coin = compressed(sprite("coin", 7));
    const PackSet set = build_of({coin, formats::shared_entry("twin", coin.view())}).packs;
    Buffer memory;
    const Entry twin = *formats::unpack(*set.find(Kind::kSprite, hash_name("twin")), memory);
    EXPECT_EQ(layout::read_header<GrownSpriteHeader>(twin.bytes)->loops, 7);
    EXPECT_EQ(open_entry<Sprite>(twin).error(), Error::kTooNew);
}

}  // namespace
}  // namespace kiln::testing
