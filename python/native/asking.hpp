// api::ask() for Python, and the parts of what it gives.
#pragma once

#include <memory>
#include <string>

#include "api/ask/ask.hpp"
#include "python/native/control.hpp"

namespace oddsmith::python {

// A result, with all that it points to.
struct Reply {
  std::shared_ptr<Control> control;
  std::shared_ptr<const api::GameEntry> game;  // unless it is in the catalogue
  api::Result result;
};

// A game that is not in the catalogue.
class AdHocGame final : public api::GameEntry {
 public:
  using Maker = std::function<api::Setup(api::Parameters)>;

  AdHocGame(std::string name, Maker make) : GameEntry({.name = std::move(name)}), make_(std::move(make)) {}

  // A rule of the type that suits all these values.
  void add_rule(const api::Axis& axis);
  api::Setup set_up(api::Parameters parameters) const override { return make_(std::move(parameters)); }

 private:
  Maker make_;
};

// From {keyword: bool, int, Fraction, str, list of str or Source}.
api::Settings settings_of(const py::dict& keywords);

// With no `game`, the request names one of the catalogue.
Reply ask(std::shared_ptr<const api::GameEntry> game, const api::Request& request, const Query& query,
          py::handle watch);

void bind_asking(py::module_& module);

}  // namespace oddsmith::python
