#pragma once

#include <memory>

#include "models/graph/rules.hpp"

namespace oddsmith::graph {

class GraphGame {
 public:
  using State = Place;

  explicit GraphGame(std::shared_ptr<const Rules> rules) : rules_(std::move(rules)) {}

  Schema schema() const { return rules_->schema; }
  Place start() const { return rules_->start; }
  Node<Place> node(Place place) const;
  Place after(Place place, int row, int column) const;

  std::size_t index_size() const { return rules_->states.size(); }
  static std::size_t index(Place place) { return place; }
  const std::string& name(Place place) const { return rules_->states[place].name; }

 private:
  std::shared_ptr<const Rules> rules_;
};

}  // namespace oddsmith::graph
