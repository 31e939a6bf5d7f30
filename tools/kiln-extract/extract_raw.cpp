#include "kiln/raw.h"
#include "tools/kiln-extract/extract.h"

namespace kiln::tools {

Buffer extract_raw(const BuiltPacks& packs, const Extraction& extraction) {
    const Bytes bytes = packs.get<Raw>(extraction.name).bytes;
    return {bytes.begin(), bytes.end()};
}

}  // namespace kiln::tools
