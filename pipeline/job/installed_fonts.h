// `Probe::kFont`. Only a program that calls these links Fontconfig.
#pragma once

#include <optional>
#include <string>

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

struct InstalledFont {
    std::string path;
    std::uint32_t index = 0;

    /// Returns the answer to the probe, which is the same wherever the file lies.
    Digest answer(const Digest& content) const { return Hasher().add(content).add(index).finish(); }
};

/// Returns the regular face of the family of this name, or the face of this full name, such as
/// "DejaVu Sans Bold". It never returns a substitute.
std::optional<InstalledFont> find_installed_font(const std::string& name);

struct InstalledFontFile {
    Buffer bytes;
    std::uint32_t index = 0;
};

/// Reads the font that `find_installed_font` finds, and notes the answer as a dependency of the
/// conversion.
std::optional<InstalledFontFile> read_installed_font(const std::string& name,
                                                     Conversion& conversion);

}  // namespace kiln::pipeline
