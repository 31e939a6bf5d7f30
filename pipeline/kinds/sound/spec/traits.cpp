#include "pipeline/kinds/sound/spec/traits.h"

#include "kiln/sound.h"

namespace kiln::pipeline {
namespace {

bool is_voice_line(std::string_view name) { return !label_of_voice(name).empty(); }
bool is_effect_or_music(std::string_view name) { return !is_voice_line(name); }

/// A language's voice lines have packs of their own and share no bytes, so a game can ship or
/// download them alone.
std::string family_of_sound(std::string_view name) {
    return is_effect_or_music(name) ? top_folder_of(name)
                                    : "voice-" + std::string(name.substr(name.rfind('@') + 1));
}

}  // namespace

std::vector<EntryTraits> sound_traits() {
    return {{.kind = Kind::kSound,
             .pack_family = family_of_sound,
             .is_shareable = is_effect_or_music,
             .is_part_of_language = is_voice_line,
             .is_for_other_assets = is_effect_or_music}};
}

std::string_view label_of_voice(std::string_view name) {
    const std::string_view plain = name.substr(0, name.rfind('@'));
    return plain.ends_with(kVoiceSuffix) ? plain.substr(0, plain.size() - kVoiceSuffix.size()) : "";
}

}  // namespace kiln::pipeline
