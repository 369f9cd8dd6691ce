#include "web/server/server.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <map>

#include "api/text/words.hpp"
#include "web/server/listener.hpp"
#include "web/server/page.hpp"
#include "web/server/upload.hpp"

namespace oddsmith::web {
namespace {

using httplib::Request;
using httplib::Response;
using Handled = httplib::Server::HandlerResponse;

constexpr std::size_t max_questions = 64;  // running and waiting
constexpr std::string_view api_path = "/api/";

// A list of percent-encoded texts, as many as fit in what every client accepts.
std::string as_header(const std::string& texts) {
  constexpr std::size_t room = 7000;
  std::string header;
  for (const std::string& text : api::split(texts, '\0')) {
    const std::string item = percent_encoded(text);
    if (!item.empty() && header.size() + item.size() < room) header += (header.empty() ? "" : ",") + item;
  }
  return header;
}

void respond(Response& response, Reply reply) {
  response.status = reply.status;
  response.set_header("Content-Type", reply.type);
  if (!reply.warnings.empty()) response.set_header("Oddsmith-Warnings", as_header(reply.warnings));
  if (!reply.notes.empty()) response.set_header("Oddsmith-Notes", as_header(reply.notes));
  if (reply.status == 503) response.set_header("Retry-After", "1");
  response.body = std::move(reply.body);
}

bool is_loopback(const std::string& host) {
  in_addr address{};
  if (inet_pton(AF_INET, host.c_str(), &address) == 1) return ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET;
  return api::ascii_lower(host) == "localhost" || host == "::1" || host == "[::1]";
}

std::string without_port(const std::string& host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  return colon != std::string::npos && host[colon] == ':' ? host.substr(0, colon) : host;
}

// Another site can point a name of its own at 127.0.0.1, and so reach this server through a visitor's
// browser.
std::optional<Reply> turn_away(const Request& request, bool on_loopback) {
  if (on_loopback && !is_loopback(without_port(request.get_header_value("Host"))))
    return refusal(403, "this server answers only to localhost; start it with --host to let others in");
  if (request.method != "GET" && request.method != "HEAD" && request.method != "POST")
    return refusal(405, "ask with GET, or with POST to send a file");
  // The library matches a path by a regular expression, which takes stack for each character.
  constexpr std::size_t longest_path = 128;
  if (request.path.size() > longest_path) return refusal(404, "there is nothing at so long a path");
  if (request.is_multipart_form_data())
    return refusal(400, "send the file itself as the body, not a form that holds it");
  return std::nullopt;
}

Reply page_file(const std::string& path) {
  static const std::map<std::string_view, std::string> types{
      {"css", "text/css"},   {"csv", "text/csv"},       {"json", "application/json"},
      {"html", "text/html"}, {"js", "text/javascript"}, {"svg", "image/svg+xml"},
      {"txt", "text/plain"}};
  const auto file = page_files().find(path == "/" ? "/index.html" : std::string_view(path));
  if (file == page_files().end()) return refusal(404, "there is nothing at " + api::cited(path));
  return {.type = types.at(file->first.substr(file->first.rfind('.') + 1)) + "; charset=utf-8",
          .body = std::string(file->second)};
}

class Routes {
 public:
  explicit Routes(Allowance allowance) : scheduler_(allowance) {}

  Reply reply_to(const Request& request, const httplib::ContentReader* read_body) {
    if (!request.path.starts_with(api_path)) return page_file(request.path);
    const std::size_t mark = request.target.find('?');
    Question question{.path = request.path.substr(api_path.size()),
                      .query = mark == std::string::npos ? "" : request.target.substr(mark + 1)};
    Upload upload(large_uploads_, Listener::connection());
    if (read_body != nullptr) {
      if (std::optional<Reply> refused = upload.receive(request, *read_body, question.body.emplace()))
        return *refused;
    }
    Queue::Place place(admitted_);
    if (!place.is_served()) return refusal(503, "too many questions are waiting; try again in a moment");
    try {
      return scheduler_.answer(question, Listener::connection().socket());
    } catch (const std::system_error& error) {
      return refusal(503, error.what());
    }
  }

 private:
  Queue large_uploads_{max_large_uploads};
  Queue admitted_{max_questions};
  Scheduler scheduler_;
};

}  // namespace

void serve(const std::string& host, int port, Allowance allowance) {
  Routes routes(allowance);
  Listener listener;
  listener.set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-cache"}});
  listener.set_pre_routing_handler(
      [on_loopback = is_loopback(host)](const Request& request, Response& response) {
        std::optional<Reply> reply = turn_away(request, on_loopback);
        if (reply) respond(response, std::move(*reply));
        return reply ? Handled::Handled : Handled::Unhandled;
      });
  listener.Get(".*", [&](const Request& request, Response& response) {
    respond(response, routes.reply_to(request, nullptr));
  });
  listener.Post(".*", [&](const Request& request, Response& response, const httplib::ContentReader& read) {
    respond(response, routes.reply_to(request, &read));
  });
  listener.set_error_handler(httplib::Server::Handler([](const Request&, Response& response) {
    if (!response.body.empty()) return;  // else the library refused it
    respond(response, refusal(response.status, response.status == 414 ? "the address is too long"
                                                                      : "the request could not be read"));
  }));

  const int bound = listener.open(host, port);
  fmt::print("http://{}:{}/\n", host.find(':') == std::string::npos ? host : '[' + host + ']', bound);
  std::fflush(stdout);
  listener.listen_after_bind();
}

}  // namespace oddsmith::web
