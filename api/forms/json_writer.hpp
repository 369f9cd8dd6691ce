#pragma once

#include <vector>

#include "api/forms/document.hpp"
#include "api/forms/presentation.hpp"

namespace oddsmith::api {

// A number is written as {"exact", "approx"}, or as {"lower", "upper", "approx"}.
class JsonWriter final : public Document {
 public:
  explicit JsonWriter(Sink& out) : out_(out) {}

  Document& end() override;
  Document& key(std::string_view name) override;
  Document& string(std::string_view text) override;
  Document& integer(std::int64_t number) override;
  Document& real(double number) override;
  Document& boolean(bool truth) override;
  Document& number(const Value& value) override;

 private:
  struct Level {
    char closer;
    Spacing spacing;
    bool empty = true;
  };

  Document& begin(bool is_object, Spacing spacing) override;
  Document& scalar(std::string_view text);
  void new_line();

  Sink& out_;
  std::vector<Level> levels_;
  bool after_key_ = false;
};

}  // namespace oddsmith::api
