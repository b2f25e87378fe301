import Support

/// A hidden name beside a target, so that the target changes in one step or not at all.
struct StagedFile: Sendable {
  let path: String
  private let target: String

  /// A link at `target` is followed, not replaced.
  init(for target: String) {
    self.target = Files.resolved(target)
    path = Self.hiddenPath(in: self.target.folder)
  }

  static func hiddenPath(in folder: String) -> String {
    folder.appending(path: ".textfx-\(UInt64.random(in: 0...UInt64.max).padded(to: 16, radix: 16)).tmp")
  }

  func commit() throws { try Files.move(path, to: target) }
  func discard() { Files.remove(path) }
}
