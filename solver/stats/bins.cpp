#include "solver/stats/bins.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace oddsmith {
namespace {

struct BinnedJoint {
  struct Cell {
    long double chance = 0;
    int outcome = 0;
  };

  std::map<Measures, Cell> cells;
  bool tells_outcome = true;
};

BinnedJoint binned(const JointDistribution& joint, const std::vector<Column>& columns) {
  BinnedJoint projected{.tells_outcome = joint.unlisted == 0};
  for (const JointDistribution::Result& result : joint.results) {
    Measures key;
    for (const Column column : columns) {
      key.push_back(column == outcome_column ? result.outcome : measure_of(result.measures, column));
    }
    BinnedJoint::Cell& cell =
        projected.cells.try_emplace(key, BinnedJoint::Cell{0, result.outcome}).first->second;
    cell.chance += result.probability;
    if (cell.outcome != result.outcome) projected.tells_outcome = false;
  }
  return projected;
}

bool may_lie_beyond_the_cut(const JointDistribution& joint, const std::vector<Column>& columns,
                            const Measures& key) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i] == outcome_column) {
      if (key[i] < std::ssize(joint.payoffs) && !joint.payoffs[key[i]]) return false;
    } else if (columns[i] < joint.unlisted_ranges.size()) {
      const auto [least, most] = joint.unlisted_ranges[columns[i]];
      if (key[i] < least || key[i] > most) return false;
    }
  }
  return joint.unlisted > 0;
}

// The mean if every trial that is free to do so takes the earliest pile with room.
long double mean_filling_in_order(const std::vector<Pile>& piles, std::uint64_t trials) {
  std::uint64_t spare = trials;
  for (const Pile& pile : piles) spare -= std::min(spare, pile.count.least);
  long double sum = 0;
  for (const Pile& pile : piles) {
    const std::uint64_t extra = std::min(spare, pile.count.most - pile.count.least);
    spare -= extra;
    sum += pile.value * (pile.count.least + extra);
  }
  return sum / (trials - spare);
}

}  // namespace

Event& Event::operator+=(const Event& other) {
  chance += other.chance;
  count += other.count;
  given = given || other.given;
  return *this;
}

Bins::Bins(const Frequencies& histogram, std::uint64_t trials, const Schema& schema,
           const JointDistribution& joint)
    : trials_(trials), columns_(histogram.columns) {
  const BinnedJoint projected = binned(joint, columns_);
  bins_.reserve(projected.cells.size() + histogram.entries.size());
  for (const auto& [key, entry] : histogram.entries) {
    if (!projected.cells.contains(key)) add_unlisted(histogram, key, schema, joint);
  }
  const bool adds_outcome =
      projected.tells_outcome && !impossible_ && std::ranges::count(columns_, outcome_column) == 0;
  if (adds_outcome) columns_.push_back(outcome_column);
  for (const auto& [key, cell] : projected.cells) {
    Bin& bin = bins_.emplace_back(Bin{key, {.chance = cell.chance}});
    if (adds_outcome) bin.key.push_back(cell.outcome);
    if (const auto found = histogram.entries.find(key); found != histogram.entries.end()) {
      bin.event += {.count = {found->second.count.least, found->second.count.most}, .given = true};
    }
  }
  share_the_rest(joint.unlisted > 0);
}

void Bins::add_unlisted(const Frequencies& histogram, const Measures& key, const Schema& schema,
                        const JointDistribution& joint) {
  const auto& [count, line] = histogram.entries.at(key);
  if (may_lie_beyond_the_cut(joint, histogram.columns, key)) {
    beyond_.count += {count.least, count.most};
  } else if (count.least > 0) {
    bins_.push_back({key, {.count = {count.least, count.most}, .given = true}});
    if (!impossible_ || line < impossible_->line) {
      impossible_ = {name_of(histogram.columns, key, schema), count.least, line};
    }
  }
}

void Bins::share_the_rest(bool joint_is_cut) {
  Event::Sum placed = beyond_.count.least;
  for (const Bin& bin : bins_) placed += bin.event.count.least;
  const Event::Sum rest = placed < trials_ ? trials_ - placed : 0;
  if (joint_is_cut) beyond_.count.most += rest;
  total_ += beyond_;

  for (Bin& bin : bins_) {
    if (!bin.event.given) bin.event.count.most = rest;
    total_ += bin.event;
  }
  if (total_.count.most >= trials_) return;
  const auto missing = static_cast<std::uint64_t>(trials_ - total_.count.most);
  total_.count += {missing, missing};
  if (!impossible_) impossible_ = {"any result but those given", missing, 0};
}

CountRange Bins::count_of(const Event& event) const {
  const auto left_by = [&](Event::Sum others) { return others < trials_ ? trials_ - others : 0; };
  const auto least = std::max(event.count.least, left_by(total_.count.most - event.count.most));
  const auto most = std::min(event.count.most, left_by(total_.count.least - event.count.least));
  return {static_cast<std::uint64_t>(least), static_cast<std::uint64_t>(std::max(least, most))};
}

std::map<std::int64_t, Event> Bins::marginal(std::size_t position) const {
  std::map<std::int64_t, Event> events;
  for (const Bin& bin : bins_) events[bin.key[position]] += bin.event;
  return events;
}

std::string name_of(const std::vector<Column>& columns, const Measures& key, const Schema& schema) {
  std::string name;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (i > 0) name += ", ";
    name += columns[i] == outcome_column ? schema.outcomes.at(key[i])
                                         : fmt::format("{}={}", schema.measures.at(columns[i]), key[i]);
  }
  return name;
}

RealRange mean_range(std::vector<Pile> piles, std::uint64_t trials) {
  std::ranges::sort(piles, {}, &Pile::value);
  const long double least = mean_filling_in_order(piles, trials);
  std::ranges::reverse(piles);
  const long double most = mean_filling_in_order(piles, trials);
  return {std::min(least, most), std::max(least, most)};
}

}  // namespace oddsmith
