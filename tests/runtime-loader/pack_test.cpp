#include <gtest/gtest.h>
#include <xxhash.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <random>

#include "formats/pack/manifest_entry.h"
#include "kiln/checksum.h"
#include "kiln/mapped_packs.h"
#include "kiln/scene.h"
#include "kiln/string_table.h"
#include "kiln/texture.h"
#include "kiln/verify.h"
#include "tests/runtime-loader/sample_packs.h"

namespace kiln::testing {
namespace {

TEST(Checksum, AgreesWithTheReferenceHoweverTheBytesAreCut) {
    std::mt19937 random(1);
    for (std::size_t size = 0; size < 300; ++size) {
        Buffer bytes(size);
        for (std::byte& byte : bytes) {
            byte = static_cast<std::byte>(random());
        }
        Checksum sum;
        for (Bytes rest = bytes; !rest.empty();) {
            const std::size_t piece = std::min<std::size_t>(random() % 70, rest.size());
            sum.add(rest.first(piece));
            rest = rest.subspan(piece);
        }
        EXPECT_EQ(sum.finish(), XXH64(bytes.data(), size, 0)) << size;
        EXPECT_EQ(checksum(bytes), XXH64(bytes.data(), size, 0)) << size;
    }
}

// Games hold these values. The expected one was computed apart from the loader.
TEST(Id, IsFixedForEverAndIgnoresAsciiCase) {
    static_assert(TextureId("Walls/Brick") == TextureId("walls/brick"));
    EXPECT_EQ(hash_name("walls/brick"), 0xb1c4836f33f5e194);
}

TEST(Pack, FindsEachEntryByKindAndNameWithoutCopying) {
    const Buffer bytes = sample_pack();
    const Result<Pack> pack = Pack::open(bytes);
    ASSERT_TRUE(pack);
    const Bytes pixels = pack->get(TextureId("wall"))->mip(0).bytes;
    EXPECT_TRUE(pixels.data() > bytes.data() && pixels.data() < bytes.data() + bytes.size());
    EXPECT_EQ(pack->find(Kind::kScene, hash_name("arm"))->name, "arm");
    EXPECT_EQ(pack->get(SceneId("wall")).error(), Error::kNotFound);
    EXPECT_EQ(pack->get(TextureId("floor")).error(), Error::kNotFound);
    EXPECT_EQ(verify(*pack), Error::kNone);
}

TEST(Pack, MayBeEmpty) {
    const Buffer bytes = formats::write_pack(std::vector<Entry>());
    EXPECT_EQ(verify(*Pack::open(bytes)), Error::kNone);
    EXPECT_EQ(Pack::open(bytes)->get(TextureId("wall")).error(), Error::kNotFound);
}

TEST(Pack, DoesNotDependOnTheOrderOfItsEntries) {
    EXPECT_EQ(formats::write_pack(std::array{sample_texture("a"), sample_texture("b")}),
              formats::write_pack(std::array{sample_texture("b"), sample_texture("a")}));
}

TEST(Pack, RefusesOtherFilesAndMisalignedMemory) {
    EXPECT_EQ(Pack::open({}).error(), Error::kNotAPack);
    EXPECT_EQ(Pack::open(Buffer(100)).error(), Error::kNotAPack);
    Buffer shifted(8);
    append(shifted, sample_pack());
    EXPECT_EQ(Pack::open(Bytes(shifted).subspan(8)).error(), Error::kMisaligned);
}

TEST(Pack, TellsNewerDataFromDamage) {
    Buffer newer = sample_pack();
    newer[4] = std::byte{2};
    EXPECT_EQ(Pack::open(newer).error(), Error::kTooNew);

    formats::OwnedEntry texture = sample_texture();
    ++texture.version;
    formats::OwnedEntry unknown = sample_texture();
    unknown.kind = static_cast<Kind>(999);
    const Buffer bytes = formats::write_pack(std::array{texture, unknown, sample_texture("old")});
    EXPECT_EQ(Pack::open(bytes)->get(TextureId("wall")).error(), Error::kTooNew);
    EXPECT_EQ(verify(unknown.view()), Error::kTooNew);
    EXPECT_TRUE(Pack::open(bytes)->get(TextureId("old")));
}

TEST(PackSet, TakesANameFromTheLaterPack) {
    const Buffer base = sample_pack();
    const Buffer patch = formats::write_pack(std::array{sample_strings("en", "", "")});
    const std::array packs{*Pack::open(base), *Pack::open(patch)};
    EXPECT_EQ(*PackSet(packs).get(LanguageId("en"))->find(kWolf), "");
    EXPECT_TRUE(PackSet(packs).get(TextureId("wall")));
}

class Folder : public ::testing::Test {
protected:
    Folder() {
        std::filesystem::create_directories(path);
        write("a.kpak", pack);
        write("kiln.manifest", manifest);
    }
    ~Folder() override {
        mapped.close();  // Windows removes no file that is mapped.
        std::filesystem::remove_all(path);
    }

    void write(const std::string& name, Bytes bytes) const {
        std::ofstream(path / name, std::ios::binary) << text_of(bytes);
    }

    std::filesystem::path path =
        ::testing::TempDir() + "kiln-" + std::to_string(std::random_device()());
    Buffer pack = sample_pack();
    Buffer manifest = formats::write_manifest({{"a.kpak", *Pack::open(pack)}}, LanguageId("en"));
    std::array<Pack, 2> slots;
    MappedPacks mapped{slots};
};

TEST_F(Folder, ListsTheSourceLanguageFirstAndTheLargestSizes) {
    ASSERT_EQ(mapped.open(path.string()), Error::kNone);
    const Manifest& listed = mapped.manifest();
    ASSERT_EQ(listed.language_count(), 2);
    EXPECT_EQ(listed.language(0).tag, "en");
    EXPECT_EQ(listed.language_buffer_size(),
              sample_strings("de", "trifft", "den großen Wolf").bytes.size());
    EXPECT_EQ(listed.format_buffer_size(), 116);
    EXPECT_TRUE(mapped.packs().get(TextureId("wall")));
}

TEST_F(Folder, MatchesAPlayersLocale) {
    const Manifest listed = *Manifest::open_file(manifest);
    EXPECT_EQ(listed.match_language("de_AT.UTF-8")->tag, "de");
    EXPECT_EQ(listed.match_language("EN")->tag, "en");
    EXPECT_EQ(listed.match_language("fr-FR").error(), Error::kNotFound);
    EXPECT_EQ(listed.match_language(std::string(500, '-')).error(), Error::kNotFound);
}

TEST_F(Folder, RefusesAPackThatTheManifestDoesNotList) {
    write("a.kpak", formats::write_pack(std::array{sample_texture()}));
    EXPECT_EQ(mapped.open(path.string()), Error::kDamaged);
    EXPECT_TRUE(mapped.packs().packs().empty());
}

TEST_F(Folder, TellsOfAMissingPackAndOfTooFewSlots) {
    EXPECT_EQ(MappedPacks({}).open(path.string()), Error::kBufferTooSmall);
    std::filesystem::remove(path / "a.kpak");
    EXPECT_EQ(mapped.open(path.string()), Error::kNotFound);
}

TEST_F(Folder, RefusesAManifestThatLeadsOutOfIt) {
    const Buffer escaping = formats::write_manifest({{"../a.kpak", *Pack::open(pack)}}, {});
    EXPECT_EQ(Manifest::open_file(escaping).error(), Error::kDamaged);
}

}  // namespace
}  // namespace kiln::testing
