#pragma once

namespace oddsmith {

// Which floating-point method looks for the optimal basis. It affects the time taken, never the value.
enum class Guide { automatic, glpk, dense };

}  // namespace oddsmith
