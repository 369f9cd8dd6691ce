#include "models/risk/attrition.hpp"

#include <cmath>

#include "models/risk/full_dice.hpp"
#include "models/risk/radix.hpp"
#include "solver/dp/arithmetic.hpp"
#include "solver/dp/given.hpp"
#include "solver/game/numbering.hpp"

namespace oddsmith::risk {
namespace {

// The answer, added up from the endings as they come, in order of their losses.
class Endings {
 public:
  Endings(const BattleGame& game, const Radix& radix, const Query& query)
      : game_(game), radix_(radix), query_(query), outcomes_(game.schema().outcomes.size()) {}

  void add(const Front& front, std::int64_t losses, const Integer& ways) {
    const int outcome = game_.ending(front);
    const std::int64_t defenders = armies_[1] - game_.defenders_left(front);
    const Measures lost{losses - defenders, defenders};
    add(outcomes_[outcome], losses, ways, 1);
    for (std::size_t side = 0; side < 2 && given_.value_or(outcome) == outcome; ++side) {
      add(survivors_[side], losses, ways, armies_[side] - lost[side]);
      if (query_.distributions) add(distributions_[side][lost[side]], losses, ways, 1);
    }
    if (query_.joint) joint_[{outcome, lost}] += probability(ways, losses);
  }

  std::size_t size() const { return distributions_[0].size() + distributions_[1].size(); }

  Answer answer() && {
    Answer answer{game_.schema()};
    for (Sum& outcome : outcomes_) answer.outcomes.push_back(value_of(std::move(outcome)));
    const Value counted = given_ ? answer.outcomes[*given_] : Value(1);
    for (const int side : {0, 1}) {
      answer.means.emplace_back(counted * armies_[side] + value_of(std::move(survivors_[side])) * -1);
      if (!query_.distributions) continue;
      Distribution& distribution = answer.distributions.emplace_back();
      for (auto& [lost, sum] : distributions_[side]) {
        query_.monitor().report("writing out distributions", distribution.values.size(),
                                distributions_[side].size());
        distribution.values.emplace(lost, value_of(std::move(sum)));
      }
    }
    for (const auto& [result, chance] : joint_)
      answer.joint.results.push_back({result.first, result.second, chance});
    if (given_) make_conditional(answer, *given_);
    return answer;
  }

 private:
  struct Sum {
    Integer ways;
    std::int64_t losses = 0;  // the power of the radix that they are out of
  };

  void add(Sum& sum, std::int64_t losses, const Integer& ways, std::int64_t times) const {
    if (times == 0) return;
    const std::int64_t behind = losses - std::exchange(sum.losses, losses);
    if (behind == 1) sum.ways *= radix_.value();
    if (behind > 1 && !sum.ways.is_zero()) sum.ways *= power(radix_.value(), behind);
    mpz_addmul_ui(raw(sum.ways), raw(ways), times);
  }

  Value value_of(Sum sum) const {
    if (query_.arithmetic != Arithmetic::bounds) return radix_.fraction(std::move(sum.ways), sum.losses);
    return bounds_on(sum.ways, power(radix_.value(), sum.losses));
  }

  double probability(const Integer& ways, std::int64_t losses) const {
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, raw(ways));
    const long double bits = exponent - losses * std::log2(radix_.value().convert_to<long double>());
    return mantissa * static_cast<double>(std::exp2(bits));
  }

  const BattleGame& game_;
  const Radix& radix_;
  const Query& query_;
  std::optional<int> given_ = given_outcome(game_.schema(), query_);
  Measures armies_{game_.start().attackers, game_.defenders_left(game_.start())};
  std::vector<Sum> outcomes_;
  std::array<Sum, 2> survivors_;  // fewer terms than the losses have, since the loser has none
  std::array<std::map<std::int64_t, Sum>, 2> distributions_;
  std::map<std::pair<int, Measures>, double> joint_;
};

// The fronts that play reaches with one number of losses. Their numbers keep their memory for the next use.
class Diagonal {
 public:
  Integer& operator[](const Front& front) {
    const std::size_t known = fronts_.size();
    const std::uint32_t number = fronts_.number(front);
    if (number == ways_.size()) ways_.emplace_back();
    if (number == known) ways_[number] = 0;
    return ways_[number];
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(fronts_.size()); }
  const Front& front(std::uint32_t number) const { return fronts_[number]; }
  const Integer& ways(std::uint32_t number) const { return ways_[number]; }
  void clear() { fronts_ = {}; }

 private:
  Numbering<Front> fronts_;
  std::vector<Integer> ways_;
};

class Attrition {
 public:
  Attrition(const BattleGame& game, const Query& query) : game_(game), query_(query) {
    for (const Front& front : game.kinds_of_exchange(game.start().attackers, game.start().defenders))
      radix_.include(game.odds(front));
    if (PowerStretch::suits(game)) {
      opening_.emplace(game, ways_of(game.odds(game.start())));
    } else {
      ahead(0)[game.start()] = 1;
    }
  }

  Answer run() && {
    const std::int64_t armies = game_.start().attackers + game_.defenders_left(game_.start());
    for (; !is_over(); ++losses_) {
      query_.monitor().report("adding up the odds", losses_, armies);
      Diagonal& now = ahead(0);
      for (std::uint32_t i = 0; i < now.size(); ++i) play_from(now.front(i), now.ways(i));
      play_stretches();
      check_limits();
      now.clear();
    }
    return std::move(endings_).answer();
  }

 private:
  // Those who enter a territory take turns, as each exchange costs several armies.
  struct Turn {
    int territory;
    std::int64_t phase;  // the losses, modulo the pairs

    auto operator<=>(const Turn&) const = default;
  };

  Diagonal& ahead(int losses) { return diagonals_[(losses_ + losses) % std::ssize(diagonals_)]; }

  bool is_over() const {
    return !opening_ && stretches_.empty() &&
           std::ranges::all_of(diagonals_, [](const Diagonal& diagonal) { return diagonal.size() == 0; });
  }

  const std::vector<Integer>& ways_of(const Odds& odds) {
    std::vector<Integer>& ways = ways_[&odds];
    if (ways.empty()) ways = radix_.ways_of(odds);
    return ways;
  }

  void play_from(const Front& front, const Integer& ways) {
    if (game_.outcome(front)) return endings_.add(front, losses_, ways);
    const Odds& odds = game_.odds(front);
    const std::vector<Integer>& q = ways_of(odds);
    if (game_.is_untouched(front) && front.rounds_left == Front::unlimited && spare_armies(game_, front) &&
        DenseStretch::suits(q, pairs_of(odds))) {
      const Turn turn{front.territory, losses_ % pairs_of(odds)};
      return stretches_.try_emplace(turn, game_, q, front).first->second.enter(ways);
    }
    Diagonal& next = ahead(pairs_of(odds));
    for (std::size_t result = 0; result < odds.size(); ++result)
      mpz_addmul(raw(next[game_.after(front, odds[result].losses)]), raw(ways), raw(q[result]));
  }

  // Plays an exchange if it is the stretch's turn, and returns whether that ended it.
  template <class Stretch>
  bool play(Stretch& stretch, std::int64_t phase) {
    if (losses_ % stretch.pairs() != phase) return false;
    stretch.play_exchange([&next = ahead(stretch.pairs())](const Front& front, Integer& ways) {
      Integer& there = next[front];
      there.is_zero() ? there.swap(ways) : void(there += ways);
    });
    return stretch.is_over();
  }

  void play_stretches() {
    if (opening_ && play(*opening_, 0)) opening_.reset();
    for (auto at = stretches_.begin(); at != stretches_.end();)
      at = play(at->second, at->first.phase) ? stretches_.erase(at) : std::next(at);
  }

  void check_limits() {
    visited_ += ahead(0).size();
    if (visited_ > query_.limits.max_states) require_states(static_cast<double>(visited_), query_.limits);
    std::size_t numbers = endings_.size();
    for (const Diagonal& diagonal : diagonals_) numbers += diagonal.size();
    for (const auto& [turn, stretch] : stretches_) numbers += stretch.size();
    Budget(query_.limits).hold(numbers * losses_ * (bit_length(radix_.value()) - 1) / CHAR_BIT);
  }

  const BattleGame& game_;
  const Query& query_;
  Radix radix_;
  Endings endings_{game_, radix_, query_};
  std::map<const Odds*, std::vector<Integer>> ways_;
  std::int64_t losses_ = 0;
  std::size_t visited_ = 0;
  std::array<Diagonal, max_dice + 1> diagonals_;
  std::optional<PowerStretch> opening_;
  std::map<Turn, DenseStretch> stretches_;
};

}  // namespace

Answer solve_by_attrition(const BattleGame& game, const Query& query) { return Attrition(game, query).run(); }

}  // namespace oddsmith::risk
