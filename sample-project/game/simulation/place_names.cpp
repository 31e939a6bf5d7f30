#include "simulation/place_names.h"

#include <cctype>

namespace demo {
namespace {

constexpr int kSyllables = 3;

struct Seed {
    std::array<std::uint16_t, 3> words{0x4b69, 0x6c6e, 0x2031};

    std::uint16_t next() {
        words = {words[1], words[2], static_cast<std::uint16_t>(words[0] + words[1] + words[2])};
        return words[2];
    }
};

}  // namespace

PlaceName name_of_place(std::size_t index, const Content& content) {
    Seed seed;
    for (std::size_t skipped = 0; skipped < index * kSyllables; ++skipped) {
        seed.next();
    }
    PlaceName name;
    for (int count = 0; count < kSyllables && !content.syllables.empty(); ++count) {
        // The low bits of such a sequence repeat soon.
        const auto& syllable = content.syllables[(seed.next() >> 8) % content.syllables.size()];
        for (const char letter : content.syllables.text(syllable.letters)) {
            const auto capital =
                static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
            name.letters.add(name.letters.empty() ? capital : letter);
        }
    }
    return name;
}

}  // namespace demo
