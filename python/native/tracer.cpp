#include "python/native/tracer.hpp"

#include <algorithm>
#include <array>

#include "solver/error.hpp"

namespace oddsmith::python {
namespace {

struct Draws {
  PyObject head;
  Tracer* tracer;
};

Tracer*& tracer_of(py::handle rng) { return reinterpret_cast<Draws*>(rng.ptr())->tracer; }

[[noreturn]] void refuse_to_replay() {
  throw InputError(
      "the step did something else when it was run again with the same draws",
      {"let it depend on its state and `rng` alone, and on no global that changes or other source "
       "of randomness"});
}

struct Method {
  const char* name;
  std::array<const char*, 2> parameters;
  std::size_t required;
};

std::array<py::handle, 2> arguments_of(const Method& method, PyObject* const* given, Py_ssize_t count,
                                       PyObject* names) {
  std::array<py::handle, 2> arguments;
  const auto refuse = [&] {
    const auto [first, second] = method.parameters;
    throw py::type_error(std::string("the arguments do not fit rng.") + method.name + '(' +
                         (first != nullptr ? first : "") +
                         (second != nullptr ? std::string(", ") + second : "") + ')');
  };
  if (count > 2 || (count == 2 && method.parameters[1] == nullptr)) refuse();
  std::copy_n(given, count, arguments.begin());
  for (PyObject* name : names != nullptr ? items_of(names) : std::span<PyObject*>()) {
    const auto is_it = [&](const char* known) {
      return known != nullptr && PyUnicode_CompareWithASCIIString(name, known) == 0;
    };
    const std::size_t position = std::ranges::find_if(method.parameters, is_it) - method.parameters.begin();
    if (position == arguments.size() || arguments[position]) refuse();
    arguments.at(position) = given[count++];
  }
  if (method.required > 0 && (!arguments[0] || !arguments[method.required - 1])) refuse();
  return arguments;
}

template <const Method& method, auto member>
PyObject* call_method(PyObject* rng, PyObject* const* given, Py_ssize_t count, PyObject* names) {
  Tracer* tracer = tracer_of(rng);
  try {
    if (tracer == nullptr) throw InputError("`rng` serves only inside the step that it was given to");
    const auto [first, second] = arguments_of(method, given, count, names);
    return (tracer->*member)(first, second).release().ptr();
  } catch (const Error&) {
    if (tracer != nullptr) tracer->note_fault();
    raise_in_python();
  } catch (...) {
    raise_in_python();
  }
  return nullptr;
}

template <const Method& method, auto member>
PyMethodDef definition() {
  return {method.name,
          reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(call_method<method, member>)),
          METH_FASTCALL | METH_KEYWORDS, nullptr};
}

constexpr Method randint_method{"randint", {"a", "b"}, 2};
constexpr Method choice_method{"choice", {"seq"}, 1};
constexpr Method weighted_method{"_weighted_choice", {"population", "weights"}, 2};
constexpr Method position_method{"_choose_position", {"population"}, 1};
constexpr Method chance_method{"chance", {"p"}, 1};
constexpr Method maximize_method{"maximize", {"moves", "sees"}, 1};
constexpr Method minimize_method{"minimize", {"moves", "sees"}, 1};
constexpr Method count_method{"count", {"measure", "amount"}, 1};
constexpr Method expect_method{"_expect_paths", {"paths"}, 1};
constexpr Method forked_method{"_has_forked", {}, 0};
constexpr Method met_method{"_decisions_met", {}, 0};

}  // namespace

py::object draws_type() {
  static std::array methods{definition<randint_method, &Tracer::randint>(),
                            definition<choice_method, &Tracer::choose>(),
                            definition<weighted_method, &Tracer::choose>(),
                            definition<chance_method, &Tracer::chance>(),
                            definition<maximize_method, &Tracer::maximize>(),
                            definition<minimize_method, &Tracer::minimize>(),
                            definition<count_method, &Tracer::count>(),
                            definition<expect_method, &Tracer::expect_paths>(),
                            definition<position_method, &Tracer::choose_position>(),
                            definition<met_method, &Tracer::decisions_met>(),
                            definition<forked_method, &Tracer::has_forked>(),
                            PyMethodDef{}};
  std::array slots{PyType_Slot{Py_tp_methods, methods.data()}, PyType_Slot{}};
  PyType_Spec spec{"oddsmith._native.Draws", sizeof(Draws), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
                   slots.data()};
  return owned(PyType_FromSpec(&spec));
}

Tracer::Tracer(Draft* draft, Step step, py::handle rng)
    : draft_(draft), step_(std::move(step)), rng_(rng), draws_(1) {
  forks_.reserve(max_forks);  // so that a fork never moves
  tracer_of(rng_) = this;
}

Tracer::~Tracer() { tracer_of(rng_) = nullptr; }

void Tracer::expand(StateId vertex, py::handle state) {
  root_ = vertex;
  root_decides_ = false;
  decisions_met_ = 0;
  std::uint64_t paths = 0;
  do {
    require_paths(++paths);
    run(state);
  } while (advance());
  if (draft_ != nullptr && !root_decides_) draft_->set_draw(root_, draws_[0]);
  draws_[0].clear();
}

void Tracer::run(py::handle state) {
  calls_ = 0;
  counted_.clear();
  has_drawn_ = false;
  const py::object next = step_.run(state);
  if (fault_) std::rethrow_exception(fault_);
  if (calls_ < depth_) refuse_to_replay();
  if (draft_ != nullptr) arrive(step_.vertex_of(next, counted_));
}

// Moves on to the next path, and sets the vertices that the last one has finished.
bool Tracer::advance() {
  for (; depth_ > 0; --depth_) {
    Fork& fork = forks_[depth_ - 1];
    const bool builds = fork.is_decision() && draft_ != nullptr;
    if (builds) fork.moves.push_back(close_draws());
    if (++fork.branch < fork.branches) return true;
    if (!builds) continue;
    draft_->set_choice(fork.vertex,
                       fork.signature.call == Call::maximize ? Player::maximizer : Player::minimizer,
                       fork.moves);
    --open_decisions_;
  }
  return false;
}

void Tracer::arrive(StateId target) {
  Share share;
  for (std::size_t f = depth_; f-- > 0 && !forks_[f].is_decision();) {
    const Fork& fork = forks_[f];
    if (!fork.weights.empty()) share.top = share.top * fork.weights[fork.branch];
    share.bottom = share.bottom * fork.total;
  }
  draws_[open_decisions_].add({target, draft_->number_of(counted_)}, share);
}

// Where the last decision's present move leads.
Arc Tracer::close_draws() {
  Branches& draws = draws_[open_decisions_];
  Arc arc = draws.arcs.front();
  if (std::ranges::any_of(draws.arcs, [&](Arc other) { return other != arc; })) {
    arc = {draft_->inner_vertex()};
    draft_->set_draw(arc.target, draws);
  }
  draws.clear();
  return arc;
}

// The fork that this call repeats, or null if the run has gone past the known path.
Tracer::Fork* Tracer::repeated(const Signature& signature) {
  if (fault_) std::rethrow_exception(fault_);
  if (calls_ == depth_) return nullptr;
  if (forks_[calls_].signature != signature) refuse_to_replay();
  return &forks_[calls_++];
}

// It is not on the path until it is taken, and may be given up before that.
Tracer::Fork& Tracer::new_fork(const Signature& signature) {
  if (depth_ == max_forks) {
    throw LimitError(
        message("one run of the step is past the limit of {} draws and decisions, and may never end",
                max_forks),
        {"in place of a loop, return a state from which the step goes on, which may be the same one"});
  }
  if (depth_ > 0 && step_.on_later_fork) step_.on_later_fork();
  Fork& fork = depth_ < forks_.size() ? forks_[depth_] : forks_.emplace_back();
  fork.signature = signature;
  fork.range = std::move(last_range_);
  fork.branch = 0;
  fork.positions.clear();
  fork.weights.clear();
  fork.moves.clear();
  return fork;
}

void Tracer::take(const Fork& fork) {
  calls_ = ++depth_;
  if (draft_ != nullptr) return;
  digest_ = mix_hash(mix_hash(digest_, static_cast<std::uint64_t>(fork.signature.call)), fork.branches);
  for (const Weight& weight : fork.weights) digest_ = mix_hash(digest_, weight.hash());
}

void Tracer::require_paths(std::uint64_t paths) const {
  if (paths <= step_.max_paths) return;
  throw LimitError(
      message("the step is past the limit of {} paths", step_.max_paths),
      {"throw several dice with rng.roll(n)", "make the step shorter, by returning a state after fewer draws",
       message("raise {max-paths}")});
}

py::object Tracer::expect_paths(py::handle paths, py::handle /*unused*/) {
  require_paths(whole_number_of(paths, "the number of paths"));
  return py::none();
}

py::object Tracer::decisions_met(py::handle /*unused*/, py::handle /*also_unused*/) const {
  return py::int_(decisions_met_);
}

py::object Tracer::randint(py::handle low, py::handle high) {
  const std::int64_t least = whole_number_of(low, "an end of a range");
  const std::int64_t most = whole_number_of(high, "an end of a range");
  const Signature signature{Call::randint, static_cast<std::uint64_t>(most),
                            static_cast<std::uint64_t>(least)};
  if (const Fork* fork = repeated(signature))
    return py::int_(least + static_cast<std::int64_t>(fork->branch));
  if (least > most) throw InputError(message("there is no whole number from {} to {} to draw", least, most));
  require_paths(signature.size - signature.detail);
  Fork& fork = new_fork(signature);
  fork.total = fork.branches = signature.size - signature.detail + 1;
  take(fork);
  return py::int_(least);
}

py::object Tracer::chance(py::handle probability, py::handle /*unused*/) {
  const auto [top, bottom] = shares_.read(probability, "a probability");
  const Signature signature{Call::chance, top.hash(), bottom.hash()};
  has_drawn_ = true;
  if (top.is_zero() || top == bottom) return py::bool_(top == bottom);
  if (const Fork* fork = repeated(signature)) return py::bool_(fork->branch == 0);
  const Integer rest = bottom.integer() - top.integer();
  if (rest < 0) throw InputError(message("a probability cannot be above 1, as {} is", brief(probability)));
  Fork& fork = new_fork(signature);
  fork.weights = {top, rest};
  fork.branches = 2;
  fork.total = bottom;
  take(fork);
  return py::bool_(true);
}

// Every run lists the items anew, which for a long range would take far longer than the run.
py::object Tracer::sequence_of(py::handle items) {
  last_range_ = {};
  if (!PyRange_Check(items.ptr())) {
    return owned(enter_python(PySequence_Fast, items.ptr(),
                              "rng takes a list, or something else that can be iterated"));
  }
  if (calls_ < depth_ && forks_[calls_].range && forks_[calls_].range.equal(items))
    return forks_[calls_].items;
  last_range_ = py::reinterpret_borrow<py::object>(items);
  return owned(PySequence_Tuple(items.ptr()));
}

// The item comes from this run's own list, since the step may go on to change it.
py::object Tracer::picked(const Fork& fork, py::handle items) {
  const std::uint32_t position = fork.positions[fork.branch];
  PyObject* item = items_of(items)[position];
  PyObject* first = items_of(fork.items)[position];
  const bool is_plain = PyLong_CheckExact(item) || PyUnicode_CheckExact(item);
  if (is_plain && item != first && !py::handle(item).equal(py::handle(first))) refuse_to_replay();
  return py::reinterpret_borrow<py::object>(item);
}

void Tracer::add_branches(Fork& fork, py::handle weights) {
  const std::span<PyObject*> items = items_of(fork.items);
  if (items.empty()) throw InputError("there is nothing to draw from");
  Shares shares;
  if (weights) {
    for (const py::handle weight : weights) shares.add(shares_.read(weight, "a weight"));
    if (shares.weights().size() != items.size())
      throw InputError(message("there are {} items but {} weights", items.size(), shares.weights().size()));
  }
  std::vector<Weight> sums(items.size());
  std::size_t position = 0;
  for (const std::uint32_t first : first_stand_ins(items, merged_in_draws(step_.compares_identity)))
    sums[first] += weights ? shares.weights()[position++] : 1;
  for (position = 0; position < items.size(); ++position) {
    if (sums[position].is_zero()) continue;
    fork.positions.push_back(position);
    fork.weights.push_back(sums[position]);
  }
  if (fork.positions.empty()) throw InputError("no item has a weight above 0");
  fork.branches = fork.positions.size();
  fork.total = weights ? shares.total() : items.size();
}

const Tracer::Fork& Tracer::draw_from(py::handle items, py::handle weights) {
  const Signature signature{Call::choose, items_of(items).size(), weights ? py::len(weights) : 0};
  if (const Fork* fork = repeated(signature)) return *fork;
  Fork& fork = new_fork(signature);
  fork.items = owned(PySequence_Tuple(items.ptr()));
  add_branches(fork, weights);
  take(fork);
  return fork;
}

py::object Tracer::choose(py::handle population, py::handle weights) {
  if (PyRange_Check(population.ptr()) && !weights && py::len(population) > 0)
    return population[randint(py::int_(0), py::int_(py::len(population) - 1))];
  const py::object items = sequence_of(population);
  return picked(draw_from(items, weights), items);
}

py::object Tracer::choose_position(py::handle population, py::handle /*unused*/) {
  const py::object items = sequence_of(population);
  const Fork& fork = draw_from(items, nullptr);
  picked(fork, items);
  return py::int_(fork.positions[fork.branch]);
}

// A decision that no fork comes before is the state's own vertex, and its moves carry what was counted.
py::object Tracer::decide(Call call, py::handle moves, py::handle view) {
  if (PyRange_Check(moves.ptr())) require_paths(py::len(moves));
  const py::object items = sequence_of(moves);
  const Signature signature{call, items_of(items).size(), view ? 1U : 0U};
  const bool is_root = calls_ == 0;
  if (const Fork* fork = repeated(signature)) {
    if (!is_root) counted_.clear();
    return picked(*fork, items);
  }
  Fork& fork = new_fork(signature);
  fork.items = owned(PySequence_Tuple(items.ptr()));
  if (draft_ == nullptr) {
    fork.positions = distinct_positions(items_of(fork.items), merged_moves());
    if (fork.positions.empty()) refuse_to_replay();
    if (view) digest_ = mix_hash(digest_, Key(view, "view").hash());
  } else {
    fork.vertex = is_root ? root_ : draft_->inner_vertex();
    fork.positions =
        draft_->add_decision(fork.vertex, fork.items, view, merged_moves(), !is_root || has_drawn_).positions;
    root_decides_ = root_decides_ || is_root;
    if (!is_root) arrive(fork.vertex);
    if (++open_decisions_ == draws_.size()) draws_.emplace_back();
  }
  fork.branches = fork.positions.size();
  take(fork);
  ++decisions_met_;
  if (!is_root) counted_.clear();
  return picked(fork, fork.items);
}

py::object Tracer::count(py::handle measure, py::handle amount) {
  if (draft_ != nullptr) {
    step_.count(measure, amount, counted_);
  } else {
    digest_ = mix_hash(mix_hash(digest_, Key(measure, "measure").hash()),
                       amount ? whole_number_of(amount, "a measure's amount") : 1);
  }
  return py::none();
}

}  // namespace oddsmith::python
