#include "solver/lp/glpk.hpp"

#include <algorithm>
#include <cstring>

#include "solver/memory.hpp"

namespace oddsmith {
namespace {

// GLPK tells only in words, just before it aborts, that an allocation has failed.
int hear_last_words(void* /*context*/, const char* words) {
  if (std::strstr(words, "no memory") != nullptr) out_of_memory();
  return 0;
}

// GLPK keeps an environment in each thread that uses it.
struct GlpkThread {
  GlpkThread() {
    glp_term_out(GLP_OFF);
    glp_term_hook(hear_last_words, nullptr);
  }
  ~GlpkThread() { glp_free_env(); }
};

}  // namespace

GlpkProgram make_glpk_program() {
  thread_local const GlpkThread thread;
  return {glp_create_prob(), &glp_delete_prob};
}

// GLPK cannot be interrupted, so it runs in batches. They are counted in pivots and not in time, which keeps
// the result repeatable.
bool run_glpk(glp_prob* program, const GlpkOptions& options, Monitor monitor) {
  constexpr std::size_t entries_per_batch = 100'000'000;
  constexpr std::size_t least_batch = 50;
  constexpr int stuck_milliseconds = 30'000;  // an unstable basis can make it start over without a pivot
  const std::size_t entries_per_pivot =
      glp_get_num_nz(program) + std::size_t{10} * glp_get_num_rows(program) + 1;
  const std::size_t batch = std::max(least_batch, entries_per_batch / entries_per_pivot);

  glp_smcp settings;
  glp_init_smcp(&settings);
  settings.msg_lev = GLP_MSG_OFF;
  settings.tol_bnd = settings.tol_dj = options.tolerance;
  settings.tm_lim = stuck_milliseconds;
  for (std::size_t left = options.max_pivots; left > 0; left -= settings.it_lim) {
    monitor.poll();
    settings.it_lim = static_cast<int>(std::min(left, batch));
    const int result = glp_simplex(program, &settings);
    if (result != GLP_EITLIM) return result == 0 && glp_get_status(program) == GLP_OPT;
  }
  return false;
}

}  // namespace oddsmith
