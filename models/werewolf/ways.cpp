#include "models/werewolf/ways.hpp"

#include <array>

namespace oddsmith::werewolf {

// Either form as one of GMP's integers, without allocating.
class Ways::View {
 public:
  explicit View(const Ways& ways) {
    const Wide size = ways.small_ < 0 ? -ways.small_ : ways.small_;
    for (std::size_t i = 0; i < limbs_.size(); ++i)
      limbs_[i] = static_cast<mp_limb_t>(size >> (i * GMP_NUMB_BITS));
    number_ = ways.big_
                  ? raw(*ways.big_)
                  : mpz_roinit_n(short_, limbs_.data(), (ways.small_ < 0 ? -1 : 1) * std::ssize(limbs_));
  }
  View(const View&) = delete;
  View& operator=(const View&) = delete;

  operator mpz_srcptr() const { return number_; }

 private:
  std::array<mp_limb_t, sizeof(Wide) / sizeof(mp_limb_t)> limbs_{};
  mpz_t short_{};
  mpz_srcptr number_;
};

Ways::Ways(const Integer& count) {
  if (bit_length(count) >= 8 * sizeof(Wide) - 1) {
    big_ = std::make_unique<Integer>(count);
    return;
  }
  for (auto i = static_cast<mp_size_t>(word_length(count)); i-- > 0;)
    small_ = small_ << GMP_NUMB_BITS | mpz_getlimbn(raw(count), i);
  small_ *= count.sign();
}

Integer Ways::integer() const {
  Integer count;
  mpz_set(raw(count), View(*this));
  return count;
}

void Ways::add_long_product(const Ways& a, const Ways& b) {
  if (!big_) big_ = std::make_unique<Integer>(integer());
  mpz_addmul(raw(*big_), View(a), View(b));
}

}  // namespace oddsmith::werewolf
