#include "pipeline/kinds/text/link/text_header.h"

#include <bit>

#include "kiln/label_list.h"
#include "kiln/string_table.h"
#include "pipeline/kinds/text/link/language_buffer.h"

namespace kiln::pipeline {
namespace {

void add_buffer_sizes(const Settings& settings, Header& header) {
    const Manifest& manifest = header.manifest();
    header.add_size("kLanguageBufferSize",
                    language_buffer_size(settings, manifest.language_buffer_size()),
                    "Holds any one language: the size of the memory for a `kiln::LanguageBuffer`.");
    header.add_size(
        "kFormatBufferSize", round_up_size(manifest.format_buffer_size(), 256),
        "Holds the longest formatted string, for values within the limits of their tags.");
    header.add_size("kGlyphBufferSize", round_up_size(manifest.glyph_buffer_size(), 64),
                    "Holds the glyphs of the longest boxed string, likewise.");
    header.add_size("kAtlasWidth", std::bit_ceil(manifest.atlas_width()),
                    "A texture of this size holds any language's `kiln::Atlas`.");
    header.add_size("kAtlasHeight", std::bit_ceil(manifest.atlas_height()), "");
}

std::vector<NamedId> label_ids(const LinkView& view) {
    const LinkItem* item = view.find(Kind::kLabels, LabelList::kName);
    if (item == nullptr) {
        return {};
    }
    const LabelList list = *open_entry<LabelList>(view.content_of(*item));
    std::vector<NamedId> labels;
    for (std::size_t index = 0; index < list.size(); ++index) {
        labels.push_back({list.label(index).name, list.label(index).id.value});
    }
    return labels;
}

/// The source language's table has every tag.
std::vector<NamedId> tag_ids(const LinkView& view, LanguageId source) {
    std::vector<NamedId> tags;
    for (const LinkItem* item : view.items_of(Kind::kStrings)) {
        if (item->id == source.value) {
            const StringTable table = *open_entry<StringTable>(view.content_of(*item));
            for (std::size_t index = 0; index < table.tag_count(); ++index) {
                tags.push_back({table.tag(index).name, table.tag(index).id.value});
            }
        }
    }
    return tags;
}

}  // namespace

void write_text_header(const LinkView& view, Header& header) {
    add_buffer_sizes(view.settings(), header);
    header.add_ids("language", "LanguageId", plain_names_of(view.items_of(Kind::kStrings)));
    header.add_ids("label", "LabelId", label_ids(view));
    header.add_ids("tag", "TagId", tag_ids(view, header.manifest().language(0).id));
}

}  // namespace kiln::pipeline
