// A real kind's view would lie in runtime-loader/include/kiln/.
#pragma once

#include <cstring>

#include "kiln/pack.h"

namespace kiln {

class Toy {
public:
    static constexpr Kind kKind = Kind::kToy;
    static constexpr std::uint16_t kVersion = 1;

    static Result<Toy> open(Bytes entry) {
        Toy toy;
        if (entry.size() != sizeof toy.grams) {
            return Error::kDamaged;
        }
        std::memcpy(&toy.grams, entry.data(), sizeof toy.grams);
        return toy;
    }

    std::uint32_t grams = 0;
};

}  // namespace kiln
