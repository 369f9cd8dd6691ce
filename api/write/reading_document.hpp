#pragma once

#include <string_view>

#include "api/forms/document.hpp"
#include "api/read/reading.hpp"

namespace oddsmith::api {

// What a file was taken for, as a member with this key.
void write_reading(Document& document, std::string_view key, const Reading& reading);

// The members that say where a file is at fault, or what its readings are. There may be none.
void write_data_of(Document& document, const Error& error);

}  // namespace oddsmith::api
