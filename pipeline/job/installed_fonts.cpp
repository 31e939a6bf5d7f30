#include "pipeline/job/installed_fonts.h"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <memory>
#include <span>

#include "pipeline/os/file.h"

namespace kiln::pipeline {
namespace {

struct Candidate {
    int distance = 0;  ///< From the regular style.
    std::string path;
    int index = 0;

    friend auto operator<=>(const Candidate&, const Candidate&) = default;
};

/// A variable font gives a range, and so the default.
int number_in(const FcPattern* font, const char* property, int absent) {
    int number = absent;
    FcPatternGetInteger(font, property, 0, &number);
    return number;
}

std::vector<Candidate> list_fonts(const char* property, const std::string& name) {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted(
        FcPatternBuild(nullptr, property, FcTypeString, name.c_str(), nullptr), FcPatternDestroy);
    const std::unique_ptr<FcObjectSet, void (*)(FcObjectSet*)> properties(
        FcObjectSetBuild(FC_FILE, FC_INDEX, FC_WEIGHT, FC_SLANT, FC_WIDTH, nullptr),
        FcObjectSetDestroy);
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> fonts(
        FcFontList(nullptr, wanted.get(), properties.get()), FcFontSetDestroy);
    std::vector<Candidate> candidates;
    for (const FcPattern* font :
         fonts ? std::span(fonts->fonts, fonts->nfont) : std::span<FcPattern*>()) {
        FcChar8* path = nullptr;
        if (FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch) {
            const int distance =
                std::abs(number_in(font, FC_WEIGHT, FC_WEIGHT_MEDIUM) - FC_WEIGHT_REGULAR) +
                std::abs(number_in(font, FC_WIDTH, FC_WIDTH_NORMAL) - FC_WIDTH_NORMAL) +
                number_in(font, FC_SLANT, FC_SLANT_ROMAN);
            candidates.push_back(
                {distance, reinterpret_cast<const char*>(path), number_in(font, FC_INDEX, 0)});
        }
    }
    return candidates;
}

}  // namespace

std::optional<InstalledFont> find_installed_font(const std::string& name) {
    for (const char* property : {FC_FAMILY, FC_FULLNAME}) {
        if (const std::vector<Candidate> candidates = list_fonts(property, name);
            !candidates.empty()) {
            const Candidate best = std::ranges::min(candidates);
            return InstalledFont{best.path, static_cast<std::uint32_t>(best.index)};
        }
    }
    return std::nullopt;
}

std::optional<InstalledFontFile> read_installed_font(const std::string& name,
                                                     Conversion& conversion) {
    const std::optional<InstalledFont> font = find_installed_font(name);
    if (!font) {
        conversion.depend_on({Probe::kFont, name, kNoFile});
        return std::nullopt;
    }
    InstalledFontFile file{os::read_file(font->path), font->index};
    conversion.depend_on({Probe::kFont, name, font->answer(digest_of(file.bytes))});
    return file;
}

}  // namespace kiln::pipeline
