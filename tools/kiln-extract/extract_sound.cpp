#include "formats/sound/sound_entry.h"
#include "formats/sound/sound_file.h"
#include "tools/kiln-extract/extract.h"

namespace kiln::tools {

Buffer extract_wav(const BuiltPacks& packs, const Extraction& extraction) {
    return formats::write_wav(formats::decode_sound(packs.get<Sound>(extraction.name)));
}

}  // namespace kiln::tools
