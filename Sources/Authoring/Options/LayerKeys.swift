/// What a layer of a scene can say besides the options.
extension Option {
  package static let layerKeys: [Option] = [
    id, style, image, fit, shape, radius, opacity, box, width, height, below, above, leftOf,
    rightOf, around, gap,
    stack, start, end, after, with,
  ]

  static let id = Option(
    .layer, "id", "NAME", [],
    "Names the layer, for other layers and for a scene that extends this one.")
  static let style = Option(
    .layer, "style", "NAME", .repeats, "A style from the scene's styles. The layer's own keys win.")
  static let image = Option(
    .layer, "image", "PATH", .path, "Makes a picture layer of a PNG, JPEG, WebP or SVG file.")
  static let fit = Option(
    .layer, "fit", choice(Figure.Fit.names), [],
    "Whether a picture lies inside its box or fills it. Default: contain.")
  static let shape = Option(
    .layer, "shape", choice(Figure.Shape.names), [],
    "Makes a shape layer, which color, stroke, shadow and glow paint.")
  static let radius = Option(
    .layer, "radius", "LENGTH", [], "Rounds the corners of a picture or a rectangle.")
  static let opacity = Option(.layer, "opacity", "N", [], "From 0 to 1. Default: 1.")
  static let box = Option(
    .layer, "box", "[X, Y, WIDTH, HEIGHT]", .repeats,
    "The layer's room. Percentages are of the safe area, if there is one. Default: the canvas less its padding."
  )
  static let width = Option(
    .layer, "width", "LENGTH", [],
    "Narrows the room, by align. Percentages are of the canvas's shorter side, as for font sizes.")
  static let height = Option(
    .layer, "height", "LENGTH", [], "Lowers the room, by valign. Percentages are as for width.")
  static let below = Option(
    .layer, "below", "ID", .repeats,
    "Puts the layer under what those layers show, aligned as they are.")
  static let above = Option(.layer, "above", "ID", .repeats, "Puts the layer over them.")
  static let leftOf = Option(
    .layer, "left-of", "ID", .repeats, "Puts the layer to their left, as tall as they are.")
  static let rightOf = Option(
    .layer, "right-of", "ID", .repeats, "Puts the layer to their right, as tall as they are.")
  static let around = Option(
    .layer, "around", "ID", .repeats, "Makes the layer's room enclose them, as a panel does.")
  static let gap = Option(
    .layer, "gap", "LENGTH", [],
    "The distance from those layers; for around, also 'Y X'. Default: 2%.")
  static let stack = Option(
    .layer, "stack", nil, [],
    "Moves this layer and all that are placed on it up or down as one block, by valign.")
  static let start = Option(
    .layer, "start", "TIME", [],
    "When the layer appears. A negative time counts from the end; with after or with, it is an offset."
  )
  static let end = Option(
    .layer, "end", "TIME", [],
    "When its exit has ended. A negative time counts from the end. Default: the end.")
  static let after = Option(
    .layer, "after", "ID", [], "Starts at that layer's end or, if it has none, once it has entered."
  )
  static let with = Option(
    .layer, "with", "ID", [],
    "Starts and ends with that layer. A negative end counts from that layer's.")
}
