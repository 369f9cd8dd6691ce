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
auto BallotCounter::product(const Series<Received>& a, const Series<Received>& b, Supply supply) const
    -> Series<Received> {
  SeriesSum<Received> sum;
  Integer ways;
  for (const auto& [x, x_ways] : a) {
    for (const auto& [y, y_ways] : b) {
      const Received both{{few(x.from_self[0] + y.from_self[0]), few(x.from_self[1] + y.from_self[1])},
                          few(x.own + y.own),
                          few(x.foreign + y.foreign),
                          few(x.level + y.level)};
      if (both.all() > supply.all) break;
      if (both.from_camp() > supply.from_camp || both.foreign > supply.foreign) continue;
      mpz_mul_ui(raw(ways), raw(x_ways), choose_[both.own][x.own] * choose_[both.foreign][x.foreign]);
      add_product(sum[both], ways, y_ways);
    }
  }
  Series<Received> terms = std::move(sum).terms();
  std::ranges::sort(terms, {}, [](const Term<Received>& term) { return term.key.all(); });
  return terms;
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
  }
  return at->second;
}

auto BallotCounter::weighted(const Series<Received>& plain, const VoteWeights& vote_weight, Supply supply)
    -> Series<Received> {
  const std::vector<Integer> own = powers_of(vote_weight.own, supply.from_camp);
  const std::vector<Integer> foreign = powers_of(vote_weight.foreign, supply.foreign);
  Series<Received> terms;
  for (const auto& [received, ways] : plain) {
    if (received.all() > supply.all) break;
    for (int crossed = 0; crossed <= std::min<int>(received.own, supply.foreign); ++crossed) {
      Received split{{}, few(received.own - crossed), few(crossed), received.level};
      split.from_self[vote_weight.cohort] = received.from_self[0];
      if (split.from_camp() > supply.from_camp || own[split.from_camp()].is_zero()) continue;
      terms.push_back({split, ways * own[split.from_camp()]});
      terms.back().ways *= foreign[crossed];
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

    bool operator==(const Entry&) const = default;
  };
  const Supply supply{camp.ballots(), foreign_ballots, camp.ballots() + foreign_ballots - backers};
  SeriesSum<Entry> sum;
  Integer placed;
  for (const auto& [received, ways] : series_of(camp, score, supply)) {
    const int first = camp.voters[0] - received.from_self[0];
    const int second = camp.voters[1] - received.from_self[1];
    const int left = camp.ballots() - received.from_camp();
    const int fewest = std::max(0, backers - (foreign_ballots - received.foreign));
    for (int ours = fewest; ours <= std::min(backers, left); ++ours) {
      const Crossing crossing{few(score), few(ours), few(left - ours), received.foreign};
      mpz_mul_ui(raw(placed), raw(ways), choose_[received.own + crossing.out][crossing.out]);
      for (int of_first = std::max(0, ours - second); of_first <= std::min(ours, first); ++of_first) {
        const Detail detail{{few(of_first), few(ours - of_first)}, received.level};
        mpz_addmul_ui(raw(sum[{crossing, detail}]), raw(placed),
                      choose_[first][of_first] * choose_[second][ours - of_first]);
      }
    }
  }
  for (auto& [entry, ways] : std::move(sum).terms())
    table[entry.crossing].push_back({entry.detail, std::move(ways)});
}

auto BallotCounter::table_of(const Camp& camp, int foreign_ballots, int lead) -> const Table& {
  const auto [at, is_new] = tables_.try_emplace({lead, foreign_ballots, camp});
  if (!is_new) return at->second;
  for (int backers = lead == 0 ? 1 : 0; backers <= camp.ballots() + foreign_ballots; ++backers)
    tabulate(camp, foreign_ballots, lead + backers, backers, at->second);
  return at->second;
}

Series<Backers> BallotCounter::join(const Camp& villagers, const Camp& wolves, int lead) {
  struct Lot {
    Backers backers;
    std::uint8_t tied;

    bool operator==(const Lot&) const = default;
  };
  const Table& of_villagers = table_of(villagers, wolves.ballots(), lead);
  SeriesSum<Lot> lots;
  for (const auto& [crossing, of_wolves] : table_of(wolves, villagers.ballots(), lead)) {
    const auto match = of_villagers.find(
        {crossing.score, few(crossing.score - lead - crossing.backers), crossing.in, crossing.out});
    if (match == of_villagers.end()) continue;
    for (const auto& [x, x_ways] : match->second) {
      for (const auto& [y, y_ways] : of_wolves)
        add_product(lots[{{x.backers, y.backers}, few(1 + x.level + y.level)}], x_ways, y_ways);
    }
  }
  const Integer shares = lot_shares(1 + rivals_in(villagers) + rivals_in(wolves));
  SeriesSum<Backers> sum;
  for (const auto& [lot, ways] : std::move(lots).terms())
    add_product(sum[lot.backers], ways, shares / lot.tied);
  return std::move(sum).terms();
}

const Series<Backers>& BallotCounter::wins(const Camp& villagers, const Camp& wolves, int lead) {
  const auto [at, is_new] = wins_.try_emplace({lead, villagers, wolves});
  if (is_new) at->second = join(villagers, wolves, lead);
  return at->second;
}

}  // namespace oddsmith::werewolf
