// Headers that have grown, as a later Kiln's will, against entries and loaders that have not.
#include <gtest/gtest.h>

#include <array>

#include "formats/pack/entry_builder.h"
#include "formats/pack/manifest_entry.h"
#include "kiln/language_buffer.h"
#include "kiln/texture.h"
#include "kiln/verify.h"
#include "tests/runtime-loader/sample_packs.h"

namespace kiln::testing {
namespace {

using formats::EntryBuilder;
using formats::OwnedEntry;
using layout::read_header;

struct MipExtra {
    float bias = 0.5F;
};

// Each adds a multiple of 8 bytes, and so has no padding whatever the real header gains.
struct GrownHeader : layout::TextureHeader {
    std::uint32_t layers = 1;
    std::uint32_t reserved_too = 0;
    layout::Parallel<MipExtra> mip_extras;
    layout::Array<std::uint16_t> faces;
};

struct TwiceGrownHeader : GrownHeader {
    float depth = 2;
    float weight = 1;
};

/// Writes a texture of one pixel, as a Kiln with this header would.
template <class Header>
OwnedEntry one_pixel(Header header, const std::vector<MipExtra>& extras = {}) {
    auto builder = EntryBuilder::with_header<Header>();
    header.width = header.height = 1;
    header.format = PixelFormat::kRgba8;
    header.usage = TextureUsage::kColor;
    header.mips = builder.add(std::vector{builder.add(Buffer(4, std::byte{9}), kAlignment)});
    if constexpr (std::is_base_of_v<GrownHeader, Header>) {
        header.mip_extras = builder.add_parallel(extras);
        header.faces = builder.add_optional(std::vector<std::uint16_t>());
    }
    return builder.template finish<Texture>("dot", header);
}

GrownHeader with_layers(std::uint32_t layers) {
    GrownHeader header;
    header.layers = layers;
    return header;
}

TEST(GrownHeader, ChangesNoByteOfAnEntryThatLeavesItsNewFieldsAlone) {
    const OwnedEntry grown = one_pixel(TwiceGrownHeader(), {MipExtra()});
    EXPECT_EQ(grown.bytes, one_pixel(layout::TextureHeader()).bytes);
    EXPECT_EQ(grown.version, Texture::kVersion);
}

TEST(GrownHeader, KeepsItsOldAndNewFields) {
    const OwnedEntry entry = one_pixel(with_layers(6));
    const GrownHeader header = *read_header<GrownHeader>(entry.bytes);
    EXPECT_EQ(header.layers, 6);
    EXPECT_EQ(header.format, PixelFormat::kRgba8);
    EXPECT_EQ(item(entry.bytes, item(entry.bytes, header.mips, 0), 3), std::byte{9});
    // Zero is not this field's default, and so must not be taken for a missing tail.
    EXPECT_EQ(read_header<GrownHeader>(one_pixel(with_layers(0)).bytes)->layers, 0);
}

TEST(GrownHeader, IsTooNewForALoaderThatLacksAFieldThatItSets) {
    const OwnedEntry entry = one_pixel(with_layers(6));
    EXPECT_EQ(open_entry<Texture>(entry.view()).error(), Error::kTooNew);
    EXPECT_EQ(verify(entry.view()), Error::kTooNew);
    // Kiln 0.1 knows no sized header, and calls any version above 1 too new.
    EXPECT_GT(entry.version, 1);

    TwiceGrownHeader deep;
    deep.depth = 3;
    EXPECT_EQ(read_header<GrownHeader>(one_pixel(deep).bytes).error(), Error::kTooNew);
}

TEST(GrownHeader, IsReadByEveryLoaderThatHasTheFieldsThatItSets) {
    const OwnedEntry by_later = one_pixel(TwiceGrownHeader{with_layers(6)});
    EXPECT_EQ(read_header<GrownHeader>(by_later.bytes)->layers, 6);

    const auto from_earlier = read_header<TwiceGrownHeader>(one_pixel(with_layers(6)).bytes);
    EXPECT_EQ(from_earlier->layers, 6);
    EXPECT_EQ(from_earlier->depth, 2);
}

TEST(GrownHeader, IsDamagedIfItsStatedSizeCannotBeRight) {
    const auto error_for = [](std::size_t room, std::uint32_t stated_size) {
        Buffer bytes = one_pixel(with_layers(6)).bytes;
        bytes.resize(room);
        append_value(bytes, stated_size);
        return read_header<GrownHeader>(bytes).error();
    };
    EXPECT_EQ(error_for(80, 40), Error::kNone);
    EXPECT_EQ(error_for(39, 40), Error::kDamaged) << "longer than the entry";
    EXPECT_EQ(error_for(80, 35), Error::kDamaged) << "shorter than 0.1 wrote it";
}

TEST(ParallelArray, ReadsAsDefaultsWhereItHasNoItem) {
    const OwnedEntry entry = one_pixel(GrownHeader(), {{0.5F}, {-1}, {0.5F}});
    const auto extras = read_header<GrownHeader>(entry.bytes)->mip_extras;
    EXPECT_EQ(extras.count, 2);
    EXPECT_EQ(item(entry.bytes, extras, 0).bias, 0.5F);
    EXPECT_EQ(item(entry.bytes, extras, 1).bias, -1);
    EXPECT_EQ(item(entry.bytes, extras, 2).bias, 0.5F);
}

TEST(ParallelArray, NestsForRecordsWithinRecords) {
    struct Header {
        layout::Parallel<layout::Parallel<MipExtra>> extras;
    };
    auto builder = EntryBuilder::with_header<Header>();
    const std::vector inner{builder.add_parallel<MipExtra>({{}}),
                            builder.add_parallel<MipExtra>({{}, {7}})};
    const Buffer bytes = builder.finish<Texture>("", Header{builder.add_parallel(inner)}).bytes;
    const auto extras = read_header<Header>(bytes)->extras;
    EXPECT_EQ(item(bytes, item(bytes, extras, 1), 1).bias, 7);
    EXPECT_EQ(item(bytes, item(bytes, extras, 0), 1).bias, 0.5F);
    EXPECT_EQ(item(bytes, item(bytes, extras, 9), 0).bias, 0.5F);
}

TEST(NewHeader, AlwaysStatesItsSize) {
    struct Header {
        std::uint32_t count = 3;
    };
    const Buffer bytes = EntryBuilder::with_header<Header>().finish<Texture>("", Header()).bytes;
    EXPECT_EQ(text_of(bytes), std::string_view("KSIZED\0\xff\0\0\0\0", 12));
    EXPECT_EQ(read_header<Header>(bytes)->count, 3);
    EXPECT_EQ(read_header<Header>(Buffer(12)).error(), Error::kDamaged);
}

TEST(BareHeader, IsNotMistakenForTheMarkOfASizedOne) {
    const layout::StringsHeader header{std::bit_cast<LanguageId>(layout::kSizedHeaderMark)};
    auto builder = EntryBuilder::with_header<layout::StringsHeader>();
    const Buffer bytes = builder.finish<StringTable>("", header).bytes;
    EXPECT_EQ(read_header<layout::StringsHeader>(bytes)->language, header.language);
}

struct PaddedAtItsEnd {
    std::uint64_t id = 0;
    std::uint32_t count = 0;
};
static_assert(!formats::HasNoPadding<PaddedAtItsEnd> && formats::HasNoPadding<GrownHeader>);

/// Rewrites a string table with a sized header, which has so many bytes more than today's.
OwnedEntry sized_strings(std::uint32_t unknown_bytes) {
    OwnedEntry entry = sample_strings("de", "trifft", "den Wolf");
    const auto header = *read_header<layout::StringsHeader>(entry.bytes);
    std::ranges::copy(std::as_bytes(std::span(layout::kSizedHeaderMark)), entry.bytes.begin());
    append_value(entry.bytes, header);
    append(entry.bytes, Buffer(unknown_bytes, std::byte{1}));
    append_value(entry.bytes, static_cast<std::uint32_t>(sizeof header + unknown_bytes));
    entry.version |= layout::kHasSizedHeader;
    return entry;
}

Error load_by_offset(LanguageBuffer& strings, OwnedEntry entry) {
    const Language language{.size = static_cast<std::uint32_t>(entry.bytes.size()),
                            .version = entry.version,
                            .checksum = entry.view().checksum};
    const auto read = [](void* file, std::uint64_t offset, std::span<std::byte> into) {
        std::copy_n(static_cast<std::byte*>(file) + offset, into.size(), into.begin());
        return true;
    };
    return strings.load(language, {read, entry.bytes.data()});
}

TEST(SizedHeader, OfALanguageIsJudgedBeforeTheBufferIsTouched) {
    Buffer memory(1 << 16);
    LanguageBuffer strings(memory);
    std::array<char, 16> line{};
    ASSERT_EQ(load_by_offset(strings, sized_strings(0)), Error::kNone);
    EXPECT_EQ(load_by_offset(strings, sized_strings(4)), Error::kTooNew);
    EXPECT_EQ(strings.format(kWolf, line).text, "den Wolf");
}

TEST(SizedHeader, OfALanguageIsListedInTheManifestAndLoadedFromItsPack) {
    const Buffer bytes = formats::write_pack(std::array{sized_strings(0)});
    const Pack pack = *Pack::open(bytes);
    const Buffer manifest = formats::write_manifest({{"a.kpak", pack}}, {});
    EXPECT_EQ(Manifest::open_file(manifest)->language_buffer_size(), pack.entry(0).bytes.size());

    Buffer memory(1 << 16);
    LanguageBuffer strings(memory);
    std::array<char, 16> line{};
    ASSERT_EQ(strings.load(PackSet({&pack, 1}), LanguageId("de")), Error::kNone);
    EXPECT_EQ(strings.format(kWolf, line).text, "den Wolf");
}

}  // namespace
}  // namespace kiln::testing
