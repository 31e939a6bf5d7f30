#pragma once

#include <string>
#include <vector>

#include "kiln/manifest.h"
#include "kiln/pack_set.h"

namespace kiln::formats {

/// What is known of the game that players have.
struct ShippedGame {
    /// Its packs, and its manifest's file as one more. Packs do not say which Kiln wrote them, so
    /// the game's loader is taken to read no more than Kiln 0.1 wrote and these hold.
    PackSet packs;

    /// The sizes that its generated header gave it.
    BufferSizes buffers;
};

/// Returns a sentence for each reason why the game may need a new executable to use the patch.
/// All the packs must have been verified.
std::vector<std::string> reasons_to_recompile(const ShippedGame& game, const Pack& patch);

}  // namespace kiln::formats
