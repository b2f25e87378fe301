import Support

/// How the files of a sequence are named.
struct FrameNames: Sendable {
  private static let fewestDigitsInFolder = 4
  private static let mostDigitsInFolder = 6

  private let prefix: String
  /// The width that a pattern asks for. Nil in a folder of frames, where it follows from the count.
  private let digits: Int?
  private let ending: String

  /// `frame_0000` onwards in a folder, or else what the pattern in the path's name says.
  ///
  /// Only `%d` or `%0Nd` right before the ending is a pattern, so `50%discount.png` gives nil.
  init?(path: String, isFolder: Bool, ending: String) {
    self.ending = ending
    if isFolder {
      prefix = "frame_"
      digits = nil
      return
    }
    let stem = path.fileName.dropLast(path.fileExtension.count + 1)
    guard stem.last == "d",
      let percent = stem.lastIndex(of: "%"),
      let width = Self.width(from: stem[percent...].dropFirst().dropLast())
    else { return nil }
    prefix = String(stem[..<percent])
    digits = width
  }

  /// Reads what stands between `%` and `d`.
  private static func width(from text: Substring) -> Int? {
    if text.isEmpty { return 1 }
    guard text.first == "0", text.count <= 3 else { return nil }
    return Int(text)
  }

  /// The user named only the folder, so whatever in it looks like a frame is the sequence's.
  var ownsFolder: Bool { digits == nil }

  func name(ofFrame frame: Int, of count: Int) -> String {
    let width = digits ?? max(Self.fewestDigitsInFolder, String(count - 1).count)
    return "\(prefix)\(frame.padded(to: width)).\(ending)"
  }

  /// Whether `name` could be one of the frames, or is a pattern for such names.
  func mayInclude(_ name: String) -> Bool {
    guard name.fileExtension == ending, let number = numberText(in: name) else { return false }
    return !number.isEmpty && number.allSatisfy { $0.isNumber || $0 == "%" || $0 == "d" }
  }

  /// Whether `name` is a frame of an earlier, longer clip, which would play as part of this one.
  func isStale(_ name: String, frameCount: Int) -> Bool {
    guard name.hasSuffix(".\(ending)"),
      let number = numberText(in: name),
      (Self.fewestDigitsInFolder...Self.mostDigitsInFolder).contains(number.count),
      number.allSatisfy(\.isNumber),
      let frame = Int(number)
    else { return false }
    return frame >= frameCount || name != self.name(ofFrame: frame, of: frameCount)
  }

  /// What stands between the prefix and the ending.
  private func numberText(in name: String) -> Substring? {
    guard name.hasPrefix(prefix) else { return nil }
    return name.dropFirst(prefix.count).dropLast(ending.count + 1)
  }
}
