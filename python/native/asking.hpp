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

// The keywords are {name: bool, int, Fraction, str, list of str or a file}, and the axes {name: list of
// those}.
Reply ask(std::shared_ptr<const api::GameEntry> game, api::Command command, const py::dict& keywords,
          const py::dict& axes, const Query& query, py::handle watch);

// Does the work. A LimitError loses any advice to use a command, since a user's game must be solved for
// those.
void advising_no_command(const std::function<void()>& work);

void bind_asking(py::module_& module);

}  // namespace oddsmith::python
