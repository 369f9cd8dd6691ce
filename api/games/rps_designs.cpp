#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/games/entry.hpp"
#include "api/text/typeset.hpp"
#include "models/matrix/designs.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::api {
namespace {

class DesignListing final : public Listing {
 public:
  explicit DesignListing(int size) : size_(size), designs_(matrix::rps_designs(size)) {}

  void describe(Document& document) const override {
    document.key("size").integer(size_).key("designs").begin_array();
    for (const matrix::Design& design : designs_) {
      document.begin_object(Spacing::one_line).key("beats").begin_array();
      for (const int difference : design.beats) document.integer(difference);
      document.end().key("automorphisms").string(to_string(design.automorphisms)).end();
    }
    document.end();
  }

  void print(Printer& printer) const override {
    printer.paragraph(fmt::format("{} on {}: x beats y when x - y mod {} is in the list",
                                  counted(std::ssize(designs_), "design", "designs"),
                                  counted(size_, "option", "options"), size_));
    printer.line();
    std::vector<std::vector<std::string>> rows{columns()};
    for (const matrix::Design& design : designs_)
      rows.push_back({beaten(design), to_string(design.automorphisms)});
    for (const std::string& line : in_columns(rows, {Align::left, Align::right})) printer.line(line);
  }

  std::vector<std::string> columns() const override { return {"beats", "automorphisms"}; }

  void tabulate(Grid& grid) const override {
    for (const matrix::Design& design : designs_)
      grid.figure(beaten(design)).figure(to_string(design.automorphisms)).end_row();
  }

 private:
  static std::string beaten(const matrix::Design& design) {
    return fmt::to_string(fmt::join(design.beats, " "));
  }

  int size_;
  std::vector<matrix::Design> designs_;
};

class DesignsEntry final : public ToolEntry {
 public:
  DesignsEntry()
      : ToolEntry({.name = "rps-designs",
                   .summary = "the balanced games of N options that a rotation preserves",
                   .example = "7"}) {}

  std::shared_ptr<const Listing> run(const Parameters& parameters, const Query& /*query*/) const override {
    return std::make_shared<DesignListing>(parameters[size_]);
  }

 private:
  const Handle<int> size_ =
      integer({.name = "size",
               .placeholder = "N",
               .help = fmt::format("the number of options: odd, up to {}", matrix::max_design_size),
               .least = 1,
               .positional = true});
};

}  // namespace

void add_rps_designs(Catalogue& catalogue) { catalogue.tools.push_back(std::make_unique<DesignsEntry>()); }

}  // namespace oddsmith::api
