// Users import this one module. Only what these mark `public` comes with it.
@_exported import Motion
@_exported import Raster
@_exported import Rendering
@_exported import Typesetting
