std = "max"
max_line_length = 100
exclude_files = { "build" }
include_files = { "**/*.lua", "lua/bin/*", "rockspec/*.rockspec", ".busted", ".luacheckrc" }
read_globals = { "love" }

files["spec"] = { std = "+busted" }
files["spec/**/main.lua"] = { globals = { "love" } }
files["spec/**/conf.lua"] = { globals = { "love" } }
files["examples/love"] = { globals = { "love" } }
files["examples/mods"] = { read_globals = { "on", "ls", "keep", "game" } }
-- Stubs have signatures and no bodies.
files["lua/types"] = { unused = false, unused_args = false, max_comment_line_length = false }
