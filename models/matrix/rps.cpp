#include "models/matrix/rps.hpp"

#include <algorithm>

#include "models/matrix/finite_field.hpp"
#include "solver/error.hpp"

namespace oddsmith::matrix {
namespace {

struct Hand {
  std::string name;
  std::vector<std::string_view> beats;
};

Rules contest_of_hands(const std::vector<Hand>& hands) {
  std::vector<std::string> names(hands.size());
  std::ranges::transform(hands, names.begin(), &Hand::name);
  return contest(names, [&](std::size_t x, std::size_t y) {
    return std::ranges::find(hands[x].beats, hands[y].name) != hands[x].beats.end();
  });
}

}  // namespace

Rules classic_rps() {
  return contest_of_hands({{"rock", {"scissors"}}, {"paper", {"rock"}}, {"scissors", {"paper"}}});
}

Rules rps_with_well() {
  return contest_of_hands({{"rock", {"scissors"}},
                           {"paper", {"rock", "well"}},
                           {"scissors", {"paper"}},
                           {"well", {"rock", "scissors"}}});
}

Rules rps_mom_chocolate() {
  return contest_of_hands({{"rock", {"scissors", "chocolate"}},
                           {"paper", {"rock", "chocolate"}},
                           {"scissors", {"paper", "chocolate"}},
                           {"mom", {"rock", "paper", "scissors"}},
                           {"chocolate", {"mom"}}});
}

Rules rps_lizard_spock() {
  return contest_of_hands({{"rock", {"scissors", "lizard"}},
                           {"paper", {"rock", "spock"}},
                           {"scissors", {"paper", "lizard"}},
                           {"lizard", {"paper", "spock"}},
                           {"spock", {"rock", "scissors"}}});
}

Rules matching_pennies() { return {{"heads", "tails"}, {"heads", "tails"}, make_matrix(2, {1, -1, -1, 1})}; }

Rules cyclic_tournament(std::int64_t size) {
  if (size < 1 || size % 2 == 0) {
    throw NoGameError(message("{size} of a cyclic game must be odd and positive, such as 5, not {}", size));
  }
  const auto n = static_cast<std::size_t>(size);
  require_size(n, n, message("{size}"));
  return contest(numbered_options(n, 0),
                 [&](std::size_t x, std::size_t y) { return x != y && (x + n - y) % n <= n / 2; });
}

Rules paley_tournament(std::int64_t size) {
  const auto q = static_cast<std::size_t>(size);
  if (size % 4 != 3 || !is_prime_power(q)) {
    throw NoGameError(
        message("{size} of a Paley game must be a prime power that is 3 mod 4 (3, 7, 11, 19, 23, 27, 31, "
                "...), not {}",
                size));
  }
  require_size(q, q, message("{size}"));
  const FiniteField field(q);
  return contest(numbered_options(q, 0), [&](std::size_t x, std::size_t y) {
    return field.is_nonzero_square(field.difference(x, y));
  });
}

}  // namespace oddsmith::matrix
