#include "solver/error.hpp"

#include <utility>

namespace oddsmith {

Error::Error(Message cause, std::vector<Message> ways_out)
    : std::runtime_error(""),
      cause_(std::move(cause)),
      ways_out_(std::move(ways_out)),
      what_(whole().worded()) {}

Message Error::whole() const {
  Message text = cause_;
  for (const Message& way : ways_out_) text += (&way == ways_out_.data() ? "; " : ", or ") + way;
  return text;
}

void Error::prepend(const Message& words) {
  cause_ = words + cause_;
  what_ = whole().worded();
}

void Error::append(const Message& words) {
  (ways_out_.empty() ? cause_ : ways_out_.back()) += words;
  what_ = whole().worded();
}

}  // namespace oddsmith
