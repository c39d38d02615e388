-- A scratch folder, and a shell in it that knows nothing of this checkout.
local Sandbox = {}
Sandbox.__index = Sandbox

function Sandbox.quote(text)
  return "'" .. text:gsub("'", "'\\''") .. "'"
end

local function shell(script)
  local pipe = assert(io.popen(("(%s\n) 2>&1 </dev/null; echo $?"):format(script)))
  local output, status = pipe:read("*a"):match("^(.-)(%d+)\n$")
  pipe:close()
  return output, tonumber(status)
end

function Sandbox.new()
  local path = shell("mktemp -d"):gsub("\n", "")
  return setmetatable({ path = path, project = (shell("pwd"):gsub("\n", "")) }, Sandbox)
end

--- Returns the output and the exit status. $HOME is the sandbox, and $PROJECT the real checkout.
--- Builds are not optimised: what is tested here is where their files go.
function Sandbox:try(script)
  local variables = ('PATH="$PATH" HOME=%s PROJECT=%s CFLAGS=-O0 LANG=C.UTF-8'):format(
    Sandbox.quote(self.path),
    Sandbox.quote(self.project)
  )
  -- Where Wayland is installed, LÖVE complains if this is not set.
  local start = 'cd; export XDG_RUNTIME_DIR="$HOME"\n'
  return shell(("env -i %s sh -ec %s"):format(variables, Sandbox.quote(start .. script)))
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
  ]]):format(Sandbox.quote(name), Sandbox.quote(name)))
end

--- Runs spec/smoke.lua with `prefix` in front: variables, then an interpreter.
function Sandbox:smoke(prefix, name)
  local output = self:run(('%s "$PROJECT/spec/smoke.lua" %s'):format(prefix, name or ""))
  assert(output:find("1 passed, 0 failed"), output)
end

function Sandbox:remove()
  shell("rm -rf " .. Sandbox.quote(self.path))
end

return Sandbox
