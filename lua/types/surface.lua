---@meta

---Moves a ball of `radius` from `from` to `to`. Returns how far along it first meets something from
---outside (0 to 1) and the normal there, or nil. `shooter` and `target` are given during `aim`.
---@alias leadshot.Cast fun(from: leadshot.Vec2|leadshot.Vec3, to: leadshot.Vec2|leadshot.Vec3, radius: number, shooter: any, target: any): number?, leadshot.VectorLike?

---A ground number, a surface, a casting function, or a list of those.
---@alias leadshot.SurfaceLike number|leadshot.Surface|leadshot.Cast|table

---Read-only. A field that its kind lacks is nil.
---@class leadshot.Surface
---@field kind "plane"|"sphere"|"box"|"heightmap"|"list"|"segment"|"capsule"|"polygon"|"mesh"|"grid"
---@field point? leadshot.Vec2|leadshot.Vec3 On a plane.
---@field normal? leadshot.Vec2|leadshot.Vec3 A plane's or a one-way segment's, of unit length.
---@field centre? leadshot.Vec2|leadshot.Vec3
---@field radius? number
---@field min? leadshot.Vec2|leadshot.Vec3
---@field max? leadshot.Vec2|leadshot.Vec3
---@field parts? leadshot.SurfaceLike[] A list's, with nested lists laid flat.
---@field a? leadshot.Vec2|leadshot.Vec3 One end of a segment or capsule.
---@field b? leadshot.Vec2|leadshot.Vec3
---@field points? leadshot.Vec2[] A polygon's.
---@field vertices? leadshot.Vec3[] A mesh's.
---@field triangles? integer[]
---@field tag? any What `tagged` was given.
local Surface = {}

---The same surface, whose contacts have this `tag` unless they have one already.
---@generic T
---@param self T
---@param value any
---@return T
function Surface:tagged(value) end

---@class leadshot.Grid: leadshot.Surface
---@field origin leadshot.Vec2|leadshot.Vec3
---@field size leadshot.Vec2|leadshot.Vec3 Of a tile.
---@field columns integer
---@field rows integer
---@field layers? integer Nil in 2D.
---@field kinds table<any, leadshot.SurfaceLike|boolean>
local Grid = {}

---@param column integer
---@param row integer
---@param layer? integer In 3D.
---@return any value
function Grid:get(column, row, layer) end

---Changes one tile. Flights that bounce on the grid are worked out again.
---@param column integer
---@param row integer
---@param layer integer
---@param value any
---@return leadshot.Grid self
---@overload fun(self: leadshot.Grid, column: integer, row: integer, value: any): leadshot.Grid
function Grid:set(column, row, layer, value) end

---@class leadshot.GridKeys
---@field tiles table `tiles[row][column]`, where a row is a list or a string; a flat list, with `columns`; or `tiles[layer][row][column]`.
---@field size number|leadshot.VectorLike Of a tile.
---@field origin? leadshot.VectorLike The least corner of tile (1, 1); zero by default.
---@field columns? integer Needed for a flat list, or rows with holes.
---@field kinds? table<any, leadshot.SurfaceLike|boolean> By a tile's value: false for empty, true for full, or its shape.

---@class leadshot.MeshKeys
---@field vertices leadshot.VectorLike[]
---@field triangles integer[] A flat list of indices into `vertices`, three for each.

---@class leadshot.Heightmap: leadshot.Surface
---@field origin leadshot.Vec2|leadshot.Vec3
---@field spacing number
---@field up "y"|"z"
---@field columns integer The number of heights along x.
---@field rows? integer The number along the other level axis; nil in 2D.
local Heightmap = {}

---A height as it was given, without the origin's.
---@param i integer
---@param j? integer In 3D.
---@return number
function Heightmap:get(i, j) end

---Changes one height. Flights that bounce on the map are worked out again.
---@param i integer
---@param j integer
---@param height number
---@return leadshot.Heightmap self
---@overload fun(self: leadshot.Heightmap, i: integer, height: number): leadshot.Heightmap
function Heightmap:set(i, j, height) end

---The point of the ground straight above or below a position.
---@param position leadshot.VectorLike
---@return leadshot.Vec2|leadshot.Vec3|nil point
---@return "never"? reason Beyond the edges.
function Heightmap:ground(position) end

---@class leadshot.HeightmapKeys
---@field heights number[]|number[][] `heights[i]` in 2D, `heights[i][j]` in 3D; `i` runs along x.
---@field spacing? number Between heights; 1 by default.
---@field origin? leadshot.VectorLike Of the first height; zero by default.
---@field up? "y"|"z" The axis that heights are added to.

---@class leadshot.surface
local surface = {}

---Solid behind the plane.
---@param point leadshot.VectorLike
---@param normal leadshot.VectorLike Points out of the solid side.
---@return leadshot.Surface
function surface.plane(point, normal) end

---@param centre leadshot.VectorLike
---@param radius number
---@return leadshot.Surface
function surface.sphere(centre, radius) end

---Lined up with the axes. It may have no thickness.
---@param min leadshot.VectorLike
---@param max leadshot.VectorLike
---@return leadshot.Surface
function surface.box(min, max) end

---@param keys leadshot.HeightmapKeys
---@return leadshot.Heightmap
function surface.heightmap(keys) end

---Tiles, which are copied. Nil, false, 0, "0", " " and "." are empty.
---@param keys leadshot.GridKeys
---@return leadshot.Grid
function surface.grid(keys) end

---A 2D polygon that does not cross itself, wound either way.
---@param points leadshot.VectorLike[]
---@return leadshot.Surface
function surface.polygon(points) end

---A 2D wall of no thickness.
---@param a leadshot.VectorLike
---@param b leadshot.VectorLike
---@param normal? leadshot.VectorLike Makes it stop only what comes from this side.
---@return leadshot.Surface
function surface.segment(a, b, normal) end

---All within `radius` of the line from `a` to `b`.
---@param a leadshot.VectorLike
---@param b leadshot.VectorLike
---@param radius number
---@return leadshot.Surface
function surface.capsule(a, b, radius) end

---Two-sided triangles of no thickness, in 3D.
---@param keys leadshot.MeshKeys
---@return leadshot.Surface
function surface.mesh(keys) end

---Reads and indexes a list once, where a plain list is read on every call.
---@param parts leadshot.SurfaceLike[]
---@return leadshot.Surface
function surface.list(parts) end

---@class leadshot
---@field surface leadshot.surface
