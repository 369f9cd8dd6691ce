#include "api/forms/json_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "solver/number/format.hpp"

namespace oddsmith::api {
namespace {

std::string json_string(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return '"' + std::string(text) + '"';
  const bool has_c1_lead = text.find_first_of("\xC2\x7F") != std::string_view::npos;  // may be control codes
  return nlohmann::json(text).dump(-1, ' ', has_c1_lead, nlohmann::json::error_handler_t::replace);
}

}  // namespace

Document& JsonWriter::scalar(std::string_view text) {
  if (!std::exchange(after_key_, false) && !levels_.empty()) {
    Level& level = levels_.back();
    if (!level.empty) out_.write(level.spacing == Spacing::lines ? "," : ", ");
    if (level.spacing == Spacing::lines) new_line();
    level.empty = false;
  }
  out_.write(text);
  return *this;
}

void JsonWriter::new_line() { out_.write('\n' + std::string(2 * levels_.size(), ' ')); }

Document& JsonWriter::begin(bool is_object, Spacing spacing) {
  scalar(is_object ? "{" : "[");
  levels_.push_back({is_object ? '}' : ']', !levels_.empty() && levels_.back().spacing == Spacing::one_line
                                                ? Spacing::one_line
                                                : spacing});
  return *this;
}

Document& JsonWriter::end() {
  const Level level = levels_.back();
  levels_.pop_back();
  if (level.spacing == Spacing::lines && !level.empty) new_line();
  out_.write({&level.closer, 1});
  if (levels_.empty()) out_.write("\n");
  return *this;
}

Document& JsonWriter::key(std::string_view name) {
  scalar(json_string(name) + ": ");
  after_key_ = true;
  return *this;
}

Document& JsonWriter::string(std::string_view text) { return scalar(json_string(text)); }
Document& JsonWriter::integer(std::int64_t number) { return scalar(std::to_string(number)); }
Document& JsonWriter::boolean(bool truth) { return scalar(truth ? "true" : "false"); }

Document& JsonWriter::real(double number) {
  if (!std::isfinite(number)) return scalar("null");
  const std::string text = fmt::format("{}", number);
  return scalar(text.find_first_of(".e") == std::string::npos ? text + ".0" : text);
}

Document& JsonWriter::number(const Value& value) {
  begin_object(Spacing::one_line);
  if (value.is_exact()) {
    key("exact").string(to_string(value.exact()));
  } else {
    key("lower").string(to_decimal(value.lower(), bound_digits, Rounding::down));
    key("upper").string(to_decimal(value.upper(), bound_digits, Rounding::up));
  }
  return key("approx").real(value.approx()).end();
}

}  // namespace oddsmith::api
