#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <memory>

#include "cli/matrix/sections.hpp"
#include "cli/write/figures.hpp"
#include "cli/write/grid.hpp"
#include "cli/write/json_writer.hpp"
#include "cli/write/text.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::cli {
namespace {

class AnalysisView {
 public:
  AnalysisView(const matrix::Rules& rules, matrix::Analysis analysis)
      : sides_{{{"row", rules.rows, analysis.unique.row, std::move(analysis.dominated.rows)},
                {"column", rules.columns, analysis.unique.column, std::move(analysis.dominated.columns)}}},
        symmetry_(std::move(analysis.symmetry)) {}

  void write_json(JsonWriter& json) const {
    json.key("analysis").begin_object().key("unique").begin_object(JsonWriter::Layout::one_line);
    for (const Findings& side : sides_) json.key(side.player).boolean(side.unique);
    json.end().key("dominated").begin_object();
    for (const Findings& side : sides_) {
      json.key(side.player).begin_object();
      for (const Dominated& dominated : side.dominated) {
        json.key(side.names[dominated.option]).begin_object();
        for (const Share& share : dominated.by) json.key(side.names[share.option]).number(share.weight);
        json.end();
      }
      json.end();
    }
    json.end();
    if (symmetry_) {
      json.key("automorphisms").string(to_string(symmetry_->automorphisms));
      json.key("transitive").boolean(symmetry_->transitive);
    }
    json.end();
  }

  void write_grid(Grid& grid) const {
    const auto fact = [&](std::string_view name, std::string_view key, const std::string& text) {
      grid.figure("analysis").name(name).name(key).figure("").figure(text).end_row();
    };
    for (const Findings& side : sides_) fact("unique", side.player, side.unique ? "true" : "false");
    if (symmetry_) {
      fact("automorphisms", "", to_string(symmetry_->automorphisms));
      fact("transitive", "", symmetry_->transitive ? "true" : "false");
    }
    for (const Findings& side : sides_) {
      for (const Dominated& dominated : side.dominated) {
        for (const Share& share : dominated.by) {
          const Value weight = share.weight;
          grid.figure("dominated").name(side.player + '/' + side.names[dominated.option]);
          grid.name(side.names[share.option]).number(&weight).end_row();
        }
      }
    }
  }

  void write_text(Console& console) const {
    console.line();
    console.paragraph(uniqueness(), 2);
    if (sides_[0].dominated.empty() && sides_[1].dominated.empty())
      console.paragraph("No option is dominated.", 2);
    for (const Findings& side : sides_) {
      for (const Dominated& dominated : side.dominated) console.paragraph(sentence(side, dominated), 2);
    }
    if (!symmetry_) return;
    console.paragraph(fmt::format("The game has {} automorphism{}, and its options are {}.",
                                  in_brief(Rational(symmetry_->automorphisms), 40),
                                  symmetry_->automorphisms == 1 ? "" : "s",
                                  symmetry_->transitive ? "all alike" : "not all alike"),
                      2);
  }

 private:
  struct Findings {
    std::string player;
    const std::vector<std::string>& names;
    bool unique;
    std::vector<Dominated> dominated;
  };

  std::string uniqueness() const {
    const auto& [row, column] = sides_;
    if (row.unique == column.unique) {
      return row.unique ? "Each player has just one optimal strategy."
                        : "Both players have other optimal strategies too.";
    }
    return fmt::format("The {} player has just one optimal strategy, and the {} player has others too.",
                       row.unique ? "row" : "column", row.unique ? "column" : "row");
  }

  static std::string sentence(const Findings& side, const Dominated& dominated) {
    const bool is_mixture = dominated.by.size() > 1;
    std::vector<std::string> parts;
    for (const Share& share : dominated.by) {
      const std::string& name = side.names[share.option];
      parts.push_back(is_mixture ? fmt::format("{} ({})", name, in_brief(share.weight, 19)) : name);
    }
    return fmt::format("For the {} player, {} is {} dominated by {}{}.", side.player,
                       side.names[dominated.option], dominated.strictly ? "strictly" : "weakly",
                       is_mixture ? "a mixture of " : "", fmt::join(parts, ", "));
  }

  std::array<Findings, 2> sides_;
  std::optional<matrix::Symmetry> symmetry_;
};

}  // namespace

Section analysis_section(const matrix::Rules& rules, matrix::Analysis analysis) {
  const auto view = std::make_shared<const AnalysisView>(rules, std::move(analysis));
  return {.json = [view](JsonWriter& json) { view->write_json(json); },
          .text = [view](Console& console) { view->write_text(console); },
          .grid = [view](Grid& grid) { view->write_grid(grid); }};
}

}  // namespace oddsmith::cli
