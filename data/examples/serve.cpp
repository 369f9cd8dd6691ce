// A tennis serve: bold or safe, with a second try after a fault.
#include <iostream>
#include <oddsmith/solver.hpp>

struct Serve {
  enum Stage { ready, bold, safe, won, lost };

  struct State {
    int faults;
    Stage stage;

    bool operator==(const State&) const = default;
  };

  static oddsmith::Schema schema() { return {.outcomes = {"win", "loss"}, .measures = {"serves"}}; }
  static State start() { return {0, ready}; }

  static oddsmith::Node<State> node(const State& state) {
    const auto [faults, stage] = state;
    if (stage == won) return oddsmith::Terminal{.outcome = 0, .payoff = 1};
    if (stage == lost || faults == 2) return oddsmith::Terminal{.outcome = 1};
    if (stage == ready) {
      return oddsmith::Choice<State>{oddsmith::Player::maximizer, {{{faults, bold}}, {{faults, safe}}}};
    }
    const oddsmith::Measures one_serve{1};
    return oddsmith::Chance<State>{{{stage == bold ? 45 : 50, {faults, won}, one_serve},
                                    {stage == bold ? 15 : 40, {faults, lost}, one_serve},
                                    {stage == bold ? 40 : 10, {faults + 1, ready}, one_serve}}};
  }
};

int main() { std::cout << oddsmith::solve(Serve()).outcome("win") << '\n'; }
