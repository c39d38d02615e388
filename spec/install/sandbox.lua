-- A scratch folder, and a shell in it that knows nothing of this checkout.
local shell = require "spec.support.shell"

local Sandbox = {}
Sandbox.__index = Sandbox

function Sandbox.new()
  local path = shell.run("mktemp -d"):gsub("\n", "")
  return setmetatable({ path = path, project = (shell.run("pwd"):gsub("\n", "")) }, Sandbox)
end

--- Returns the output and the exit status. $HOME is the sandbox, and $PROJECT the real checkout.
--- Builds are not optimised: what is tested here is where their files go.
function Sandbox:try(script)
  local variables = ('PATH="$PATH" HOME=%s PROJECT=%s CFLAGS=-O0 LANG=C.UTF-8'):format(
    shell.quote(self.path),
    shell.quote(self.project)
  )
  -- Where Wayland is installed, LÖVE complains if this is not set.
  local start = 'cd; export XDG_RUNTIME_DIR="$HOME"\n'
  return shell.run(("env -i %s sh -ec %s"):format(variables, shell.quote(start .. script)))
end

function Sandbox:run(script)
  local output, status = self:try(script)
  if status ~= 0 then
    error(("exit status %d from:\n%s\n%s"):format(status, script, output:sub(-3000)), 2)
  end
  return output
end

function Sandbox:write(name, text)
  local file = assert(io.open(self.path .. "/" .. name, "wb"))
  assert(file:write(text))
  file:close()
end

--- Copies the working tree into a repository of its own.
function Sandbox:checkout(name)
  self:run(([[
    mkdir %s && cd %s
    tar -C "$PROJECT" --exclude=./build --exclude=./.git --exclude='*.o' -cf - . | tar -xf -
    git init -q && git add -A
    git -c user.name=spec -c user.email=spec@example.invalid commit -qm copy
  ]]):format(shell.quote(name), shell.quote(name)))
end

--- Runs spec/smoke.lua with `prefix` in front: variables, then an interpreter.
function Sandbox:smoke(prefix, name)
  local output = self:run(('%s "$PROJECT/spec/smoke.lua" %s'):format(prefix, name or ""))
  assert(output:find("1 passed, 0 failed"), output)
end

function Sandbox:remove()
  shell.run("rm -rf " .. shell.quote(self.path))
end

return Sandbox
