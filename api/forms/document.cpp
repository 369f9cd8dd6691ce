#include "api/forms/document.hpp"

namespace oddsmith::api {

Document& Document::setting(const Setting& setting) {
  std::visit(
      [&]<class T>(const T& value) {
        if constexpr (std::same_as<T, bool>) {
          boolean(value);
        } else if constexpr (std::same_as<T, std::int64_t>) {
          integer(value);
        } else if constexpr (std::same_as<T, Rational> || std::same_as<T, std::string> ||
                             std::same_as<T, Source>) {
          string(to_text(setting));
        } else {
          begin_array(Spacing::one_line);
          for (const auto& item : value)
            this->setting(Setting(std::in_place_type<typename T::value_type>, item));
          end();
        }
      },
      setting);
  return *this;
}

Document& Document::parameters(const Parameters& parameters) {
  key("parameters").begin_object(Spacing::one_line);
  for (const Parameters::Entry& entry : parameters.entries()) {
    if (entry.option->is_rule()) key(entry.option->key()).setting(entry.setting);
  }
  return end();
}

}  // namespace oddsmith::api
