// cpp-httplib, under names that are the same in Debian 12's version and in the newest.
#pragma once

#include <httplib.h>

#include <string>

namespace oddsmith::web {

#ifdef CPPHTTPLIB_VERSION_NUM
inline std::string percent_encoded(const std::string& text) { return httplib::encode_uri_component(text); }
inline std::string percent_decoded(const std::string& text) { return httplib::decode_query_component(text); }
#else
inline std::string percent_encoded(const std::string& text) {
  return httplib::detail::encode_query_param(text);
}
inline std::string percent_decoded(const std::string& text) {
  return httplib::detail::decode_url(text, true);
}
#endif

// A stream that is always ready, and tells no address. Each version asks for some of these members.
// NOLINTBEGIN(modernize-use-override)
class ReadyStream : public httplib::Stream {
 public:
  virtual bool is_readable() const { return true; }
  virtual bool is_writable() const { return true; }
  virtual bool wait_readable() const { return true; }
  virtual bool wait_writable() const { return true; }
  virtual time_t duration() const { return 0; }
  virtual void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  virtual void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
};
// NOLINTEND(modernize-use-override)

// What a TaskQueue says of a task: nothing, or whether it was taken.
using Enqueued = decltype(std::declval<httplib::TaskQueue&>().enqueue({}));

}  // namespace oddsmith::web
