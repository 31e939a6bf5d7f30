#pragma once

#include <span>
#include <string_view>

#include "kiln/layout/strings.h"
#include "kiln/pack.h"

namespace kiln {

/// A label's id, and its name as the source language spells it.
struct Label {
    LabelId id;
    std::string_view name;
};

/// A view of the labels' names, for tools and debug menus. They are kept apart from the string
/// tables so that they take no room in the language buffer. The pack must outlive the view.
class LabelList {
public:
    static constexpr Kind kKind = Kind::kLabels;
    static constexpr std::uint16_t kVersion = 1;
    static constexpr std::string_view kName = "labels";

    /// Checks an entry's structure, as `open_entry` does after the checksum. It fails with
    /// `kDamaged`, `kTooNew` or `kMisaligned`.
    static Result<LabelList> open(Bytes entry);

    /// Returns the number of labels.
    std::size_t size() const { return labels_.size(); }

    /// Returns a label, whose name lies in the pack. It is empty for an index out of range.
    Label label(std::size_t index) const;

private:
    Bytes bytes_;
    std::span<const layout::StringRecord> labels_;
};

/// The id of a build's one list of labels.
inline constexpr LabelListId kLabelList{LabelList::kName};

}  // namespace kiln
