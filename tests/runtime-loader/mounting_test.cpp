// Packs over packs, and entries that are not stored plainly.
#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <memory>

#include "formats/pack/manifest_entry.h"
#include "formats/pack/patch.h"
#include "formats/pack/storage.h"
#include "kiln/language_buffer.h"
#include "kiln/localized.h"
#include "kiln/raw.h"
#include "kiln/zstd_decoder.h"
#include "tests/runtime-loader/allocation_counter.h"
#include "tests/runtime-loader/sample_packs.h"

namespace kiln::testing {
namespace {

using formats::OwnedEntry;

OwnedEntry raw(const std::string& name, std::string_view text, Storage storage = Storage::kPlain) {
    const Bytes bytes = bytes_of(text);
    return {Kind::kRaw, Raw::kVersion, name, Buffer(bytes.begin(), bytes.end()), storage};
}

class Mounting : public ::testing::Test {
protected:
    Pack mount(const std::vector<OwnedEntry>& entries) {
        return packs.emplace_back(*Pack::open(files.emplace_back(formats::write_pack(entries))));
    }

    formats::Build release(const std::vector<OwnedEntry>& entries) {
        const Pack pack = mount(entries);
        files.push_back(formats::write_manifest({{"a.kpak", pack}}, LanguageId("en")));
        return {*Manifest::open_file(files.back()), PackSet(std::span(packs).last(1))};
    }

    void SetUp() override { packs.reserve(16); }

    std::deque<Buffer> files;
    std::vector<Pack> packs;
};

TEST_F(Mounting, ASharedEntryKeepsItsBytesWhenTheOriginalIsReplaced) {
    const OwnedEntry original = raw("a", "old");
    mount({original, formats::shared_entry("b", original.view())});
    mount({raw("a", "new")});
    EXPECT_EQ(text_of(PackSet(packs).get(Id<Raw>("a"))->bytes), "new");
    EXPECT_EQ(text_of(PackSet(packs).get(Id<Raw>("b"))->bytes), "old");
}

TEST_F(Mounting, ASharedEntryThatLeadsToNoBytesIsAnError) {
    const OwnedEntry removed = raw("gone", "", Storage::kRemoved);
    mount({removed, formats::shared_entry("a", removed.view()),
           formats::shared_entry("b", raw("elsewhere", "x").view()),
           formats::shared_entry("itself", raw("itself", "x").view()),
           raw("short", "x", Storage::kShared)});
    for (const char* name : {"gone", "a", "b", "itself", "short"}) {
        EXPECT_FALSE(PackSet(packs).find(Kind::kRaw, Id<Raw>(name).value)) << name;
    }
}

TEST_F(Mounting, ALanguagesDamagedSharedEntryIsAnErrorAndNotTheSourceLanguages) {
    const OwnedEntry french = raw("sign@fr", "Mine!");
    const formats::Build build = release(
        {sample_strings("en", "hits", "the wolf"), sample_strings("de", "trifft", "den Wolf"),
         raw("sign", "The mine"), french, formats::shared_entry("sign@de", french.view())});
    const LocalizedPacks german(build.packs, build.manifest, LanguageId("de"));
    ASSERT_EQ(text_of(german.get(RawId("sign"))->bytes), "Mine!");

    const Bytes reference = packs[0].find(Kind::kRaw, hash_name("sign@de"))->bytes;
    files[0][reference.data() - files[0].data()] ^= std::byte{1};
    EXPECT_EQ(german.get(RawId("sign")).error(), Error::kDamaged);
}

TEST_F(Mounting, MoreTablesThanTheBufferHoldsLeaveTheOldLanguage) {
    Buffer memory(1 << 20);
    LanguageBuffer strings(memory);
    for (std::size_t count = 1; count <= LanguageBuffer::kMostLayers; ++count) {
        mount({sample_strings("en", "hits", "wolf " + std::to_string(count))});
        ASSERT_EQ(strings.load(PackSet(packs), LanguageId("en")), Error::kNone);
    }
    mount({sample_strings("en", "hits", "wolf 9")});
    EXPECT_EQ(strings.load(PackSet(packs), LanguageId("en")), Error::kBufferTooSmall);
    std::array<char, 16> line{};
    EXPECT_EQ(strings.format(kWolf, line).text, "wolf 8");
}

TEST_F(Mounting, APatchsManifestTellsWhereItsTablesLie) {
    const OwnedEntry english = sample_strings("en", "hits", "the wolf");
    const formats::Build old = release({english, sample_strings("de", "trifft", "Wolf")});
    const formats::Build now = release({english, sample_strings("de", "trifft", "den Wolf")});
    Buffer patch = formats::make_patch(old, now, "1.kpak").bytes;
    const Manifest manifest = *Manifest::open_file(patch);
    EXPECT_EQ(manifest.find_language(LanguageId("en"))->file, "");
    const Language german = *manifest.find_language(LanguageId("de"));
    EXPECT_EQ(german.file, "1.kpak");

    const auto read = [](void* file, std::uint64_t offset, std::span<std::byte> into) {
        std::copy_n(static_cast<std::byte*>(file) + offset, into.size(), into.begin());
        return true;
    };
    Buffer memory(manifest.language_buffer_size());
    LanguageBuffer strings(memory);
    ASSERT_EQ(strings.load(german, {read, patch.data()}), Error::kNone);
    std::array<char, 16> line{};
    EXPECT_EQ(strings.format(kWolf, line).text, "den Wolf");
}

TEST(Unpacking, AllocatesNothingAndNeverGivesWrongBytes) {
    const std::string text = std::string(300, 'a') + "the end";
    OwnedEntry packed = raw("a", text);
    formats::compress(packed);
    ASSERT_EQ(packed.storage, Storage::kZstd);
    const auto zstd = std::make_unique<ZstdDecoder>();
    Buffer memory(1024);
    const auto open = [&] {
        return open_entry<Raw>(*unpack(packed.view(), memory, zstd->decoder()));
    };

    const std::size_t before = allocation_count();
    const Raw whole = *open();
    EXPECT_EQ(allocation_count(), before);
    EXPECT_EQ(text_of(whole.bytes), text);

    // The checksum of the stored bytes is made to match, so only the inner one can tell.
    for (std::byte& byte : packed.bytes) {
        byte ^= std::byte{0x10};
        const Result<Raw> forged = open();
        EXPECT_TRUE(!forged || text_of(forged->bytes) == text);
        byte ^= std::byte{0x10};
    }
}

}  // namespace
}  // namespace kiln::testing
