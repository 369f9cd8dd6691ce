#include "api/read/reading.hpp"

#include "api/text/typeset.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t most_items_shown = 12;

std::string first_few(std::vector<std::string> items) {
  if (items.size() > most_items_shown) items[most_items_shown] = "more";
  items.resize(std::min(items.size(), most_items_shown + 1));
  return listed(items);
}

std::string first_pairs(const Reading::Pairs& pairs) {
  std::vector<std::string> items;
  for (const auto& [one, other] : pairs) items.push_back(cited(one) + " against " + cited(other));
  return first_few(items);
}

std::vector<Message> ways_to_choose(const std::vector<Reading>& readings) {
  std::vector<Message> ways;
  for (const Reading& reading : readings) {
    Message& way = ways.emplace_back("as " + reading.description + ", with");
    for (const Mention& option : reading.options) way += " " + advice(option);
  }
  return ways;
}

}  // namespace

void Reading::leave_out(std::string what) {
  if (left_out.size() < 100 && std::ranges::count(left_out, what) == 0) left_out.push_back(std::move(what));
}

std::vector<std::string> Reading::sentences() const {
  std::vector<std::string> all{"Read as " + description + '.'};
  if (!left_out.empty()) all[0] += " Left out: " + first_few(left_out) + '.';
  all.insert(all.end(), notes.begin(), notes.end());
  if (!disagreeing.empty())
    all.push_back("The two cells disagree, and are averaged, for " + first_pairs(disagreeing) + '.');
  if (!unknown.empty()) all.push_back("With no data, these count as even: " + first_pairs(unknown) + '.');
  return all;
}

AmbiguityError::AmbiguityError(const std::string& file, const std::vector<Reading>& readings)
    : InputError(message("{} can be read in {} ways, which give different answers", file, readings.size()),
                 ways_to_choose(readings)),
      readings_(readings) {}

Message advice(const Mention& setting) {
  if (setting.name != "map") return setting;
  std::string quoted = "'";
  for (const char c : setting.value) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return Mention{setting.name, quoted + '\''};
}

}  // namespace oddsmith::api
