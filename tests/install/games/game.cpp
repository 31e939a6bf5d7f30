#include <array>
#include <cstdio>

#include "kiln/language_buffer.h"
#include "kiln/mapped_packs.h"
#include "kiln_assets.h"

int main(int argc, char** argv) {
    static std::array<kiln::Pack, assets::kPackSlots> slots;
    alignas(kiln::kAlignment) static std::array<std::byte, assets::kLanguageBufferSize> memory;
    kiln::MappedPacks build(slots);
    kiln::LanguageBuffer strings(memory);
    if (argc != 2 || build.open(argv[1]) != kiln::Error::kNone ||
        strings.load(build.packs(), assets::language::kDe) != kiln::Error::kNone) {
        return 1;
    }
    std::array<char, assets::kFormatBufferSize> line{};
    const kiln::Argument player(assets::tag::kPlayer, "Ada");
    std::puts(strings.format(assets::label::kGreeting, line, {player}).text.data());
}
