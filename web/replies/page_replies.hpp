// What only the page asks, under /api/page/. It words every message itself, so they come as their parts:
// strings, and objects with the `name` and `value` of a setting.
#pragma once

#include "api/ask/result.hpp"
#include "api/ask/typed_request.hpp"
#include "api/forms/document.hpp"
#include "web/replies/reply.hpp"

namespace oddsmith::web {

// What the page's messages call the first file in a body, and what all call a second.
inline constexpr std::string_view file_name = "the file";
inline constexpr std::string_view results_name = "the results";

void write_parts(api::Document& document, const Message& text);

// The members that a refusal has for the page, beside the usual ones.
void write_refusal_parts(api::Document& document, const Error& error);

// Puts a reply's document under `data`, and beside it all that the page needs to say what it means.
void wrap_for_page(Reply& reply, const api::Result& result, const std::vector<Message>& warnings,
                   const std::vector<Message>& notes);

// A file's bytes as the text that the readers see. Throws InputError if they are no text.
Reply text_of_file(std::string bytes);

// A matrix's file as a grid to edit, under `data`, which is false if it has none.
Reply grid_of_file(std::string bytes, const api::Typed& settings);

}  // namespace oddsmith::web
