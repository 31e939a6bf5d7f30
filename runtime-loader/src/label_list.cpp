#include "kiln/label_list.h"

#include "kiln/layout/header.h"

namespace kiln {

Result<LabelList> LabelList::open(Bytes entry) {
    const auto header = layout::read_header<layout::LabelsHeader>(entry);
    if (!header) {
        return header.error();
    }
    LabelList list;
    list.bytes_ = entry;
    list.labels_ = view(entry, header->labels);

    bool valid = all_fit(entry, header->labels);
    for (const layout::StringRecord& record : list.labels_) {
        valid = valid && all_fit(entry, record.text);
    }
    return valid ? Result(list) : Error::kDamaged;
}

Label LabelList::label(std::size_t index) const {
    if (index >= labels_.size()) {
        return {};
    }
    return {labels_[index].label, view_text(bytes_, labels_[index].text)};
}

}  // namespace kiln
