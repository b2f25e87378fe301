internal import CFontconfig
import Support

/// The installed fonts, from fontconfig. It starts at the first use, which a font file that covers the text avoids.
package enum SystemFonts {
  /// Owned by fontconfig's configuration, which lives as long as the process and is only read.
  private struct Pattern: @unchecked Sendable {
    let pointer: OpaquePointer

    func strings(_ key: String) -> [String] {
      var (strings, value): ([String], UnsafeMutablePointer<FcChar8>?) = ([], nil)
      while FcPatternGetString(pointer, key, Int32(strings.count), &value) == FcResultMatch,
        let value
      {
        strings.append(String(cString: value))
      }
      return strings
    }

    func isTrue(_ key: String) -> Bool {
      var value: FcBool = 0
      return FcPatternGetBool(pointer, key, 0, &value) == FcResultMatch && value != 0
    }

    func range(_ key: String, or standard: Double) -> ClosedRange<Double> {
      var (low, high, range): (Double, Double, OpaquePointer?) = (standard, standard, nil)
      if FcPatternGetRange(pointer, key, 0, &range) == FcResultMatch {
        FcRangeGetDouble(range, &low, &high)
      } else if FcPatternGetDouble(pointer, key, 0, &low) == FcResultMatch {
        high = low
      }
      return low...max(low, high)
    }

    func covers(_ scalar: Unicode.Scalar) -> Bool {
      var characters: OpaquePointer?
      FcPatternGetCharSet(pointer, FC_CHARSET, 0, &characters)
      return FcCharSetHasChar(characters, scalar.value) != 0
    }
  }

  package static var libraryVersion: String {
    let number = FcGetVersion()
    return "\(number / 10000).\(number / 100 % 100).\(number % 100)"
  }

  static let faces: [FaceRecord] = {
    guard let set = FcConfigGetFonts(nil, FcSetSystem)?.pointee else { return [] }
    let records = UnsafeBufferPointer(start: set.fonts, count: Int(set.nfont)).compactMap {
      $0.flatMap(record)
    }
    // A variable font is listed once with its ranges, and again as its default instance.
    let variable = Set(records.filter(\.isVariable).map(\.path))
    return records.filter { $0.isVariable || !variable.contains($0.path) }
  }()

  private static func record(of pointer: OpaquePointer) -> FaceRecord? {
    let pattern = Pattern(pointer: pointer)
    let (index, families) = (
      Int(pattern.range(FC_INDEX, or: 0).lowerBound), pattern.strings(FC_FAMILY)
    )
    // The upper bits of an index number a variable font's named instances.
    guard index < 0x10000, !families.isEmpty, let path = pattern.strings(FC_FILE).first,
      ["TrueType", "CFF"].contains(pattern.strings(FC_FONTFORMAT).first)
    else { return nil }
    let weights = pattern.range(FC_WEIGHT, or: Double(FC_WEIGHT_REGULAR))
    return FaceRecord(
      path: path, index: index, families: families, style: pattern.strings(FC_STYLE).first ?? "",
      weights: FcWeightToOpenTypeDouble(
        weights.lowerBound)...FcWeightToOpenTypeDouble(weights.upperBound),
      widths: pattern.range(FC_WIDTH, or: 100),
      isItalic: pattern.range(FC_SLANT, or: 0).lowerBound != 0,
      isVariable: pattern.isTrue(FC_VARIABLE), hasColor: pattern.isTrue(FC_COLOR),
      mayCover: pattern.covers)
  }

  /// The family that the system's configuration gives for `sans-serif`, `serif` or `monospace`.
  static func family(forGeneric name: String) -> String? {
    let request = FcPatternCreate()
    defer { FcPatternDestroy(request) }
    FcPatternAddString(request, FC_FAMILY, name)
    // Otherwise fontconfig takes the language from the environment.
    FcPatternAddString(request, FC_LANG, "en")
    FcConfigSubstitute(nil, request, FcMatchPattern)
    FcDefaultSubstitute(request)
    var result = FcResultMatch
    guard let match = FcFontMatch(nil, request, &result) else { return nil }
    defer { FcPatternDestroy(match) }
    return Pattern(pointer: match).strings(FC_FAMILY).first
  }
}
