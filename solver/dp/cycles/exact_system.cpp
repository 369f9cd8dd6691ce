#include "solver/dp/cycles/exact_system.hpp"

#include "solver/dp/cycles/residues.hpp"
#include "solver/lp/reconstruction.hpp"

namespace oddsmith {

// With each equation multiplied by its total weight, the system is A x = T b in integers, where T holds the
// totals and A = T - T P. Visits are T y, where y solves the transpose of A.
class ExactSystem::Lifting {
 public:
  Lifting(const Component& component, const Limits& limits, const Component::Restriction& taken)
      : modular_(component, limits, taken), limits_(limits), totals_(component.size()) {
    component.visit_steps(taken, [&](const Component::Step& step) {
      totals_[step.source] = step.total.integer();
      if (step.target != Component::outside)
        links_.push_back({step.source, step.target, step.weight.integer()});
    });
    for (const Integer& total : totals_) inverse_totals_.push_back(Residues::constant(1) / Residue(total));
  }

  void solve(std::vector<Rational>& b, bool transposed) const {
    LikeFractions right = over_one_denominator(b);
    if (!transposed) multiply_by_totals(right.numerators);
    LikeFractions x = lift(right.numerators, transposed);
    if (transposed) multiply_by_totals(x.numerators);
    x.denominator *= right.denominator;
    for (std::size_t i = 0; i < b.size(); ++i) b[i] = ratio(x.numerators[i], x.denominator);
  }

 private:
  struct Link {
    std::uint32_t source;
    std::uint32_t target;
    Integer weight;
  };

  void multiply_by_totals(std::vector<Integer>& x) const {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] *= totals_[i];
  }

  // right -= A x
  void subtract_product(std::vector<Integer>& right, const std::vector<Integer>& x, bool transposed) const {
    for (std::size_t i = 0; i < x.size(); ++i) mpz_submul(raw(right[i]), raw(totals_[i]), raw(x[i]));
    for (const auto& [source, target, weight] : links_) {
      mpz_addmul(raw(right[transposed ? target : source]), raw(weight), raw(x[transposed ? source : target]));
    }
  }

  // The solution of A x = right, modulo the prime.
  void find_digits(const std::vector<Integer>& right, bool transposed, std::vector<Integer>& digits) const {
    std::vector<Residue> x(right.begin(), right.end());
    if (transposed) modular_.count_visits(x);
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = x[i] * inverse_totals_[i];
    if (!transposed) modular_.solve(x);
    for (std::size_t i = 0; i < x.size(); ++i) mpz_set_ui(raw(digits[i]), x[i].value());
  }

  bool solves(const LikeFractions& x, std::vector<Integer> right, bool transposed) const {
    for (Integer& entry : right) entry *= x.denominator;
    subtract_product(right, x.numerators, transposed);
    return std::ranges::all_of(right, [](const Integer& entry) { return entry.is_zero(); });
  }

  LikeFractions lift(const std::vector<Integer>& right, bool transposed) const {
    constexpr std::size_t spare_bits = 32;  // so that too few digits seldom pass for enough
    Budget budget(limits_);
    std::vector<Integer> rest = right;
    std::vector<Integer> digits(right.size());
    std::vector<Integer> residues(right.size());
    Integer modulus = 1;
    for (std::size_t count = 1, next_try = 1;; ++count) {
      budget.hold(right.size() * sizeof(mp_limb_t));
      find_digits(rest, transposed, digits);
      subtract_product(rest, digits, transposed);
      for (std::size_t i = 0; i < right.size(); ++i) {
        mpz_divexact_ui(raw(rest[i]), raw(rest[i]), Residue::prime);
        mpz_addmul(raw(residues[i]), raw(modulus), raw(digits[i]));
      }
      modulus *= Residue::prime;
      if (count < next_try) continue;
      auto x = fractions_with_residues(residues, modulus, spare_bits);
      if (x && solves(*x, right, transposed)) return std::move(*x);
      next_try += 1 + count / 8;
    }
  }

  Elimination<Residues> modular_;
  Limits limits_;
  std::vector<Integer> totals_;
  std::vector<Residue> inverse_totals_;
  std::vector<Link> links_;
};

ExactSystem::ExactSystem(const Component& component, const Limits& limits,
                         const Component::Restriction& taken) {
  constexpr std::size_t sparse_links = 4;
  try {
    sparse_.emplace(component, limits, taken, sparse_links);
    return;
  } catch (const Outgrown&) {
  }
  try {
    lifting_ = std::make_unique<const Lifting>(component, limits, taken);
  } catch (const Outgrown&) {  // the prime divides a total or a pivot
    sparse_.emplace(component, limits, taken);
  }
}

ExactSystem::~ExactSystem() = default;

void ExactSystem::solve(std::vector<Rational>& b) const {
  if (lifting_) return lifting_->solve(b, false);
  // The values beyond a cycle can have far longer denominators than the cycle's own. With those taken out,
  // each state needs one long gcd instead of one for every link.
  const LikeFractions right = over_one_denominator(b);
  std::ranges::copy(right.numerators, b.begin());
  sparse_->solve(b);
  const Rational scale = ratio(1, right.denominator);
  for (Rational& x : b) x *= scale;
}

void ExactSystem::count_visits(std::vector<Rational>& entering) const {
  lifting_ ? lifting_->solve(entering, true) : sparse_->count_visits(entering);
}

}  // namespace oddsmith
