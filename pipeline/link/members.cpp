#include "pipeline/link/members.h"

#include "kiln/label_list.h"
#include "kiln/table.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

std::optional<Members::Names> label_names_in(const LabelList& list) {
    Members::Names names;
    for (std::size_t index = 0; index < list.size(); ++index) {
        names.emplace(canonical(list.label(index).name), list.label(index).name);
    }
    return names.empty() ? std::nullopt : std::optional(std::move(names));
}

std::optional<Members::Names> rows_in(const Table& table) {
    Members::Names names;
    for (const layout::RowName& row : table.names()) {
        names.emplace(table.text(row.name), table.text(row.name));
    }
    return table.columns().empty() ? std::nullopt : std::optional(std::move(names));
}

}  // namespace

const std::optional<Members::Names>& Members::of(Kind kind, const std::string& name) {
    const auto [place, is_new] = known_.try_emplace({kind, name}, Names());
    if (const LinkItem* item = is_new ? set_.find(kind, name) : nullptr) {
        const Buffer object = store_.get(*item->object);
        const Pack pack = *Pack::open(object);
        place->second = kind == Kind::kTable ? rows_in(*pack.get(TableId(name)))
                                             : label_names_in(*pack.get(kLabelList));
    }
    return place->second;
}

}  // namespace kiln::pipeline
