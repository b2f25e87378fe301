/// A distance that may depend on a font size that is not known yet.
package struct Length: Hashable, Sendable, AdditiveArithmetic {
  package var pixels: Double
  package var ems: Double

  package init(pixels: Double = 0, ems: Double = 0) {
    self.pixels = pixels
    self.ems = ems
  }

  package static let zero = Length()

  package func resolved(em: Double) -> Double { pixels + ems * em }

  /// The length with its ems measured in `em`, which may itself depend on an outer font size.
  package func resolved(em: Length) -> Length { Length(pixels: pixels) + em * ems }

  package static func + (left: Length, right: Length) -> Length {
    Length(pixels: left.pixels + right.pixels, ems: left.ems + right.ems)
  }

  package static func - (left: Length, right: Length) -> Length { left + right * -1 }

  package static func * (length: Length, factor: Double) -> Length {
    Length(pixels: length.pixels * factor, ems: length.ems * factor)
  }
}
