internal import CFontconfig
import Platform

/// The installed fonts, from fontconfig. It starts at the first use, which a font file that covers
/// the text avoids.
package enum SystemFonts {
  package static var libraryVersion: String {
    let number = FcGetVersion()
    let major = number / 10000
    let minor = number / 100 % 100
    let revision = number % 100
    return "\(major).\(minor).\(revision)"
  }

  static let faces: [FaceRecord] = {
    guard let set = FcConfigGetFonts(configuration.pointer, FcSetSystem)?.pointee else { return [] }
    let pointers = UnsafeBufferPointer(start: set.fonts, count: Int(set.nfont))
    let records = pointers.compactMap { Pattern($0)?.faceRecord }
    // A variable font is listed once with its ranges, and again as its default instance.
    let variablePaths = Set(records.filter(\.isVariable).map(\.path))
    let listed = records.filter { $0.isVariable || !variablePaths.contains($0.path) }
    guard let carried = configuration.carriedFolder else { return listed }
    // So the package draws the same on every system.
    let families = Set(listed.filter { $0.path.hasPrefix(carried) }.map(\.family))
    return listed.filter { $0.path.hasPrefix(carried) || !families.contains($0.family) }
  }()

  private static let configuration = Configuration()

  /// The family that the system's configuration gives for `sans-serif`, `serif` or `monospace`.
  static func family(forGeneric name: String) -> String? {
    let request = FcPatternCreate()
    defer { FcPatternDestroy(request) }
    FcPatternAddString(request, FC_FAMILY, name)
    // Otherwise fontconfig takes the language from the environment.
    FcPatternAddString(request, FC_LANG, "en")
    FcConfigSubstitute(configuration.pointer, request, FcMatchPattern)
    FcDefaultSubstitute(request)

    var result = FcResultMatch
    guard let match = Pattern(FcFontMatch(configuration.pointer, request, &result)) else {
      return nil
    }
    defer { FcPatternDestroy(match.pointer) }
    return match.strings(FC_FAMILY).first
  }
}

/// A package that runs anywhere brings a font, and a configuration for its own fontconfig. It lives as
/// long as the process, and is only read.
private struct Configuration: @unchecked Sendable {
  /// Nil for the system's.
  private(set) var pointer: OpaquePointer?
  /// Where the package's files are.
  private(set) var carriedFolder: String?

  init() {
    let folder = Files.resolved("/proc/self/exe").folder.folder.appending(path: "share/textfx")
    let file = folder.appending(path: "fonts.conf")
    guard Files.kind(of: file) == .file, let own = FcConfigCreate() else { return }
    guard FcConfigParseAndLoad(own, file, FcTrue) == FcTrue, FcConfigBuildFonts(own) == FcTrue
    else { return }
    pointer = own
    carriedFolder = folder
  }
}

/// What fontconfig knows of a face. Those of the installed fonts are owned by its configuration,
/// which lives as long as the process and is only read.
private struct Pattern: @unchecked Sendable {
  let pointer: OpaquePointer

  init?(_ pointer: OpaquePointer?) {
    guard let pointer else { return nil }
    self.pointer = pointer
  }

  /// Nil for a named instance, and for a font that is not OpenType.
  var faceRecord: FaceRecord? {
    let index = Int(range(FC_INDEX, or: 0).lowerBound)
    let isNamedInstance = index > FontFile.faceIndexMask
    let families = strings(FC_FAMILY)
    guard !isNamedInstance, isOpenType, !families.isEmpty else { return nil }
    guard let path = strings(FC_FILE).first else { return nil }
    let weights = FamilyName.trueWeights(weights, of: [families[0]] + strings(FC_STYLE).prefix(1))
    let isVariable = isTrue(FC_VARIABLE)
    return FaceRecord(
      path: path,
      index: index,
      family: FamilyName.base(of: families[0], weights: weights, isVariable: isVariable),
      families: families,
      style: strings(FC_STYLE).first ?? "",
      weights: weights,
      widths: range(FC_WIDTH, or: FaceStyle.normalWidth),
      isItalic: range(FC_SLANT, or: 0).lowerBound != 0,
      isVariable: isVariable,
      hasColor: isTrue(FC_COLOR),
      mayCover: covers)
  }

  private var isOpenType: Bool {
    let format = strings(FC_FONTFORMAT).first
    return format == "TrueType" || format == "CFF"
  }

  /// On OpenType's scale, which is not fontconfig's.
  private var weights: ClosedRange<Double> {
    let own = range(FC_WEIGHT, or: Double(FC_WEIGHT_REGULAR))
    return FcWeightToOpenTypeDouble(own.lowerBound)...FcWeightToOpenTypeDouble(own.upperBound)
  }

  private func covers(_ scalar: Unicode.Scalar) -> Bool {
    var characters: OpaquePointer?
    FcPatternGetCharSet(pointer, FC_CHARSET, 0, &characters)
    return FcCharSetHasChar(characters, scalar.value) != 0
  }

  func strings(_ key: String) -> [String] {
    var strings: [String] = []
    while let next = string(key, at: strings.count) {
      strings.append(next)
    }
    return strings
  }

  private func string(_ key: String, at index: Int) -> String? {
    var value: UnsafeMutablePointer<FcChar8>?
    let result = FcPatternGetString(pointer, key, Int32(index), &value)
    guard result == FcResultMatch, let value else { return nil }
    return String(cString: value)
  }

  private func isTrue(_ key: String) -> Bool {
    var value: FcBool = 0
    return FcPatternGetBool(pointer, key, 0, &value) == FcResultMatch && value != 0
  }

  /// A single number gives a range of that number alone.
  private func range(_ key: String, or standard: Double) -> ClosedRange<Double> {
    var low = standard
    var high = standard
    var range: OpaquePointer?
    if FcPatternGetRange(pointer, key, 0, &range) == FcResultMatch {
      FcRangeGetDouble(range, &low, &high)
    } else if FcPatternGetDouble(pointer, key, 0, &low) == FcResultMatch {
      high = low
    }
    return low...max(low, high)
  }
}
