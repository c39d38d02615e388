-- Reading files, and replacing one whole or not at all.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local shell = require(root .. ".command.shell")

local files = {}

local BLOCK_BYTES = 65536

---The system's words for a problem, without the file name that Lua puts first.
---@param problem any
---@return string
local function cause(problem)
  return (tostring(problem):gsub("^.*: ", ""))
end

---@param path string
---@param limit? integer the most bytes to read
---@return string? contents
---@return string? problem
function files.read(path, limit)
  local file, problem = io.open(path, "rb")
  if not file then
    return nil, cause(problem)
  end
  local contents, read_problem = file:read(limit or "*a")
  file:close()
  if read_problem then
    return nil, cause(read_problem)
  end
  return contents or ""
end

---Whether something is at this path, readable or not.
---@param path string
---@return boolean
function files.exists(path)
  return os.rename(path, path) == true or files.read(path, 1) ~= nil
end

---Whether two paths differ by no more than `./` and doubled slashes.
---@param a string
---@param b string
---@return boolean
function files.are_same(a, b)
  local function tidy(path)
    return (path:gsub("/%./", "/"):gsub("^%./", ""):gsub("//+", "/"))
  end
  return tidy(a) == tidy(b)
end

---Whether opening this path gives a pipe or a device, which must not be opened just to look.
---@param path string
---@return boolean
function files.is_stream(path)
  return path:find("^/dev/std%a+$") ~= nil
    or path:find("^/dev/fd/") ~= nil
    or shell.test("-p", path)
    or shell.test("-c", path)
end

---Renaming over a link or a stream would destroy it, so the contents are copied into one.
---@param path string
---@return boolean
local function is_written_through(path)
  return shell.test("-L", path) or files.is_stream(path)
end

---Passes on what a file operation gave, or ends the command with its problem.
---@param path string the output that it was for
---@param result any
---@param problem any
---@return any result
local function checked(path, result, problem)
  if not result then
    failure.raise("cannot write %s: %s", path, cause(problem))
  end
  return result
end

---@param path string
---@return file* draft
---@return string? draft_path nil if it is to be copied, not renamed
local function open_draft(path)
  if is_written_through(path) then
    return checked(path, io.tmpfile())
  end
  local folder, unique = path:match("^(.*[/\\])") or "", tostring({}):match("%x+$") or ""
  local draft_path = ("%s.leadshot-%s.tmp"):format(folder, unique)
  return checked(path, io.open(draft_path, "wb")), draft_path
end

---@param draft file*
---@param draft_path? string
local function discard(draft, draft_path)
  pcall(draft.close, draft)
  if draft_path then
    os.remove(draft_path)
  end
end

---@param draft file*
---@param path string
local function copy_through(draft, path)
  checked(path, draft:seek("set"))
  -- Standard output may be a file that already holds the results.
  local file = checked(path, io.open(path, files.is_stream(path) and "ab" or "wb"))
  local block = draft:read(BLOCK_BYTES)
  while block do
    checked(path, file:write(block))
    block = draft:read(BLOCK_BYTES)
  end
  checked(path, file:close())
end

---Refuses a path that `replace` could not write, before any time is spent on its contents.
---@param path string
function files.check_writable(path)
  if path == "" or path == "-" then
    failure.raise('an output needs a file name, got "%s"', path)
  elseif shell.test("-d", path) then
    failure.raise("cannot write %s: it is a folder", path)
  elseif shell.test("-f", path) and not shell.test("-w", path) then
    failure.raise("cannot write %s: it is read-only", path)
  end
  discard(open_draft(path))
end

-- Formats that a file's name may promise. Any other ending promises nothing.
local FORMATS = " csv json svg lua tsv xls xlsx xlsm ods numbers xml html htm md yaml yml parquet "
  .. "pdf png jpg jpeg gif webp bmp doc docx zip gz "

---Refuses a name that promises another format than the file would have.
---@param flag string
---@param path string
---@param format string its usual ending
function files.check_format(flag, path, format)
  local ending = path:lower():match("%.(%w+)$")
  if ending and ending ~= format and FORMATS:find(" " .. ending .. " ", 1, true) then
    failure.raise("%s writes %s, so name the file .%s, not %s", flag, format:upper(), format, path)
  end
end

---Writes a file through a draft, so that a failure leaves the old one as it was.
---@param path string
---@param contents string|fun(write: fun(piece: string))
function files.replace(path, contents)
  local draft, draft_path = open_draft(path)
  local function write(piece)
    checked(path, draft:write(piece))
  end
  local finished, raised = pcall(function()
    if type(contents) == "string" then
      write(contents)
    else
      contents(write)
    end
    if not draft_path then
      return copy_through(draft, path)
    end
    checked(path, draft:close())
    if not shell.AVAILABLE then -- Windows does not rename onto a file that exists
      os.remove(path)
    end
    checked(path, os.rename(draft_path, path))
  end)
  discard(draft, draft_path)
  if not finished then
    error(raised, 0)
  end
end

return files
