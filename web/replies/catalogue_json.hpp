#pragma once

#include <string>

namespace oddsmith::web {

// The games, tools and commands with their options, of which the page makes its forms.
std::string catalogue_json(bool is_for_page);

}  // namespace oddsmith::web
