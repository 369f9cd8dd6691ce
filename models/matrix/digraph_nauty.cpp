#include "models/matrix/digraph_nauty.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

// nauty's headers are C11.
#define _Thread_local thread_local
#include <nauty/nautinv.h>

namespace oddsmith::matrix {
namespace {

// nauty gives the group's order only as a double, and its factors to a callback that takes no context.
thread_local std::vector<int>* factors_of_this_search = nullptr;

void note_level(int* /*labels*/, int* /*partition*/, int /*level*/, int* /*orbits*/, statsblk* /*statistics*/,
                int /*vertex*/, int index, int /*cell_size*/, int /*cells*/, int /*children*/,
                int /*vertices*/) {
  factors_of_this_search->push_back(index);
}

class Search {
 public:
  explicit Search(const Digraph& digraph)
      : size_(static_cast<int>(digraph.colours.size())),
        words_(SETWORDSNEEDED(size_)),
        arcs_(digraph.colours.size() * words_),
        labels_(size_),
        partition_(size_) {
    for (int from = 0; from < size_; ++from) {
      for (const int to : digraph.successors[from]) ADDONEARC(arcs_.data(), from, to, words_);
    }
    // The vertices are listed colour by colour, and a 0 in the partition marks the last of each.
    const auto colour = [&](int vertex) { return digraph.colours[vertex]; };
    std::iota(labels_.begin(), labels_.end(), 0);
    std::ranges::stable_sort(labels_, {}, colour);
    for (int i = 0; i + 1 < size_; ++i) partition_[i] = colour(labels_[i]) == colour(labels_[i + 1]) ? 1 : 0;
  }

  Automorphisms run(bool canonical, Monitor monitor) {
    DEFAULTOPTIONS_DIGRAPH(options);  // without its invariant, two tiers of options take factorial time
    options.defaultptn = FALSE;
    options.getcanon = canonical ? TRUE : FALSE;
    options.userlevelproc = note_level;
    canonical_.resize(canonical ? arcs_.size() : 0);

    // Some builds of nauty share one workspace between threads.
    static std::mutex workspace;
    const std::lock_guard lock(workspace);
    Automorphisms found{{}, std::vector<int>(size_)};
    statsblk statistics;
    factors_of_this_search = &found.order_factors;
    nauty_kill_request = 0;
    const std::stop_callback on_stop(monitor.stop != nullptr ? *monitor.stop : std::stop_token(),
                                     [] { nauty_kill_request = 1; });
    densenauty(arcs_.data(), labels_.data(), partition_.data(), found.orbits.data(), &options, &statistics,
               words_, size_, canonical_.data());
    factors_of_this_search = nullptr;
    nauty_freedyn();
    nautil_freedyn();
    naugraph_freedyn();
    nautinv_freedyn();
    monitor.poll();
    return found;
  }

  bool has_canonical_arc(int from, int to) const {
    return ISELEMENT(GRAPHROW(canonical_.data(), from, words_), to);
  }

 private:
  int size_;
  int words_;
  std::vector<setword> arcs_;
  std::vector<setword> canonical_;
  std::vector<int> labels_;
  std::vector<int> partition_;
};

}  // namespace

Automorphisms find_automorphisms(const Digraph& digraph, Monitor monitor) {
  return Search(digraph).run(false, monitor);
}

std::vector<bool> canonical_form(const Digraph& digraph) {
  Search search(digraph);
  search.run(true, {});
  const auto size = static_cast<int>(digraph.colours.size());
  std::vector<bool> form;
  for (int from = 0; from < size; ++from) {
    for (int to = 0; to < size; ++to) form.push_back(search.has_canonical_arc(from, to));
  }
  return form;
}

}  // namespace oddsmith::matrix
