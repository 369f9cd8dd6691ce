// Everything that the program can do, in the namespace oddsmith::api: ask() a Request, and write the Result.
#pragma once

#include "api/ask/ask.hpp"
#include "api/write/write.hpp"
#include "solver/error.hpp"
#include "solver/parallel.hpp"
