#include "api/read/matrix/sheet.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {

std::uint32_t Spellings::add(std::string_view text, std::size_t line) {
  if (const auto known = positions_.find(text); known != positions_.end()) return known->second;
  const auto position = static_cast<std::uint32_t>(all_.size());
  all_.push_back({std::string(text), line});
  positions_.emplace(all_.back().text, position);
  return position;
}

std::vector<Rational> Spellings::numbers(const TextFile& file, DecimalMark mark) const {
  std::vector<Rational> values;
  values.reserve(all_.size());
  std::size_t bits = 0;
  for (const Spelling& cell : all_) {
    const auto& [text, line] = cell;
    if (text.empty())
      file.fail(line,
                message("a cell is empty; write 0 for a draw, or use {win-rates} for a match-up chart"));
    std::optional<Rational> value = file.at(cell.line, [&] { return parse_number(cell.text, mark); });
    if (!value) {
      const bool is_two = text.find_first_of(", ") != std::string::npos &&
                          text.find_first_not_of("0123456789+-.,() ") == std::string::npos;
      file.fail(line, message("{} is not a number such as 3, -0.5, 1e-3, 2/3 or 55%{}", cited(text),
                              is_two ? "; of a pair of payoffs, keep only the row player's" : ""));
    }
    bits += mpz_sizeinbase(mpq_numref(raw(*value)), 2) + denominator_bits(*value);
    if (bits / 8 > max_payoff_bytes) {
      throw LimitError(fmt::format("{}: the payoffs are past the limit of {} MiB; round or rescale them",
                                   file.place(line), max_payoff_bytes >> 20));
    }
    values.push_back(std::move(*value));
  }
  return values;
}

void require_equally_long(const TextFile& file, const TableRow& row, const TableRow& first) {
  if (row.cells.size() == first.cells.size()) return;
  file.fail(row.line, fmt::format("this row has {} cells, but line {} has {}; all rows must be equally long",
                                  row.cells.size(), first.line, first.cells.size()));
}

std::vector<std::string> checked_names(const TextFile& file, const std::vector<OptionName>& names,
                                       std::size_t count, std::string_view side) {
  if (names.empty()) return matrix::numbered_options(count);
  std::vector<std::string> texts;
  std::unordered_set<std::string_view> seen;
  for (const auto& [text, line] : names) {
    if (text.empty())
      file.fail(line, fmt::format("{} {} has no name, but others have", side, texts.size() + 1));
    if (!seen.insert(text).second) {
      file.fail(line, fmt::format("two {}s are named {}; give each a name of its own", side, cited(text)));
    }
    texts.push_back(text);
  }
  return texts;
}

}  // namespace oddsmith::api
