#include "pipeline/kinds/text/exchange/cell_faults.h"

#include <algorithm>
#include <map>

#include "formats/bytes/lines.h"
#include "pipeline/kinds/text/exchange/export_file.h"

namespace kiln::pipeline {
namespace {

std::vector<std::string> sorted_form(std::string_view label) {
    return sorted_form_words(labelled_row(label).form());
}

class CellFinder {
public:
    CellFinder(const Chain& chain, const Export& content) : chain_(chain), content_(content) {
        for (const bool is_retired : {false, true}) {
            const std::vector<ExportRow>& rows = is_retired ? content.retired : content.rows;
            for (std::size_t index = 0; index < rows.size(); ++index) {
                by_label_[id_of(rows[index].label)].push_back({is_retired, index});
            }
        }
    }

    /// Returns nothing for a fault that is not in one of the export's rows.
    std::optional<ExportCell> find(const Diagnostic& fault) const {
        const auto found = by_label_.find(id_of(fault.label));
        if (found == by_label_.end() || !is_own(fault)) {
            return std::nullopt;
        }
        const std::vector<ExportCell>& cells = found->second;
        const std::vector<std::string> form = sorted_form(fault.label);
        if (form.size() == 1 && form[0] == kGenderForm) {
            return ExportCell{cells[0].is_retired, cells[0].row, true};
        }
        auto cell =
            std::ranges::find(cells, fault.label, [&](auto& it) { return row_of(it).own_label; });
        if (cell == cells.end()) {
            cell = std::ranges::find(cells, form,
                                     [&](auto& it) { return sorted_form(row_of(it).label); });
        }
        return cell != cells.end() ? *cell : cells[0];
    }

private:
    const ExportRow& row_of(const ExportCell& cell) const {
        return (cell.is_retired ? content_.retired : content_.rows)[cell.row];
    }

    std::uint64_t id_of(std::string_view label) const {
        const LabelId in_source = chain_.back().id_of(label);
        return (chain_.back().find(in_source).empty() ? chain_.front().id_of(label) : in_source)
            .value;
    }

    /// A language also reports what is wrong, for it alone, with the texts that it falls back to.
    bool is_own(const Diagnostic& fault) const {
        const RowSpan rows = chain_.front().find(LabelId(id_of(fault.label)));
        return fault.language == content_.language &&
               (fault.file == chain_.front().main_file() || !chain_.front().exists() ||
                std::ranges::count(rows, fault.file, &Row::file) > 0);
    }

    const Chain& chain_;
    const Export& content_;
    std::map<std::uint64_t, std::vector<ExportCell>> by_label_;
};

}  // namespace

void add_problems(std::span<const Diagnostic> faults, const Chain& chain, Export& content) {
    const auto is_told = [](const Diagnostic& it) {
        return it.code != Code::kTextMissing && it.code != Code::kTextStale;
    };
    if (std::ranges::none_of(faults, is_told)) {
        return;
    }
    const CellFinder finder(chain, content);
    for (const Diagnostic& fault : faults) {
        if (const auto cell = is_told(fault) ? finder.find(fault) : std::nullopt) {
            ExportRow& row = (cell->is_retired ? content.retired : content.rows)[cell->row];
            formats::append_line(row.problems, fault.message);
            (cell->is_gender ? row.has_faulty_gender : row.has_faulty_translation) = true;
        }
    }
}

WorkbookCells find_cells(std::span<const Diagnostic> faults, const Chain& chain,
                         const Export& content) {
    if (faults.empty()) {
        return {};
    }
    const CellFinder finder(chain, content);
    const CellNamer namer(content);
    WorkbookCells cells;
    for (const Diagnostic& fault : faults) {
        if (const std::optional<ExportCell> cell = finder.find(fault)) {
            cells.emplace(fault.label, namer.name(*cell));
        }
    }
    return cells;
}

}  // namespace kiln::pipeline
