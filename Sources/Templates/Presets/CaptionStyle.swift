import Assets
import Document

/// An effect that follows speech, with what it says of its layer.
struct CaptionStyle: Sendable {
  /// What a caption style's `layer` may hold.
  static let layerOptions = LayerKeys.options.filter { option in
    let isLook = ![.text, .layer, .captions].contains(option.group)
    return isLook
      || [.layer.allow, .layer.box, .layer.opacity, .layer.keywordColor, .layer.lineBreaks]
        .contains(option)
  }

  let recipe: Preset
  private(set) var keys = Declarations()
  /// What it says under a brand's file. Only these may hold placeholders.
  private(set) var keysOfBrand = Declarations()

  init(_ file: PresetLibrary.File) throws {
    recipe = try Preset(file, followsSpeech: true)
    let reader = DeclarationReader(
      folder: file.path?.folder ?? ".", schema: "style", isLenient: true)
    if let layer = recipe.fields["layer"] {
      keys = try reader.declarations(layer, options: Self.layerOptions)
    }
    if let branded = recipe.fields["brand"] {
      let withVariables = DeclarationReader(folder: reader.folder, schema: "scene")
      keysOfBrand = try withVariables.declarations(branded, options: Self.layerOptions)
    }
    if let most = recipe.fields["max-words"] {
      keys.set(try reader.declaration(most, of: .layer.maxWords))
    }
  }
}
