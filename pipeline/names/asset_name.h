#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "pipeline/os/path.h"

namespace kiln::pipeline {

/// Returns the name of the asset that a source becomes. "assets/Walls/Brick.TGA" is "walls/brick".
/// A path outside assets/ gives its file's name alone. A language after an @ gets its one spelling:
/// "Sign@pt_BR.png" is "sign@pt-br".
std::string asset_name(std::string_view path);

/// Returns an asset's name from one that a person typed, in any letter case and with slashes of
/// either kind.
std::string typed_asset_name(std::string_view typed);

/// Removes a language from an asset's name: "sign@de" gives "sign". "icon@2x" stays as it is.
std::string_view without_language(std::string_view asset);

/// Returns "de" for "sign@de", or an empty text for a name without a language.
std::string_view language_of_asset(std::string_view asset);

struct NumberedName {
    std::string stem;
    std::uint64_t number = 0;
};

/// Splits off the number at the end of a name. "walk_07" and "walk/7" are both 7 of "walk", and
/// "walk7@de" is 7 of "walk@de".
NumberedName split_number(std::string_view asset);

/// Returns the asset that a companion belongs to: "rock" for the path "assets/rock.mip2.png" and
/// the mark ".mip". The result is empty if the path has no such mark.
std::string companion_of(std::string_view path, std::string_view mark);

}  // namespace kiln::pipeline
