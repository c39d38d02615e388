--- Packing lists and shots:get, through the FFI. csrc/lua/objects/body_pack.h describes a pack.
local rawget, type = rawget, type

---@param _ table
---@param bridge leadshot.Bridge
return function(_, bridge)
  local io, reasons, begin, classes = bridge.io, bridge.reasons, bridge.begin, bridge.classes
  local put_number, put_body, put_target = bridge.put_number, bridge.put_body, bridge.put_target
  local metatable_of, get_shot = bridge.metatable_of, bridge.get_shot
  local pack_target, shot_at = bridge.entry("pack_target"), bridge.entry("shot_at")
  local SHOTS = classes.shots.metatable
  local slots = bridge.slots
  local TICKET, DIMENSION, INDEX = slots.ticket, slots.dimension, slots.index
  local TARGET = slots.target
  local constants = bridge.constants
  local ENTRY, REFERENT, STRIDE =
    constants.ENTRY_SLOT, constants.REFERENT_SLOT, constants.SLOTS_PER_ENTRY

  --- The native module calls this, and carries on from the entry at which it stops.
  ---@param list table
  ---@param first integer
  ---@param last integer
  ---@param pack userdata
  ---@param anchor table the pack's
  ---@param keeps_entries boolean
  ---@param are_shooters boolean
  local function pack_list(list, first, last, pack, anchor, keeps_entries, are_shooters)
    for i = first, last do
      local entry, ticket = rawget(list, i), begin()
      local dimension, motion
      if are_shooters then
        dimension = put_body(TARGET, entry)
      else
        dimension, motion = put_target(entry)
      end
      io[DIMENSION] = dimension or 0
      if dimension == 0 or io[TICKET] ~= ticket or pack_target(io, pack, motion, nil) ~= 0 then
        return
      end
      local before = STRIDE * (i - 1)
      if keeps_entries then
        anchor[before + ENTRY], anchor[before + REFERENT] = entry, motion or false
      elseif motion then
        anchor[before + REFERENT] = motion
      end
    end
  end
  classes.bodies.metatable[constants.COMPILED_PACKER] = pack_list

  local native_get = classes.shots.methods.get
  local function get(shots, index, into)
    local ticket = begin()
    local is_plain = into == nil or type(into) == "table" and not metatable_of(into)
    if is_plain and metatable_of(shots) == SHOTS and put_number(INDEX, index) then
      local status = shot_at(io, shots, nil, nil)
      local shot = status == 0 and get_shot(into, 0)
      if shot and io[TICKET] == ticket then
        return shot
      elseif reasons[status] then
        return nil, reasons[status]
      end
    end
    return native_get(shots, index, into)
  end
  bridge.override("shots", { get = get })
end
