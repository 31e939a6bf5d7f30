#include "formats/assimp/3ds/chunks.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

#include "formats/bytes/format_error.h"

namespace kiln::formats::studio {
namespace {

/// Returns the artists' name for a chunk that is not read.
std::string describe(std::uint16_t tag) {
    static const std::map<std::uint16_t, const char*> kNames{
        {0x1101, "the background image"},
        {0x2201, "the fog"},
        {0x2301, "the distance cue"},
        {0x2303, "the layered fog"},
        {0x4013, "the matte setting"},
        {0x4190, "the box mapping"},
        {0x4651, "the rectangular shape"},
        {0x4653, "the projected image"},
        {0x4654, "the list of excluded objects"},
        {0xa088, "the face mapping"},
        {0xa310, "the automatic reflection"},
        {0xa33e, "a mask"},
        {0xa340, "a mask"},
        {0xa342, "a mask"},
        {0xa344, "a mask"},
        {0xa346, "a mask"},
        {0xa348, "a mask"},
        {0xa34a, "a mask"},
        {0xa34c, "a mask"}};
    return kNames.contains(tag) ? kNames.at(tag) : fmt::format("the chunk {:04X}", tag);
}

}  // namespace

double Values::real() { return std::bit_cast<float>(little_endian(4)); }

glm::dvec3 Values::vector() { return {real(), real(), real()}; }

std::string Values::text() {
    std::string read;
    for (std::uint8_t letter = byte(); letter != 0; letter = byte()) {
        read += static_cast<char>(letter);
    }
    return read;
}

Chunks::Chunks(Bytes content) {
    constexpr std::size_t kHeaderSize = 6;
    for (Values values(content); values.remaining() >= kHeaderSize;) {
        const auto tag = static_cast<Tag>(values.word());
        const std::size_t size =
            std::max<std::size_t>(values.little_endian(4), kHeaderSize) - kHeaderSize;
        if (const Bytes inner = values.take(size); tag != Tag{}) {
            chunks_.push_back({tag, inner});
        }
    }
}

bool Chunks::has(Tag tag) const { return std::ranges::count(chunks_, tag, &Chunk::tag) > 0; }

Bytes Chunks::operator[](Tag tag) const {
    const auto found = std::ranges::find(chunks_, tag, &Chunk::tag);
    return found != chunks_.end() ? found->content : Bytes();
}

double Chunks::real(Tag tag, double absent) const {
    return has(tag) ? Values((*this)[tag]).real() : absent;
}

glm::dvec3 Chunks::color(double absent) const {
    for (const auto& [tag, content] : chunks_) {
        Values values(content);
        if (tag == Tag::kColorFloat || tag == Tag::kLinearColorFloat) {
            return values.vector();
        }
        if (tag == Tag::kColorBytes || tag == Tag::kLinearColorBytes) {
            return glm::dvec3{values.byte(), values.byte(), values.byte()} / 255.0;
        }
    }
    return glm::dvec3(absent);
}

double Chunks::percentage(double absent) const {
    if (has(Tag::kIntPercentage)) {
        return static_cast<std::int16_t>(Values((*this)[Tag::kIntPercentage]).word()) / 100.0;
    }
    // Exporters disagree on whether the whole is 1 or 100.
    const double share = real(Tag::kFloatPercentage, absent);
    return share > 1 ? share / 100 : share;
}

void Chunks::omit_others(std::initializer_list<Tag> read,
                         std::initializer_list<std::uint16_t> without_effect,
                         const std::string& owner, std::vector<std::string>& omissions) const {
    for (const Chunk& chunk : chunks_) {
        const auto number = static_cast<std::uint16_t>(chunk.tag);
        if (std::ranges::count(read, chunk.tag) + std::ranges::count(without_effect, number) == 0) {
            omissions.push_back(
                fmt::format("{} of {} is left out; Kiln does not read that part of 3DS",
                            describe(number), owner));
        }
    }
}

}  // namespace kiln::formats::studio
