#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace oddsmith {

template <class T>
concept HasHashMember = requires(const T& x) {
  { x.hash() } -> std::convertible_to<std::uint64_t>;
};

template <class T>
concept HasStandardHash = requires(const T& x) {
  std::hash<T>{}(x);
};

// A struct of integers without padding needs only its `operator==`: its bytes are hashed.
template <class T>
concept Hashable = std::copyable<T> && std::equality_comparable<T> &&
    (HasHashMember<T> || HasStandardHash<T> || std::has_unique_object_representations_v<T>);

inline std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  return hash ^ (hash >> 32);
}

template <class T>
std::uint64_t hash_of(const T& x) {
  if constexpr (HasHashMember<T>) {
    return x.hash();
  } else if constexpr (HasStandardHash<T>) {
    return std::hash<T>{}(x);
  } else {
    std::uint64_t hash = 0;
    for (std::size_t at = 0; at < sizeof(T); at += sizeof(hash)) {
      std::uint64_t word = 0;
      std::memcpy(&word, reinterpret_cast<const char*>(&x) + at, std::min(sizeof(word), sizeof(T) - at));
      hash = mix_hash(hash, word);
    }
    return hash;
  }
}

// Numbers distinct values 0, 1, 2... in order of first sight, storing each once.
template <Hashable T>
class Numbering {
 public:
  std::uint32_t number(const T& value) { return number_by(value); }

  // By a key that hashes and compares as its value does, and converts to it only if it is new.
  template <class Key>
  std::uint32_t number_by(const Key& value) {
    if (2 * values_.size() >= slots_.size()) grow();
    const std::uint32_t tag = tag_of(value);
    Slot& slot = slots_[probe(value, tag)];
    if (slot.number == vacant) {
      slot = {tag, static_cast<std::uint32_t>(values_.size())};
      values_.emplace_back(value);
    }
    return slot.number;
  }

  std::optional<std::uint32_t> find(const T& value) const {
    const std::uint32_t found = slots_[probe(value, tag_of(value))].number;
    return found == vacant ? std::nullopt : std::optional(found);
  }

  const T& operator[](std::uint32_t number) const { return values_[number]; }
  std::size_t size() const { return values_.size(); }
  const std::vector<T>& values() const { return values_; }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  // Open addressing. The tag is the hash, kept so that neither a miss nor growth touches the values.
  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t number = vacant;
  };

  template <class Key>
  static std::uint32_t tag_of(const Key& value) {
    return static_cast<std::uint32_t>(mix_hash(0, hash_of(value)));
  }

  template <class Key>
  std::size_t probe(const Key& value, std::uint32_t tag) const {
    for (std::size_t at = tag;; ++at) {
      at &= slots_.size() - 1;
      const Slot& slot = slots_[at];
      if (slot.number == vacant || (slot.tag == tag && values_[slot.number] == value)) return at;
    }
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot& slot : old) {
      if (slot.number == vacant) continue;
      std::size_t at = slot.tag & mask;
      while (slots_[at].number != vacant) at = (at + 1) & mask;
      slots_[at] = slot;
    }
  }

  std::vector<T> values_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

// For values that come in the same order again and again. It first tries the one that followed `previous` the
// last time, which saves a search and keeps to memory that is near.
template <Hashable T>
class RecurringNumbering : public Numbering<T> {
 public:
  // `previous` is 0 at first, and becomes the value's number.
  template <class Key>
  std::uint32_t number_after(std::uint32_t& previous, const Key& value) {
    const std::uint32_t guess = followers_[previous];
    if (guess < this->size() && (*this)[guess] == value) return previous = guess;
    const std::uint32_t number = followers_[previous] = this->number_by(value);
    if (number == followers_.size()) followers_.push_back(number);
    return previous = number;
  }

 private:
  std::vector<std::uint32_t> followers_{0};
};

}  // namespace oddsmith
