-- A POSIX shell, for the specs that are tagged #shell.
local shell = {}

function shell.quote(text)
  return "'" .. text:gsub("'", "'\\''") .. "'"
end

--- Gives the output of both streams, and the exit status.
function shell.run(script)
  local pipe = assert(io.popen(('(%s\n) 2>&1 </dev/null; echo "\n$?"'):format(script)))
  local output, status = pipe:read("*a"):match("^(.*)\n(%d+)\n$")
  pipe:close()
  return output, tonumber(status)
end

return shell
