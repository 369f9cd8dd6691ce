#pragma once

#include <string_view>

#include "api/read/reading.hpp"
#include "api/write/forms/json_writer.hpp"

namespace oddsmith::api {

// What a file was taken for, as a member with this key.
void write_reading(JsonWriter& json, std::string_view key, const Reading& reading);

// The members that say where a file is at fault, or what its readings are. There may be none.
void write_data_of(JsonWriter& json, const Error& error);

}  // namespace oddsmith::api
