#include "python/native/asking.hpp"

#include <pybind11/stl.h>

#include <algorithm>
#include <array>

#include "api/ask/catalogue.hpp"
#include "api/write/write.hpp"
#include "python/native/document.hpp"

namespace oddsmith::python {
namespace {

// A path, as bytes, is read until the work is stopped.
api::Setting setting_of(py::handle value, const std::stop_token& stop) {
  if (py::isinstance<py::bool_>(value)) return value.cast<bool>();
  if (py::isinstance<py::str>(value)) return value.cast<std::string>();
  if (py::isinstance<py::list>(value)) return value.cast<std::vector<std::string>>();
  if (py::isinstance<py::bytes>(value)) return api::Source::of_path(value.cast<std::string>(), stop);
  if (py::isinstance<api::Source>(value)) return value.cast<api::Source>();
  const Rational number = rational_of(value, "a setting");
  if (denominator(number) != 1 || abs(number) > INT64_MAX) return number;
  return numerator(number).convert_to<std::int64_t>();
}

struct PythonSetting {
  py::object operator()(const Rational& number) const { return to_python(number); }
  py::object operator()(const api::Source& source) const { return py::str(source.name()); }

  template <class Item>
  py::object operator()(const std::vector<Item>& items) const {
    py::list list;
    for (const Item& item : items) list.append((*this)(item));
    return list;
  }
  template <class Plain>
  py::object operator()(const Plain& plain) const {
    return py::cast(plain);
  }
};

std::vector<api::Axis> axes_of(const py::dict& axes, const std::stop_token& stop) {
  std::vector<api::Axis> all;
  for (const auto [rule, values] : axes) {
    api::Axis& axis = all.emplace_back(api::Axis{rule.cast<std::string>()});
    for (const py::handle value : values) axis.values.push_back(setting_of(value, stop));
  }
  return all;
}

py::list described(const api::Options& options) {
  constexpr std::array types{"flag", "integer",  "rational",  "choice",  "text",
                             "file", "integers", "rationals", "choices", "texts"};
  py::list list;
  for (const api::Option* option : options) {
    const py::object by_default =
        option->by_default ? std::visit(PythonSetting(), *option->by_default) : py::object(py::none());
    list.append(py::make_tuple(option->key(), types.at(static_cast<std::size_t>(option->type)),
                               option->help.worded(as_keyword), by_default, option->choices,
                               option->positional));
  }
  return list;
}

py::list catalogue_entries() {
  py::list entries;
  const auto add = [&](const api::Entry& entry, bool is_game) {
    entries.append(py::make_tuple(entry.name(), entry.about().summary, is_game, described(entry.options())));
  };
  for (const auto& game : api::catalogue().games) add(*game, true);
  for (const auto& tool : api::catalogue().tools) add(*tool, false);
  return entries;
}

Answer answer_of(py::handle answer) {
  Answer made;
  for (const auto [name, value] : answer.attr("outcomes").cast<py::dict>()) {
    made.schema.outcomes.push_back(name_of(name));
    made.outcomes.push_back(value_of(value));
  }
  for (const auto [name, value] : answer.attr("expectations").cast<py::dict>()) {
    if (name_of(name) == "payoff") {
      made.payoff = value_of(value);
    } else {
      made.schema.measures.push_back(name_of(name));
      made.means.push_back(value.is_none() ? std::nullopt : std::optional(value_of(value)));
    }
  }
  made.schema.has_payoff = made.payoff.has_value();
  made.depends_on_strategies = answer.attr("depends_on_strategies").ptr() == Py_True;
  return made;
}

// With no `game`, the name is that of one in the catalogue.
Reply ask_about(std::shared_ptr<const api::GameEntry> game, const std::string& name, api::Command command,
                const py::dict& keywords, const py::dict& axes, const Query& query, py::handle watch) {
  const auto control = std::make_shared<Control>();
  api::Request request{name, command, {}, axes_of(axes, control->stop_token())};
  for (const auto [key, value] : keywords) {
    if (py::hasattr(value, "outcomes")) {
      request.exact_data = std::make_shared<Answer>(answer_of(value));
    } else {
      request.settings.emplace_back(key.cast<std::string>(), setting_of(value, control->stop_token()));
    }
  }
  std::optional<api::Result> result;
  control->run(watch, [&] {
    result = game ? api::ask(*game, request, control->attached(query))
                  : api::ask(request, control->attached(query));
  });
  return {control, std::move(game), std::move(*result)};
}

Reply ask_catalogue(const std::string& game, api::Command command, const py::dict& keywords,
                    const py::dict& axes, std::optional<std::size_t> max_states,
                    std::optional<std::size_t> max_bytes, py::handle watch) {
  return ask_about(
      nullptr, game, command, keywords, axes,
      {.limits = {max_states.value_or(Limits().max_states), max_bytes.value_or(Limits().max_bytes)}}, watch);
}

// The table of answers that Python has worked out, one for each combination of the axes, in their order.
Reply tabulate(const std::string& name, const py::dict& axes, const py::list& answers,
               const py::dict& keywords, py::handle watch) {
  const auto rows = std::make_shared<std::vector<Answer>>();
  for (const py::handle answer : answers) rows->push_back(answer_of(answer));
  const auto game =
      std::make_shared<AdHocGame>(name, [rows, next = std::size_t{0}](api::Parameters parameters) mutable {
        const Answer& answer = rows->at(next++);
        return api::Setup{.parameters = std::move(parameters),
                          .schema = answer.schema,
                          .solve = [&answer](const Query& /*query*/) { return api::Report{answer}; }};
      });
  for (const api::Axis& axis : axes_of(axes, {})) game->add_rule(axis);
  return ask(game, api::Command::table, keywords, axes, {.arithmetic = Arithmetic::exact}, watch);
}

// An answer that Python has worked out. It has a distribution for all of its measures, or for none.
Reply present(const std::string& title, py::handle numbers, const std::vector<std::string>& notes) {
  api::Report report{.answer = answer_of(numbers), .mean_digits = 4};
  for (const auto [name, chances] : numbers.attr("distributions").cast<py::dict>()) {
    Distribution& distribution = report.answer.distributions.emplace_back();
    for (const auto [amount, chance] : chances.cast<py::dict>()) {
      (py::isinstance<py::str>(amount) ? distribution.more.emplace()
                                       : distribution.values[amount.cast<std::int64_t>()]) = value_of(chance);
    }
    report.with_distributions = true;
  }
  const auto game = std::make_shared<AdHocGame>("exact", nullptr);
  api::Setup setup{
      .parameters = {game->options(), {}}, .title = title, .schema = report.answer.schema, .notes = notes};
  return {nullptr, game, {game->name(), api::Solved{std::move(setup), std::move(report)}}};
}

const api::Solved& solved(const Reply& reply) { return std::get<api::Solved>(reply.result.content); }

// The rules as a user reads them; or else all the settings, each file with what has been read of it.
py::dict parameters_of(const Reply& reply, bool to_ask_again) {
  py::dict parameters;
  for (const auto& [option, setting, was_given] : solved(reply).setup.parameters.entries()) {
    const auto* source = to_ask_again ? std::get_if<api::Source>(&setting) : nullptr;
    if (to_ask_again || option->is_rule())
      parameters[py::str(option->key())] =
          source != nullptr ? py::cast(*source) : std::visit(PythonSetting(), setting);
  }
  return parameters;
}

// The rule that a search settled, if any.
py::object found_rule(const Reply& reply) {
  const api::Option* rule = solved(reply).setup.found;
  return rule != nullptr ? py::object(py::str(rule->key())) : py::none();
}

// Each row as a reply of its own, with its place on each axis.
py::list rows_of(const Reply& reply) {
  const auto& table = std::get<api::Table>(reply.result.content);
  py::list rows;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    Reply alone{
        reply.control, reply.game, {reply.result.game, api::Solved{table.rows[row], table.reports[row]}}};
    rows.append(py::make_tuple(std::move(alone), table.places[row]));
  }
  return rows;
}

py::object mean_of(const Reply& reply) {
  const auto& table = std::get<api::Table>(reply.result.content);
  if (!table.mean) return py::none();
  return document_of({reply.result.game, api::Solved{table.rows.front(), {*table.mean}}}, {});
}

std::string written(const Reply& reply, api::Format format) {
  std::string text;
  api::Sink sink(text);
  Control().run(nullptr, [&] { api::write(reply.result, {.format = format, .wording = as_keyword}, sink); });
  return text;
}

py::bytes drawn(const Reply& reply, bool as_png, const std::optional<std::string>& get) {
  api::Result result = reply.result;
  if (get) result.get = get;
  if (auto* table = std::get_if<api::Table>(&result.content); table != nullptr && get)
    table->quantities = {api::pick(table->quantities, *get)};
  std::string picture;
  Control control;
  control.run(nullptr, [&] {
    picture = api::draw(result, as_png ? api::Picture::png : api::Picture::svg, control.stop_token());
  });
  return picture;
}

py::list warnings_of(const Reply& reply) {
  py::list warnings;
  for (const Message& warning : reply.result.warnings) warnings.append(warning.worded(as_keyword));
  return warnings;
}

}  // namespace

void AdHocGame::add_rule(const api::Axis& axis) {
  const auto is_number = [](const api::Setting& value) {
    const auto* whole = std::get_if<std::int64_t>(&value);
    return whole != nullptr ? *whole > INT64_MIN : std::holds_alternative<Rational>(value);
  };
  const auto is_whole = [](const api::Setting& value) { return std::holds_alternative<std::int64_t>(value); };
  const api::Option option{.name = axis.rule, .least = INT64_MIN};
  if (std::ranges::all_of(axis.values, is_whole)) {
    count(option);
  } else if (std::ranges::all_of(axis.values, is_number)) {
    rational(option);
  } else {
    text(option);
  }
}

Reply ask(std::shared_ptr<const api::GameEntry> game, api::Command command, const py::dict& keywords,
          const py::dict& axes, const Query& query, py::handle watch) {
  const std::string name = game->name();
  return ask_about(std::move(game), name, command, keywords, axes, query, watch);
}

void advising_no_command(const std::function<void()>& work) {
  try {
    work();
  } catch (const LimitError& error) {
    std::vector<Message> ways_out = error.ways_out();
    std::erase_if(ways_out, [](const Message& way) {
      return std::ranges::any_of(way.mentions(), &Mention::is_command);
    });
    throw LimitError(error.cause(), ways_out);
  }
}

void bind_asking(py::module_& module) {
  py::enum_<api::Command>(module, "Command")
      .value("answer", api::Command::answer)
      .value("table", api::Command::table)
      .value("simulate", api::Command::simulate)
      .value("check", api::Command::check);
  py::class_<api::Source>(module, "Source").def_static("of_bytes", &api::Source::of_bytes);
  py::class_<Reply>(module, "Reply")
      .def("text", [](const Reply& reply) { return written(reply, api::Format::text); })
      .def("json", [](const Reply& reply) { return written(reply, api::Format::json); })
      .def("csv", [](const Reply& reply) { return written(reply, api::Format::csv); })
      .def("draw", drawn)
      .def("warnings", warnings_of)
      .def("document",
           [](const Reply& reply, const std::optional<std::string>& member) {
             return document_of(reply.result, member);
           })
      .def("is_consistent", [](const Reply& reply) { return reply.result.consistent(); })
      .def("has_model", [](const Reply& reply) { return solved(reply).report.model != nullptr; })
      .def("parameters", parameters_of, py::arg("to_ask_again") = false)
      .def("found", found_rule)
      .def("rows", rows_of)
      .def("mean", mean_of);
  module.def("catalogue", catalogue_entries);
  module.def("options_of", [](api::Command command) { return described(api::entry_of(command).options); });
  module.def("ask", ask_catalogue);
  module.def("tabulate", tabulate);
  module.def("present", present);
  module.attr("MAX_TABLE_ROWS") = api::max_table_rows;
}

}  // namespace oddsmith::python
