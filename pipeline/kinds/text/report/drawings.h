#pragma once

#include <map>
#include <tuple>

#include "kiln/atlas.h"
#include "kiln/text_layout.h"
#include "pipeline/job/object_store.h"
#include "pipeline/link/link_set.h"
#include "pipeline/report/page/content.h"

namespace kiln::pipeline::page {

/// Has the loader lay out texts that overflow. The page gets the glyphs' places, and each glyph's
/// image once, which is far smaller and quicker than an image of each text.
class Drawings {
public:
    Drawings(const LinkSet& links, const ObjectStore& store) : links_(links), store_(store) {}

    /// Throws `StoreDamaged`.
    Drawing draw(const Diagnostic& fault);

    std::vector<Shape> take_shapes() { return std::move(shapes_); }

private:
    struct OpenLanguage {
        Buffer object;
        StringTable table;
        Atlas atlas;
        std::map<std::pair<int, int>, int> shapes;  ///< By their places in the atlas.
    };

    OpenLanguage& open(const LinkItem& strings);
    int shape_of(const GlyphImage& image, OpenLanguage& language);

    const LinkSet& links_;
    const ObjectStore& store_;
    std::map<const LinkItem*, OpenLanguage> languages_;
    std::vector<Shape> shapes_;
};

}  // namespace kiln::pipeline::page
