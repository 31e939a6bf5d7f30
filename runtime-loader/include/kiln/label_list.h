#pragma once

#include <span>
#include <string_view>

#include "kiln/layout/strings.h"
#include "kiln/pack.h"

namespace kiln {

struct Label {
    LabelId id;
    std::string_view name;
};

/// The labels' names, for tools and debug menus. They are kept apart from the tables so that they
/// take no room in the language buffer.
class LabelList {
public:
    static constexpr Kind kKind = Kind::kLabels;
    static constexpr std::uint16_t kVersion = 1;
    static constexpr std::string_view kName = "labels";

    static Result<LabelList> open(Bytes entry);

    std::size_t size() const { return labels_.size(); }
    Label label(std::size_t index) const;

private:
    Bytes bytes_;
    std::span<const layout::StringRecord> labels_;
};

inline constexpr LabelListId kLabelList{LabelList::kName};

}  // namespace kiln
