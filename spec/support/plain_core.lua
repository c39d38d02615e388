-- Busted's helper for `make spec-portable`.
assert(require("leadshot").backend == "lua", "these specs would run on a binary")
