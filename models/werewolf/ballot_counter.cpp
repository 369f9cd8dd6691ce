#include "models/werewolf/ballot_counter.hpp"

#include <algorithm>

namespace oddsmith::werewolf {
namespace {

std::uint8_t few(int count) { return static_cast<std::uint8_t>(count); }

int rivals_in(const Camp& camp) {
  int count = 0;
  for (const auto& [vote_weight, rivals] : camp.rivals) count += static_cast<int>(rivals.size());
  return count;
}

}  // namespace

BallotCounter::BallotCounter(int players, Tie tie) : players_(players), tie_(tie) {
  if (players > most_players) throw std::invalid_argument("too many players to count their ballots");
  for (int n = 0; n <= players + 1; ++n) {
    choose_.emplace_back(n + 1, 1);
    for (int k = 1; k < n; ++k) choose_[n][k] = choose_[n - 1][k - 1] + choose_[n - 1][k];
  }
}

Integer BallotCounter::lot_shares(int candidates) {
  Integer shares = 1;
  for (int tied = 2; tied <= candidates; ++tied) mpz_lcm_ui(raw(shares), raw(shares), tied);
  return shares;
}

// Voters are distinct, so the product chooses which of them go to either side. `b` is in order of all().
auto BallotCounter::product(const Series<Received>& a, const Series<Received>& b, Supply supply)
    -> Series<Received> {
  // In a box that holds all sums, the place of a sum is the sum of the places.
  const Received corner = most_of(a) + most_of(b);
  const auto place_of = [&](const Received& r) {
    const std::size_t self = r.from_self[0] * (corner.from_self[1] + 1) + r.from_self[1];
    return ((self * (corner.own + 1) + r.own) * (corner.foreign + 1) + r.foreign) * (corner.level + 1) +
           r.level;
  };
  numbers_.resize(std::max(numbers_.size(), place_of(corner) + 1));
  std::vector<std::size_t> places;
  places.reserve(b.size());
  for (const Term<Received>& term : b) places.push_back(place_of(term.key));
  Series<Received> terms;
  Ways ways;
  for (const auto& [x, x_ways] : a) {
    std::uint32_t* const numbers = &numbers_[place_of(x)];
    const int room = supply.all - x.all();
    for (std::size_t i = 0; i < b.size() && b[i].key.all() <= room; ++i) {
      const Received both = x + b[i].key;
      if (both.from_camp() > supply.from_camp || both.foreign > supply.foreign) continue;
      std::uint32_t& number = numbers[places[i]];
      if (number == 0) {
        terms.push_back({both, 0});
        number = static_cast<std::uint32_t>(terms.size());
      }
      ways.set_product(x_ways, choose_[both.own][x.own] * choose_[both.foreign][x.foreign]);
      terms[number - 1].ways.add_product(ways, b[i].ways);
    }
  }
  for (const Term<Received>& term : terms) numbers_[place_of(term.key)] = 0;
  std::erase_if(terms, [](const Term<Received>& term) { return term.ways.is_zero(); });
  return terms;
}

auto BallotCounter::most_of(const Series<Received>& series) -> Received {
  std::array<std::uint8_t, sizeof(Received)> most{};
  for (const Term<Received>& term : series) {
    std::ranges::transform(most, std::bit_cast<decltype(most)>(term.key), most.begin(),
                           [](std::uint8_t a, std::uint8_t b) { return std::max(a, b); });
  }
  return std::bit_cast<Received>(most);
}

auto BallotCounter::series_of(Rival rival, int score) const -> Series<Received> {
  const int most = (tie_ == Tie::random ? score : score - 1) - rival.lead;
  Series<Received> terms;
  for (int votes = 0; votes <= most; ++votes) {
    const std::uint8_t level = rival.lead + votes == score ? 1 : 0;
    terms.push_back({{{0, 0}, few(votes), 0, level}, 1});
    if (rival.votes && votes > 0) terms.push_back({{{1, 0}, few(votes - 1), 0, level}, -1});
  }
  return terms;
}

// As if every weight were 1, and every voter of the first cohort of the rivals' own camp.
auto BallotCounter::series_of(const std::vector<Rival>& rivals, int score) -> const Series<Received>& {
  const auto [at, is_new] = series_.try_emplace({score, rivals});
  if (is_new && rivals.empty()) {
    at->second = {{{}, 1}};
  } else if (is_new) {
    const int left = players_ + 1 - score;  // the captain has one vote more
    const std::vector<Rival> others(rivals.begin(), rivals.end() - 1);
    at->second = product(series_of(others, score), series_of(rivals.back(), score), {left, 0, left});
    std::ranges::sort(at->second, {}, [](const Term<Received>& term) { return term.key.all(); });
    at->second.shrink_to_fit();
  }
  return at->second;
}

auto BallotCounter::weighted(const Series<Received>& plain, const VoteWeights& vote_weight,
                             Supply supply) const -> Series<Received> {
  const std::vector<Ways> own = powers_of(weights_[vote_weight.own].integer(), supply.from_camp);
  const std::vector<Ways> foreign = powers_of(weights_[vote_weight.foreign].integer(), supply.foreign);
  Series<Received> terms;
  for (const auto& [received, ways] : plain) {
    if (received.all() > supply.all) break;
    for (int crossed = 0; crossed <= std::min<int>(received.own, supply.foreign); ++crossed) {
      Received split{{}, few(received.own - crossed), few(crossed), received.level};
      split.from_self[vote_weight.cohort] = received.from_self[0];
      if (split.from_camp() > supply.from_camp || own[split.from_camp()].is_zero()) continue;
      terms.push_back({split, ways * own[split.from_camp()] * foreign[crossed]});
    }
  }
  return terms;
}

auto BallotCounter::series_of(const Camp& camp, int score, Supply supply) -> Series<Received> {
  std::optional<Series<Received>> all;
  for (const auto& [vote_weight, rivals] : camp.rivals) {
    Series<Received> more = weighted(series_of(rivals, score), vote_weight, supply);
    all = all ? product(*all, more, supply) : std::move(more);
  }
  return all ? std::move(*all) : Series<Received>{{{}, 1}};
}

// Of those who do not vote for themselves, chooses who backs the target and who votes across.
void BallotCounter::tabulate(const Camp& camp, int foreign_ballots, int score, int backers, Table& table) {
  struct Entry {
    Crossing crossing;
    Detail detail;
    std::uint8_t unused = 0;

    std::uint64_t hash() const { return std::bit_cast<std::uint64_t>(*this); }
    bool operator==(const Entry& other) const { return hash() == other.hash(); }
  };
  const Supply supply{camp.ballots(), foreign_ballots, camp.ballots() + foreign_ballots - backers};
  SeriesSum<Entry> sum;
  Ways placed;
  for (const auto& [received, ways] : series_of(camp, score, supply)) {
    const int first = camp.voters[0] - received.from_self[0];
    const int second = camp.voters[1] - received.from_self[1];
    const int left = camp.ballots() - received.from_camp();
    const int fewest = std::max(0, backers - (foreign_ballots - received.foreign));
    for (int ours = fewest; ours <= std::min(backers, left); ++ours) {
      const Crossing crossing{few(score), few(ours), few(left - ours), received.foreign};
      placed.set_product(ways, choose_[received.own + crossing.out][crossing.out]);
      for (int of_first = std::max(0, ours - second); of_first <= std::min(ours, first); ++of_first) {
        const Detail detail{{few(of_first), few(ours - of_first)}, received.level};
        sum[{crossing, detail}].add_product(placed,
                                            choose_[first][of_first] * choose_[second][ours - of_first]);
      }
    }
  }
  for (auto& [entry, ways] : std::move(sum).terms()) {
    const std::uint32_t crossing = table.crossings.number(entry.crossing);
    table.details.resize(table.crossings.size());
    table.details[crossing].push_back({entry.detail, std::move(ways)});
    table.most_level = std::max<int>(table.most_level, entry.detail.level);
  }
}

auto BallotCounter::table_of(const Camp& camp, int foreign_ballots, int lead) -> const Table& {
  const auto [at, is_new] = tables_.try_emplace({lead, foreign_ballots, camp});
  if (!is_new) return at->second;
  for (int backers = lead == 0 ? 1 : 0; backers <= camp.ballots() + foreign_ballots; ++backers)
    tabulate(camp, foreign_ballots, lead + backers, backers, at->second);
  return at->second;
}

// The lots are a dense array, by the backers and then by the rivals who tie. So the place of a pair of
// details is the sum of theirs.
Series<Backers> BallotCounter::join(const Camp& villagers, const Camp& wolves, int lead) {
  const Table& of_villagers = table_of(villagers, wolves.ballots(), lead);
  const Table& of_wolves = table_of(wolves, villagers.ballots(), lead);
  const std::size_t levels = of_villagers.most_level + of_wolves.most_level + 1;
  const auto pairs_in = [](const Camp& camp) {
    return std::size_t{1} * (camp.voters[0] + 1) * (camp.voters[1] + 1);
  };
  const auto pair_of = [](ByCohort backers, const Camp& camp) {
    return backers[0] * (camp.voters[1] + 1) + backers[1];
  };
  const auto backers_in = [](std::size_t pair, const Camp& camp) {
    return ByCohort{few(static_cast<int>(pair) / (camp.voters[1] + 1)),
                    few(static_cast<int>(pair) % (camp.voters[1] + 1))};
  };
  const std::size_t wolves_pairs = pairs_in(wolves);
  lots_.resize(std::max(lots_.size(), pairs_in(villagers) * wolves_pairs * levels));
  for (std::uint32_t number = 0; number < of_wolves.details.size(); ++number) {
    const auto [score, backers, out, in] = of_wolves.crossings[number];
    const auto match = of_villagers.crossings.find({score, few(score - lead - backers), in, out});
    if (!match) continue;
    for (const auto& [y, y_ways] : of_wolves.details[number]) {
      Ways* const lots = &lots_[pair_of(y.backers, wolves) * levels + y.level];
      for (const auto& [x, x_ways] : of_villagers.details[*match])
        lots[pair_of(x.backers, villagers) * wolves_pairs * levels + x.level].add_product(x_ways, y_ways);
    }
  }
  const Integer all_shares = lot_shares(1 + rivals_in(villagers) + rivals_in(wolves));
  std::vector<Ways> shares;
  while (shares.size() < levels) shares.emplace_back(all_shares / (shares.size() + 1));
  Series<Backers> wins;
  for (std::size_t pairs = 0; pairs < pairs_in(villagers) * wolves_pairs; ++pairs) {
    Ways sum;
    for (std::size_t level = 0; level < levels; ++level) {
      Ways& lot = lots_[pairs * levels + level];
      if (lot.is_zero()) continue;
      sum.add_product(lot, shares[level]);
      lot.clear();
    }
    if (!sum.is_zero())
      wins.push_back({{backers_in(pairs / wolves_pairs, villagers), backers_in(pairs % wolves_pairs, wolves)},
                      std::move(sum)});
  }
  wins.shrink_to_fit();
  return wins;
}

const Series<Backers>& BallotCounter::wins(const Camp& villagers, const Camp& wolves, int lead) {
  const auto [at, is_new] = wins_.try_emplace({lead, villagers, wolves});
  if (is_new) at->second = join(villagers, wolves, lead);
  return at->second;
}

}  // namespace oddsmith::werewolf
